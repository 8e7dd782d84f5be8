package io.github.camelvertica.jdbc;

import io.github.camelvertica.dialect.BoundSql;
import io.github.camelvertica.dialect.Dialect;
import io.github.camelvertica.dialect.ErrorKind;
import io.github.camelvertica.dialect.Traits.Trait;
import io.github.camelvertica.document.Columns;
import io.github.camelvertica.jdbc.RunningStatements.Watch;
import io.github.camelvertica.jdbc.Statements.Access;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One connection, for one attempt at some work. Every statement that it runs can time out and be stopped. */
public final class Session {
    /** Stops something that runs on the connection, from another thread. */
    @FunctionalInterface
    public interface Cancellable {
        void cancel() throws SQLException;
    }

    private final Lease lease;
    private final Dialect dialect;
    private final Statements statements;
    private boolean uncommittedWrites;
    private boolean repeatable = true;
    private boolean guarded;

    Session(Lease lease, Dialect dialect, RunOptions options, RunningStatements running) {
        this.lease = lease;
        this.dialect = dialect;
        statements = new Statements(this, lease, options, running);
    }

    public Dialect dialect() {
        return dialect;
    }

    /** For a driver's own interfaces. Work on it goes through {@link #write}. */
    public Connection connection() {
        return lease.connection();
    }

    /** An empty statement to write. */
    public BoundSql sql() {
        return new BoundSql(dialect);
    }

    /** False if each statement commits alone. */
    public boolean inTransaction() {
        return lease.inTransaction();
    }

    /** False also if the transaction is the route's. */
    public boolean ownsTransaction() {
        return lease.ownsTransaction();
    }

    /** Whether the transaction is the route's. */
    public boolean isJoined() {
        return lease.isJoined();
    }

    /** Whether {@link #undoingOnFailure} can undo anything here. */
    public boolean hasSavepoints() {
        return inTransaction() && dialect.traits().has(Trait.SAVEPOINTS);
    }

    /** Runs a query that changes nothing. */
    public Execution query(BoundSql sql) throws SQLException {
        return statements.execute(sql, Access.READ);
    }

    /** The same, for a result that is likely to be large: the driver does not hold it whole. It suits {@link Intent#STREAM}. */
    public Execution bulkQuery(BoundSql sql) throws SQLException {
        return statements.execute(sql, Access.BULK);
    }

    /** Runs a query that may call a function which writes. A stop cancels it like any read. */
    public Execution call(BoundSql sql) throws SQLException {
        return statements.execute(sql, Access.CALL);
    }

    /** Runs a query whose rows are read in pieces. The timeout ends when the first are there. */
    public Execution stream(BoundSql sql) throws SQLException {
        if (!isJoined()) {
            return statements.execute(sql, Access.STREAM);
        }
        // The route's later steps share this connection, and without a cursor it does one thing at a time.
        return undoingOnFailure(() -> dialect.traits().has(Trait.STREAMS_IN_TRANSACTION)
                ? statements.execute(sql, Access.STREAM)
                : query(sql).readAhead());
    }

    /** Runs a statement that may write. */
    public Execution execute(BoundSql sql) throws SQLException {
        return statements.execute(sql, Access.WRITE);
    }

    /** Runs a statement that may write, for its update count; -1 if it has none. */
    public long update(BoundSql sql) throws SQLException {
        try (Execution execution = execute(sql)) {
            execution.finish();
            return execution.updateCount();
        }
    }

    /** Runs statements of one text as a JDBC batch, for their total count; -1 if the driver does not say. */
    public long updateAll(List<BoundSql> batch) throws SQLException {
        if (batch.size() == 1) {
            return update(batch.get(0));
        }
        int[] counts = statements.executeBatch(batch);
        return Arrays.stream(counts).anyMatch(count -> count < 0)
                ? -1
                : Arrays.stream(counts).asLongStream().sum();
    }

