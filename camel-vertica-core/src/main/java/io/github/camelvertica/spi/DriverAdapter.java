package io.github.camelvertica.spi;

import io.github.camelvertica.internal.value.Columns;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** How a database's JDBC driver runs, cancels and undoes statements. The defaults are plain JDBC. */
public interface DriverAdapter {
    DriverAdapter STANDARD = new DriverAdapter() {};

    /** Sees each row of a result after it has been read. */
    @FunctionalInterface
    interface RowListener {
        RowListener NONE = (row, results) -> {};

        void onRow(@Nullable Object[] row, ResultSet results) throws SQLException;
    }

    /** Sees a connection each time that a step borrows it, from whatever pool. */
    default void adopt(Connection connection) throws SQLException {}

    /** The columns that a statement would give, without running it; null if it gives none. */
    default @Nullable ResultSetMetaData describe(PreparedStatement statement) throws SQLException {
        return statement.getMetaData();
    }

    /** Prepares SQL that has no parameters, where that pays. Null has it run as a plain statement. */
    default @Nullable PreparedStatement prepareWithoutParameters(String sql, Connection connection)
            throws SQLException {
        return null;
    }

    /** Whether a write's result with these columns stands for its update count, which is in the first if there is one. */
    default boolean isUpdateCount(Columns result) {
        return false;
    }

    /** Keeps the driver from holding the whole of a result that is likely to be large. */
    default RowListener fetchInPieces(Statement statement) throws SQLException {
        statement.setFetchSize(2_000);
        return RowListener.NONE;
    }

    /**
     * Starts a large query without parameters by a path that is faster than a result set, if the driver has one for it. The
     * connection can do nothing else until the rows have been read or abandoned, and the first rows may come late.
     *
     * @param columns describes the query, in the transaction that runs it
     */
    default @Nullable RowCursor export(String query, SqlCall<Columns> columns, Connection connection)
            throws SQLException {
        return null;
    }

    /** Stops a statement from another thread, wherever it is: also while it is described or fetches more rows. */
    default void cancel(Statement statement) throws SQLException {
        statement.cancel();
    }

    /**
     * Sends a cancel so that it cannot hit the connection's next statement.
     *
     * @param discardConnection keeps the connection from being used again
     */
    default void sendCancel(SqlAction cancel, Runnable discardConnection) throws SQLException {
        cancel.run();
    }

    /**
     * Keeps the driver from fetching the rows that a reader has left.
     *
     * @param discardConnection null if the connection is still needed
     */
    default void skipRest(Statement statement, @Nullable Runnable discardConnection) throws SQLException {
        statement.cancel();
    }

    /** Rolls back to a savepoint and releases it. PostgreSQL keeps a lock for each one that is not released. */
    default void undo(Savepoint savepoint, Connection connection) throws SQLException {
        connection.rollback(savepoint);
        connection.releaseSavepoint(savepoint);
    }

    /**
     * How another thread closes the connection, so that the call which is waiting on it fails. It is asked for before a cancel,
     * since a pool hides the driver's connection once a cancel has failed.
     */
    default SqlAction abortOf(Connection connection) throws SQLException {
        return () -> connection.abort(Runnable::run);
    }
}
