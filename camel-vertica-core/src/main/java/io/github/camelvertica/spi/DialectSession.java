package io.github.camelvertica.spi;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A connection as a dialect uses it: for a load, a checkpoint or a look at the catalog. Whatever runs through it can time out. */
public interface DialectSession {
    /** Work through a driver's own interface, which gives a count of rows. */
    @FunctionalInterface
    interface BulkWrite {
        long run(Loader.Rows rows) throws SQLException;
    }

    Dialect dialect();

    /** For a driver's own interface, which is used inside {@link #write}. */
    Connection connection();

    /** The statement with the step's label in it. */
    String labelled(String sql);

    List<@Nullable Object[]> query(BoundSql sql) throws SQLException;

    long update(BoundSql sql) throws SQLException;

    /** Runs the write as one statement. Once the action has cancelled it on the server, the rows that it was handed throw. */
    long write(Loader.Rows rows, SqlAction cancel, BulkWrite write) throws SQLException;

    /** Whether the transaction is the caller's. */
    boolean isJoined();

    /** Runs DDL. Where that would commit the caller's transaction, the load is refused. */
    void define(String ddl) throws SQLException;

    /** Whether an earlier step of this transaction may have left rows in a staging table that is used again. */
    boolean mayHaveStaged();

    /** Commits the staging, if the transaction is ours, so that the next statement begins another. */
    void commitStaging() throws SQLException;

    /** Has the table dropped once the load has committed or failed. A failure to drop it is only logged. */
    void dropAfterwards(String table);

    /** The exception for a load that must not go on. */
    RuntimeException refusal(String reason, String resolution);

    /** The exception for a load of which the database dropped rows without an error. */
    default RuntimeException shortfall(long taken, long sent) {
        return refusal(
                "The database took " + taken + " of the " + sent + " rows that were sent, so none is kept.",
                "Look for a trigger, rule or policy that drops rows.");
    }

    default BoundSql sql() {
        return new BoundSql(dialect());
    }

    default List<@Nullable Object[]> query(String sql) throws SQLException {
        return query(sql().text(sql));
    }

    default long update(String sql) throws SQLException {
        return update(sql().text(sql));
    }
}
