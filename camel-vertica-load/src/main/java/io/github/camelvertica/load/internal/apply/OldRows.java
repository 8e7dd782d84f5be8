package io.github.camelvertica.load.internal.apply;

import io.github.camelvertica.load.internal.Load;
import io.github.camelvertica.load.internal.LoadConnection;
import io.github.camelvertica.load.internal.Strategy;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Changes;
import java.sql.SQLException;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The stored rows that a load deletes to make way for its own: all of them, those of its window, or none. */
final class OldRows {
    private final Destination destination;
    private final LoadConnection connection;
    private final @Nullable BoundSql window;
    private final boolean all;
    private final boolean checkedInJava;

    /** @param range of the load's incremental keys */
    OldRows(
            Load load,
            Destination destination,
            Window.@Nullable Bounds bounds,
            KeyRange range,
            LoadConnection connection) {
        this.destination = destination;
        this.connection = connection;
        window = bounds == null ? null : bounds.condition(range.least(), range.greatest(), connection.sql());
        all = load.strategy() == Strategy.REPLACE;
        checkedInJava = bounds == null || bounds.areCheckedInJava();
    }

    boolean areDeleted() {
        return all || window != null;
    }

    /** The places of the staged rows that only the database can tell to be outside the window. */
    BitSet strays(StagedRows staged) throws SQLException {
        return window == null || checkedInJava ? new BitSet() : staged.outside(window);
    }

    void replaceWith(Changes rows) throws SQLException {
        lock();
        destination.writer().replace(rows, window, connection);
    }

    /** For a load that then appends its rows in the same transaction. */
    void delete() throws SQLException {
        lock();
        destination.writer().delete(window, connection);
    }

    private void lock() throws SQLException {
        connection.loader().lockToReplace(destination.table().sql(), connection);
    }
}
