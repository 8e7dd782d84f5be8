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
        writeRows("(", rows, sql);
        sql.text(") AS v (" + String.join(", ", names) + ")");
    }

    /**
     * Writes the rows with commas between them, each with its ordinal last.
     *
     * @param opening what starts a row, up to and with its bracket
     */
    public static void writeRows(String opening, List<List<Value>> rows, BoundSql sql) {
        for (int row = 0; row < rows.size(); row++) {
            sql.text(row == 0 ? opening : ", " + opening);
            rows.get(row).forEach(value -> sql.typedValue(value).text(", "));
            sql.text((row + 1) + ")");
        }
    }
}
