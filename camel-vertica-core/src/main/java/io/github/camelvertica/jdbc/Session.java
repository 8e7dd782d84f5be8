package io.github.camelvertica.jdbc;

import io.github.camelvertica.dialect.BoundSql;
import io.github.camelvertica.dialect.Dialect;
import io.github.camelvertica.dialect.ErrorKind;
import io.github.camelvertica.dialect.Traits.Trait;
import io.github.camelvertica.document.Columns;
import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.jdbc.RunningStatements.Watch;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One connection, for one attempt at some work. Every statement that it runs can time out and be stopped. */
public final class Session {
    private static final int FETCH_SIZE = 2_000;
    private static final AtomicLong DESCRIPTIONS = new AtomicLong();

    /** Stops something that runs on the connection, from another thread. */
    @FunctionalInterface
    public interface Cancellable {
        void cancel() throws SQLException;
    }

    private enum Access {
        READ,
        BULK,
        STREAM,
        CALL,
        WRITE;

        boolean mayWrite() {
            return this == CALL || this == WRITE;
        }
    }

    private final Lease lease;
    private final Dialect dialect;
    private final RunOptions options;
    private final RunningStatements running;
    private @Nullable Watch latest;
    private boolean uncommittedWrites;
    private boolean repeatable = true;
    private boolean guarded;

    /** Whether the latest statement held a document's values, which the database's message may then quote. */
    private boolean sentValues;