    /** Does a write through the driver's own interface, under the same rules as any statement. */
    public <T extends @Nullable Object> T write(Cancellable cancellable, SqlCall<T> call) throws SQLException {
        statements.sendsValues();
        Watch watch = statements.watch(cancellable, true);
        try {
            return writing(call);
        } finally {
            watch.end();
        }
    }

    /** Does a part of a statement that may write. Without a transaction, it commits as it runs. */
    <T extends @Nullable Object> T writing(SqlCall<T> call) throws SQLException {
        uncommittedWrites |= inTransaction();
        return inTransaction() ? call.call() : committing(call);
    }

    /** Does something that commits, such as DDL on some databases. If its answer is lost, nobody knows whether it did. */
    public <T extends @Nullable Object> T committing(SqlCall<T> call) throws SQLException {
        try {
            T result = call.call();
            repeatable = false;
            return result;
        } catch (SQLException e) {
            if (dialect.classify(e) == ErrorKind.CONNECTION_LOST) {
                lease.markBroken();
                throw new UnknownOutcomeException(e);
            }
            throw e;
        }
    }

    /** Prepares a statement without running it, and reads what the database says of it. */
    public <T> T describe(String sql, Describer<T> describer) throws SQLException {
        return undoingOnFailure(() -> statements.describe(sql, describer));
    }

    /** Reads metadata from a prepared statement. */
    @FunctionalInterface
    public interface Describer<T> {
        T describe(PreparedStatement statement) throws SQLException;
    }

    /** The columns that a query would give. */
    public Columns columnsOf(String query) throws SQLException {
        return describe(query, statements::columnsOf);
    }

    /** Where there are savepoints, a failure undoes this call alone and the transaction can go on. */
    public <T extends @Nullable Object> T undoingOnFailure(SqlCall<T> call) throws SQLException {
        if (!hasSavepoints()) {
            return call.call();
        }
        Checkpoint before = lease.checkpoint();
        T result;
        try {
            result = call.call();
        } catch (SQLException | RuntimeException e) {
            try {
                // Not released as well: Vertica's driver refuses that, and it ends with the transaction.
                before.rollBack();
                guarded = true;
            } catch (SQLException undoFailed) {
                // The transaction is gone, so the caller must not take this for one document's failure.
                guarded = false;
                lease.markBroken();
                boolean explains = e instanceof SQLException first
                        && dialect.classify(first).isTransient();
                throw e instanceof UnknownOutcomeException unknown
                        ? unknown
                        : failure(explains ? (SQLException) e : undoFailed);
            }
            throw e;
        }
        before.release();
        return result;
    }

    /** Commits, if the transaction is ours. */
    public void commit() throws SQLException {

        statements.forgetLatest();
        if (uncommittedWrites && ownsTransaction()) {
            committing(lease::commit);
            uncommittedWrites = false;
        } else {
            lease.commit();
        }
    }

    /** Commits, if the transaction is ours, work that nobody else sees and that a retry may therefore repeat. */
    public void commitScratchWork() throws SQLException {
        lease.commit();
        uncommittedWrites = false;
    }

    /** Rolls back, if the transaction is ours. */
    public void rollback() throws SQLException {
        lease.rollback();
        uncommittedWrites = false;
    }

    /** Says that this work did something that a retry would repeat or could not, such as reading from an iterator. */
    public void forbidRetry() {
        repeatable = false;
    }

    /** Keeps the connection from going back to its pool, because this work changes its settings. */
    public void discardAfterwards() {
        lease.markChanged();
    }

    boolean isRepeatable() {
        return repeatable;
    }

    /** The driver's exception as ours. */
    public StatementException failure(SQLException e) {
        if (dialect.classify(e) == ErrorKind.CONNECTION_LOST) {
            lease.markBroken();
        }
        if (!guarded) {
            lease.doomOuterTransaction();
        }
        return statements.explain(e);
    }

    /** Closes after a failure. Writes that could not be undone must not commit with the route's transaction. */
    void abandon() {
        if (uncommittedWrites && !guarded) {
            lease.doomOuterTransaction();
        }
        close();
    }

    /** Rolls back what is not committed, and gives the connection back. */
    public void close() {
        lease.close();
    }
}
