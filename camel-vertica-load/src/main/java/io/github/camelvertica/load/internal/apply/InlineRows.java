package io.github.camelvertica.load.internal.apply;

import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Changes;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.TableColumn;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A few rows as a VALUES list in the statement that merges them. */
final class InlineRows {
    private InlineRows() {}

    static boolean fit(Destination destination, List<@Nullable Object[]> rows, Dialect dialect) {
        return destination.writer().mergesValues() && destination.writer().prefersValues(rows, dialect);
    }

    /** @param rows no two of which have one key */
    static Changes of(Destination destination, List<@Nullable Object[]> rows, Dialect dialect) {
        List<TableColumn> columns = destination.columns();
        Shapes shapes = new Shapes(destination.table());
        @Nullable Object[][] values = new Object[rows.size()][columns.size()];
        @Nullable String[] unusual = new String[rows.size()];
        for (int i = 0; i < values.length; i++) {
            unusual[i] = shapes.note(rows.get(i), values[i]);
        }
        int[] supplied =
                IntStream.range(0, columns.size()).filter(shapes::isSupplied).toArray();
        BoundSql sql = new BoundSql(dialect).text("(SELECT * FROM (VALUES ");
        for (int i = 0; i < values.length; i++) {
            sql.text(i == 0 ? "(" : ", (");
            for (int column : supplied) {
                sql.text(column == supplied[0] ? "" : ", ")
                        .typedValue(new Value(columns.get(column).type(), values[i][column]));
            }
            if (!shapes.areAlike()) {
                sql.text(unusual[i] == null ? ", NULL" : ", '" + unusual[i] + "'");
            }
            sql.text(")");
        }
        String shape = destination.spareName("shape", dialect.lexicon());
        StringJoiner names = new StringJoiner(", ", ") AS v (", shapes.areAlike() ? "))" : ", " + shape + "))");
        IntStream.of(supplied).forEach(column -> names.add(columns.get(column).sql()));
        return shapes.changesIn(sql.text(names.toString()), shape, false);
    }
}
