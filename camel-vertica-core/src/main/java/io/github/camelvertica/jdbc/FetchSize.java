package io.github.camelvertica.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** Sizes the pieces of a result by the width of its rows, so that neither wide rows fill the heap nor narrow ones crawl. */
final class FetchSize {
    /** For a driver that cannot change it half-way. */
    static final int FIXED = 2_000;

    /** Small, since nothing is known of the rows yet. */
    static final int FIRST = 16;

    private static final int MOST_ROWS = 5_000;
    private static final int GROWTH = 16;
    private static final long BYTES_PER_PIECE = 1 << 20;
    private static final long BYTES_PER_VALUE = 16;

    private int size = FIRST;
    private int rows;
    private long bytes;

    /** Counts a row that has been read and, after the last of its piece, sizes the next piece. */
    void fitTo(@Nullable Object[] row, ResultSet results) throws SQLException {
        for (Object value : row) {
            bytes += bytesOf(value);
        }
        if (++rows == size) {
            long fitting = BYTES_PER_PIECE * rows / Math.max(bytes, 1);
            size = (int) Math.max(1, Math.min(fitting, Math.min(size * GROWTH, MOST_ROWS)));
            results.setFetchSize(size);
            rows = 0;
            bytes = 0;
        }
    }

    private static long bytesOf(@Nullable Object value) {
        // Classes alone, because a failed test for an interface is slow.
        if (value instanceof String text) {
            return BYTES_PER_VALUE + text.length();
        } else if (value instanceof byte[] binary) {
            return BYTES_PER_VALUE + binary.length;
        } else if (value instanceof ArrayList<?> items) {
            return items.stream().mapToLong(FetchSize::bytesOf).sum();
        }
        return BYTES_PER_VALUE;
    }
}
