package io.github.camelvertica.spi;

import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import java.util.List;

/** How a batch of keys becomes a table that a lookup can join to, or an INSERT select from. */
public interface KeyTable {
    /**
     * Writes a query with one row for each key.
     *
     * @param names quoted: one for each value of a key, then one for its ordinal, which counts from 1
     * @param keys at least one; values at the same position have the same type, which is not an array
     */
    void write(List<String> names, List<List<Value>> keys, BoundSql sql);

    /** The most keys of this many values that one table can hold. */
    default int maxKeys(int width) {
        return Integer.MAX_VALUE;
    }

    /** Whether such a table costs the database so much that an {@code IN} list is better wherever it is exact. */
    default boolean isCostly() {
        return false;
    }

    /** Whether a column of this table matches exactly the rows that a bound value of the type would. */
    default boolean comparesLikeAValue(SqlType type) {
        return true;
    }
}
