package io.github.camelvertica.internal.dialect;

import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.KeyTable;
import java.util.List;

/** Rows as a {@code VALUES} list, which takes values of any type. */
public record ValuesTable() implements KeyTable {
    @Override
    public void write(List<String> names, List<List<Value>> rows, BoundSql sql) {
        sql.text("SELECT * FROM (VALUES ");
        for (int row = 0; row < rows.size(); row++) {
            sql.text(row == 0 ? "(" : ", (");
            rows.get(row).forEach(value -> sql.typedValue(value).text(", "));
            sql.text((row + 1) + ")");
        }
        sql.text(") AS v (" + String.join(", ", names) + ")");
    }
}
