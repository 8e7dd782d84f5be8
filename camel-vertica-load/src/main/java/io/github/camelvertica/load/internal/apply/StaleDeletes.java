package io.github.camelvertica.load.internal.apply;

import io.github.camelvertica.internal.input.Spool;
import io.github.camelvertica.load.internal.LoadConnection;
import io.github.camelvertica.spi.Loader;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the staged deletes that are older than the row that the load itself has written by then. A delete that holds
 * lets lower versions in again, so each depends on the one before it, which no window function can follow. A stale one
 * is marked by a further staged row, whose negative place mirrors its own.
 */
final class StaleDeletes implements Loader.RowSink {
    private static final long MIRROR = FoldSql.FOLDED - 1;

    private final Spool<Long> stale;
    private boolean any;
    private long key = -1;

    /** The rank of the version that the key's row has by now; 0 if it has no row. */
    private long version;

    private StaleDeletes(Spool<Long> stale) {
        this.stale = stale;
    }

    /** Gives whether there were any. */
    static boolean mark(StagedRows staged, FoldSql fold, LoadConnection connection) throws SQLException {
        try (Spool<Long> places = new Spool<>()) {
            StaleDeletes found = new StaleDeletes(places);
            connection.forEachRow(connection.sql().text(fold.histories()), found);
            if (found.any) {
                staged.copy(
                        List.of(staged.place),
                        sink -> places.forEach(place -> sink.accept(new Object[] {MIRROR - place})));
            }
            return found.any;
        }
    }

    /** The condition that the row in this place is a document's, and not stale. */
    static String isUnmarked(StagedRows staged, String place) {
        return place + " >= 0 AND NOT EXISTS (SELECT 1 FROM " + staged.sql + " marks WHERE marks." + staged.place.sql()
                + " = " + MIRROR + " - " + place + ")";
    }

    /** Takes a row of {@link FoldSql#histories}. */
    @Override
    public void accept(@Nullable Object[] row) {
        if (numberAt(row, 0) != key) {
            key = numberAt(row, 0);
            version = 0;
        }
        long rank = numberAt(row, 2);
        boolean deletes = numberAt(row, 3) == 1;
        if (rank >= version) {
            version = deletes ? 0 : rank;
        } else if (deletes) {
            stale.add(numberAt(row, 1));
            any = true;
        }
    }

    private static long numberAt(@Nullable Object[] row, int column) {
        return ((Number) Objects.requireNonNull(row[column])).longValue();
    }
}
