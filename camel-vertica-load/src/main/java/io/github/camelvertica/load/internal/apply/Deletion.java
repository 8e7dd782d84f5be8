package io.github.camelvertica.load.internal.apply;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A row that deletes its key has one more element than the table has columns. */
final class Deletion {
    private enum Marker {
        DELETES
    }

    private Deletion() {}

    static @Nullable Object[] of(@Nullable Object[] keys) {
        @Nullable Object[] row = Arrays.copyOf(keys, keys.length + 1);
        row[keys.length] = Marker.DELETES;
        return row;
    }

    static boolean is(@Nullable Object[] row) {
        return row.length > 0 && row[row.length - 1] instanceof Marker;
    }
}
