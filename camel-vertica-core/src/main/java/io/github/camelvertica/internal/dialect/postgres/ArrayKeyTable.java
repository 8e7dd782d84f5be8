package io.github.camelvertica.internal.dialect.postgres;

import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.KeyTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keys as one array for each column, so that the statement's text does not depend on their number. */
final class ArrayKeyTable implements KeyTable {
    /** Up to this many keys, planning the query takes about as long as running it. */
    private static final int FEW = 100;

    @Override
    public void write(List<String> names, List<List<Value>> keys, BoundSql sql) {
        int width = names.size() - 1;
        // In FROM, an array of a composite type would give a column for each of its fields.
        if (width > 0
                && keys.size() <= FEW
                && keys.get(0).stream().allMatch(value -> value.type().kind().isPlain())) {
            // The server takes such arrays to be short, so it keeps one plan for them all.
            sql.text("SELECT * FROM unnest(");
            for (int column = 0; column < width; column++) {
                sql.text(column == 0 ? "" : ", ").value(arrayOf(column, keys));
            }
            sql.text(") WITH ORDINALITY AS k (" + String.join(", ", names) + ")");
            return;
        }
        // In a select list the arrays advance together, and are not first copied as they are in FROM.
        sql.text("SELECT ");
        for (int column = 0; column < width; column++) {
            sql.text("unnest(").value(arrayOf(column, keys)).text(") AS " + names.get(column) + ", ");
        }
        sql.text("generate_series(1, ")
                .parameter((statement, index) -> statement.setInt(index, keys.size()))
                .text(") AS " + names.get(width));
    }

    private static Value arrayOf(int column, List<List<Value>> keys) {
        List<@Nullable Object> values = new ArrayList<>(keys.size());
        for (List<Value> key : keys) {
            values.add(key.get(column).content());
        }
        return new Value(SqlType.arrayOf(keys.get(0).get(column).type(), ""), values);
    }
}
