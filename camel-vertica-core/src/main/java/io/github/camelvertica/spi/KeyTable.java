package io.github.camelvertica.spi;

import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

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

    /** Whether a join on a column of this type finds exactly the rows that have a key's value. */
    default boolean canJoinOn(SqlType type) {
        return type.kind().isPlain() && comparesLikeAValue(type);
    }

    /** Names for {@link #write}, for keys of this many values, that no table's column is likely to have. */
    static List<String> numberedNames(int width, Lexicon lexicon) {
        return IntStream.rangeClosed(0, width)
                .mapToObj(place -> lexicon.quote("#" + place))
                .toList();
    }

    /** The item of the key whose ordinal a query has given back. The items are in the order of the keys. */
    static <T> T withOrdinal(@Nullable Object ordinal, List<T> items) {
        return items.get(((Number) Objects.requireNonNull(ordinal)).intValue() - 1);
    }
}
