package io.github.camelvertica.internal.dialect;

import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.KeyTable;
import java.util.List;

/**
 * Keys as one {@code SELECT} each, joined by {@code UNION ALL}, for a database with neither array parameters nor
 * {@code VALUES} in {@code FROM}.
 *
 * @param maxBranches how many {@code SELECT}s the database plans without strain
 * @param maxParameters the most that one statement may bind
 */
public record UnionKeyTable(int maxBranches, int maxParameters) implements KeyTable {
    @Override
    public void write(List<String> names, List<List<Value>> keys, BoundSql sql) {
        for (int row = 0; row < keys.size(); row++) {
            sql.text(row == 0 ? "SELECT " : " UNION ALL SELECT ");
            List<Value> key = keys.get(row);
            for (int column = 0; column < key.size(); column++) {
                sql.typedValue(key.get(column)).text(row == 0 ? " AS " + names.get(column) + ", " : ", ");
            }
            sql.text((row + 1) + (row == 0 ? " AS " + names.get(key.size()) : ""));
        }
    }

    /** Half of the parameters are left for the rest of the statement. */
    @Override
    public int maxKeys(int width) {
        return Math.max(1, Math.min(maxBranches, maxParameters / 2 / Math.max(width, 1)));
    }

    @Override
    public boolean isCostly() {
        return true;
    }
}
