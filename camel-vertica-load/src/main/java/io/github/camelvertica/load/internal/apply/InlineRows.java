package io.github.camelvertica.load.internal.apply;

import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Changes;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.TableColumn;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A few rows as a table inside the statement that merges them. */
final class InlineRows {
    private static final SqlType SHAPE = SqlType.of(Kind.TEXT, "");

    private InlineRows() {}

    static boolean fit(Destination destination, List<@Nullable Object[]> rows, Dialect dialect) {
        int width = destination.columns().size() + 1;
        // A table of keys takes one row however wide it is.
        return width <= dialect.traits().maxParameters()
                && destination
                        .writer()
                        .inlineTable(dialect)
                        .filter(table -> rows.size() <= table.maxKeys(width))
                        .isPresent()
                && destination.writer().prefersValues(rows, dialect);
    }

    /** @param rows that {@link #fit}, no two of which have one key */
    static Changes of(Destination destination, List<@Nullable Object[]> rows, Dialect dialect) {
        List<TableColumn> columns = destination.columns();
        Shapes shapes = new Shapes(destination.table());
        @Nullable Object[][] contents = new Object[rows.size()][columns.size()];
        @Nullable String[] unusual = new String[rows.size()];
        for (int i = 0; i < contents.length; i++) {
            unusual[i] = shapes.note(rows.get(i), contents[i]);
        }
        int[] supplied = shapes.suppliedPositions();
        List<String> names = new ArrayList<>(supplied.length + 2);
        for (int column : supplied) {
            names.add(columns.get(column).sql());
        }
        List<List<Value>> values = new ArrayList<>(rows.size());
        for (int i = 0; i < contents.length; i++) {
            List<Value> row = new ArrayList<>(supplied.length + 1);
            for (int column : supplied) {
                row.add(new Value(columns.get(column).type(), contents[i][column]));
            }
            if (!shapes.areAlike()) {
                row.add(new Value(SHAPE, unusual[i]));
            }
            values.add(row);
        }
        String shape = destination.spareName("shape", dialect.lexicon());
        if (!shapes.areAlike()) {
            names.add(shape);
        }
        names.add(destination.spareName("place", dialect.lexicon()));
        BoundSql sql = new BoundSql(dialect).text("(");
        destination.writer().inlineTable(dialect).orElseThrow().write(names, values, sql);
        return shapes.changesIn(sql.text(")"), shape, false);
    }
}