    Session(Lease lease, Dialect dialect, RunOptions options, RunningStatements running) {
        this.lease = lease;
        this.dialect = dialect;
        this.options = options;
        this.running = running;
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

    /** Whether {@link #undoingOnFailure} can undo anything here. */
    public boolean hasSavepoints() {
        return inTransaction() && dialect.traits().has(Trait.SAVEPOINTS);
    }

    /** Runs a query that changes nothing. */
    public Execution query(BoundSql sql) throws SQLException {
        return execute(sql, Access.READ);
    }

    /** The same, for a result that is likely to be large: the driver does not hold it whole. It suits {@link Intent#STREAM}. */
    public Execution bulkQuery(BoundSql sql) throws SQLException {
        return execute(sql, Access.BULK);
    }

    /** Runs a query that may call a function which writes. A stop cancels it like any read. */
    public Execution call(BoundSql sql) throws SQLException {
        return execute(sql, Access.CALL);
    }

    /** Runs a query whose rows are read in pieces. The timeout ends when the first are there. */
    public Execution stream(BoundSql sql) throws SQLException {
        if (!inTransaction() || ownsTransaction()) {
            return execute(sql, Access.STREAM);
        }
        // The route's later steps share this connection, and without a cursor it does one thing at a time.
        return undoingOnFailure(() -> dialect.traits().has(Trait.STREAMS_IN_TRANSACTION)
                ? execute(sql, Access.STREAM)
                : query(sql).readAhead());
    }

    /** Runs a statement that may write. */
    public Execution execute(BoundSql sql) throws SQLException {
        return execute(sql, Access.WRITE);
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
        // Closed before it counts as done: Vertica reports some errors of a batch only then.
        PreparedStatement statement = connection().prepareStatement(textOf(batch.get(0)));
        int[] counts = write(statement::cancel, () -> {
            try (statement) {
                for (BoundSql sql : batch) {
                    sql.bind(statement);
                    statement.addBatch();
                }
                return statement.executeBatch();
            }
        });
        return Arrays.stream(counts).anyMatch(count -> count < 0)
                ? -1
                : Arrays.stream(counts).asLongStream().sum();
    }

    /** Does a write through the driver's own interface, under the same rules as any statement. */
    public <T extends @Nullable Object> T write(Cancellable cancellable, SqlCall<T> call) throws SQLException {
        Watch watch = watch(cancellable, true);
        try {
            return writing(call);
        } finally {
            watch.end();
        }
    }

    private Execution execute(BoundSql sql, Access access) throws SQLException {
        String text = textOf(sql);
        // Only our own queries may be added to. The user's statements reach the database as they were written.
        if (!access.mayWrite() && dialect.traits().has(Trait.LOSSY_GETTERS)) {
            return queryExactly(text, sql, access);
        } else if (sql.parameterCount() > 0 || dialect.traits().has(Trait.PREPARES_EVERYTHING)) {
            return start(connection().prepareStatement(text), sql, access, List.of());
        }
        Statement statement = connection().createStatement();
        return start(statement, access, List.of(), () -> statement.execute(text));
    }

    private Execution queryExactly(String text, BoundSql sql, Access access) throws SQLException {
        PreparedStatement statement = connection().prepareStatement(text);
        TextCopies copies;
        try {
            copies = TextCopies.of(text, columnsOf(statement), dialect).orElse(null);
        } catch (SQLException | RuntimeException e) {
            statement.close();
            throw e;
        }
        if (copies == null) {
            return start(statement, sql, access, List.of());
        }
        statement.close();
        return start(connection().prepareStatement(copies.sql()), sql, access, copies.originals());
    }

    private Execution start(PreparedStatement statement, BoundSql sql, Access access, List<Integer> copied)
            throws SQLException {
        return start(statement, access, copied, () -> {
            sql.bind(statement);
            return statement.execute();
        });
    }

    private Execution start(Statement statement, Access access, List<Integer> copied, SqlCall<Boolean> execute)
            throws SQLException {
        boolean streamed = access == Access.STREAM;
        Execution execution = null;
        try {
            boolean inPieces = streamed || access == Access.BULK;
            Watch watch =
                    watch(inPieces ? () -> dialect.interrupt(statement) : statement::cancel, access == Access.WRITE);
            execution = new Execution(this, statement, watch, access.mayWrite(), skipRest(statement, streamed));
            if (inPieces) {
                statement.setFetchSize(FETCH_SIZE);
                dialect.expectManyRows(statement);
            }
            execution.start(copied, execute);
            if (access == Access.WRITE) {
                execution.takeRowsThatOnlyCount();
            }
            if (streamed) {
                watch.endTimeout();
            }
            return execution;
        } catch (SQLException | RuntimeException e) {
            if (execution == null) {
                statement.close();
            } else {
                execution.close();
            }
            throw e;
        }
    }

    private String textOf(BoundSql sql) {
        int limit = dialect.traits().maxParameters();
        if (sql.parameterCount() > limit) {
            throw new DocumentException(
                    "The statement would have " + sql.parameterCount() + " values, and " + dialect.name() + " takes "
                            + limit + ".",
                    "Send shorter lists.");
        }
        sentValues = sql.parameterCount() > 0 || dialect.traits().has(Trait.LITERAL_VALUES);
        return dialect.labelled(dialect.verbatim(sql.sql()), options.label());
    }

    private Watch watch(Cancellable cancellable, boolean write) {
        Watch watch = running.watch(() -> cancel(cancellable), write, options.queryTimeout());
        latest = watch;
        options.activity().add(Activity.Counter.QUERIES, 1);
        return watch;
    }

    /** Where a cancel may arrive late, only a stream is worth one, and only if nothing follows on its connection. */
    private Cancellable skipRest(Statement statement, boolean streamed) {
        boolean joined = inTransaction() && !ownsTransaction();
        boolean safe = !dialect.traits().has(Trait.LATE_CANCELS) || (streamed && !joined);
        return safe ? () -> cancel(statement::cancel) : () -> {};
    }

    private void cancel(Cancellable cancellable) throws SQLException {
        if (dialect.traits().has(Trait.LATE_CANCELS)) {
            lease.markBroken();
        }
        cancellable.cancel();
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
        // A driver keeps statements by their text, and would describe a table as it was then.
        String fresh = dialect.verbatim(sql) + "\n/* " + DESCRIPTIONS.incrementAndGet() + " */";
        sentValues = false;
        return undoingOnFailure(() -> {
            try (PreparedStatement statement = connection().prepareStatement(fresh)) {
                Watch watch =
                        running.watch(() -> cancel(() -> dialect.interrupt(statement)), false, options.queryTimeout());
                latest = watch;
                try {
                    return describer.describe(statement);
                } finally {
                    watch.end();
                }
            }
        });
    }

    /** Reads metadata from a prepared statement. */
    @FunctionalInterface
    public interface Describer<T> {
        T describe(PreparedStatement statement) throws SQLException;
    }

    /** The columns that a query would give. */
    public Columns columnsOf(String query) throws SQLException {
        return describe(query, this::columnsOf);
    }

    private Columns columnsOf(PreparedStatement statement) throws SQLException {
        ResultSetMetaData columns;
        try {
            columns = statement.getMetaData();
        } catch (SQLException e) {
            // A driver that describes by running a query of its own may wrap the server's error, which says more.
            throw e.getCause() instanceof SQLException cause && cause.getSQLState() != null ? cause : e;
        }
        return columns == null ? Columns.NONE : RowReader.columns(columns, dialect.types());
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

        latest = null;
        if (uncommittedWrites && ownsTransaction()) {
            committing(lease::commit);
            uncommittedWrites = false;
        } else {
            lease.commit();
        }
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

    boolean isRepeatable() {
        return repeatable;
    }

    /** The driver's exception as ours. */
    public StatementException failure(SQLException e) {
        ErrorKind kind = kindOf(e);
        if (dialect.classify(e) == ErrorKind.CONNECTION_LOST) {
            lease.markBroken();
        }
        if (!guarded) {
            lease.doomOuterTransaction();
        }
        return StatementException.of(kind, e, kind == ErrorKind.UNREADABLE || (kind.blamesSql() && !sentValues));
    }

    private ErrorKind kindOf(SQLException e) {
        ErrorKind kind = dialect.classify(e);
        ErrorKind ours = latest == null ? null : latest.cancelledFor();
        if (ours != null) {
            // A driver may report our cancel as anything, even as bad input.
            return ours;
        }
        // The statement's own syntax passed when it was described, so this is that of a value, such as a search query.
        boolean valueSyntax = sentValues
                && dialect.traits().has(Trait.PARAMETER_TYPES)
                && !dialect.traits().has(Trait.LITERAL_VALUES)
                && ("42601".equals(e.getSQLState()) || "42602".equals(e.getSQLState()));
        return valueSyntax ? ErrorKind.BAD_VALUE : kind;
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
