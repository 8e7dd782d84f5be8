package io.github.camelvertica.internal.dialect.postgres;

import io.github.camelvertica.internal.value.SizeEstimator;
import io.github.camelvertica.spi.DriverAdapter;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Sizes the pieces of a result by the width of its rows, so that neither wide rows fill the heap nor narrow ones crawl. */
final class FetchSize implements DriverAdapter.RowListener {

    /** Small, since nothing is known of the rows yet. */
    static final int FIRST = 16;

    /** Narrow rows may turn wide without warning, and the heap must then hold a whole piece of them. */
    private static final long MOST_ROWS =
            Math.max(FIRST, Math.min(5_000, Runtime.getRuntime().maxMemory() / (1 << 20)));

    private static final int GROWTH = 16;
    private static final long BYTES_PER_PIECE = 2L << 20;

    private final SizeEstimator piece = new SizeEstimator(Integer.MAX_VALUE);

    private int size = FIRST;
    private int rows;

    /** Counts a row that has been read and, after the last of its piece, sizes the next piece. */
    @Override
    public void onRow(@Nullable Object[] row, ResultSet results) throws SQLException {
        piece.add(row);
        if (++rows == size) {
            long fitting = BYTES_PER_PIECE * rows / piece.bytes();
            size = (int) Math.max(1, Math.min(fitting, Math.min((long) size * GROWTH, MOST_ROWS)));
            results.setFetchSize(size);
            rows = 0;
            piece.clear();
        }
    }
}
