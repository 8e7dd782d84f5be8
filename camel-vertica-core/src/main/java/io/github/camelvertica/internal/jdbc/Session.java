package io.github.camelvertica.internal.jdbc;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.ErrorKind;
import io.github.camelvertica.spi.SqlAction;
import io.github.camelvertica.spi.SqlCall;
import io.github.camelvertica.spi.Traits;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Runs statements on one connection, for one attempt at some work. Each of them can time out and be stopped. */
public final class Session {
    private static final AtomicLong DESCRIPTIONS = new AtomicLong();

    /** Reads metadata from a prepared statement. */
    @FunctionalInterface
    public interface Describer<T> {
        T describe(PreparedStatement statement) throws SQLException;
    }

    private final Database database;
    private final Dialect dialect;
    private final Lease lease;
    private final Transaction transaction;
    private RunningStatements.@Nullable Watch latest;

    /** Whether the latest statement held a document's values, which the database's message may then quote. */
    private boolean sentValues;

    private boolean describing;

    Session(Database database, Dialect dialect, Lease lease, Transaction transaction) {
        this.database = database;
        this.dialect = dialect;
        this.lease = lease;
        this.transaction = transaction;
    }

    public Database database() {
        return database;
    }

    public Dialect dialect() {
        return dialect;
    }

    public Transaction transaction() {
        return transaction;
    }

    /** For a driver's own interfaces. Work on it goes through {@link #write}. */
    public Connection connection() {
        return transaction.connection();
    }

    /** An empty statement to write. */
    public BoundSql sql() {
        return new BoundSql(dialect);
    }

    /** Runs a query that changes nothing. */
    public Execution query(BoundSql sql) throws SQLException {
        return run(sql, Access.READ);
    }

    /** The same, for a result that is likely to be large: the driver does not hold it whole. It suits {@link Intent#STREAM}. */
    public Execution bulkQuery(BoundSql sql) throws SQLException {
        return run(sql, Access.BULK);
    }

    /** Runs a query that may call a function which writes. A stop cancels it like any read. */
    public Execution call(BoundSql sql) throws SQLException {
        return run(sql, Access.CALL);
    }

    /** Runs a query whose rows are read in pieces. The timeout ends when the first are there. */
    public Execution stream(BoundSql sql) throws SQLException {
        if (!transaction.isJoined()) {
            return run(sql, Access.STREAM);
        }
        // The route's later steps share this connection, and without a cursor it does one thing at a time.
        return transaction.undoingOnFailure(() -> has(Traits.Trait.STREAMS_IN_TRANSACTION)
                ? run(sql, Access.STREAM)
                : query(sql).readAhead());
    }

    /** Runs a statement that may write. */
    public Execution execute(BoundSql sql) throws SQLException {
        return run(sql, Access.WRITE);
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
        PreparedStatement statement = prepare(textOf(batch.get(0)));
        int[] counts = write(() -> dialect.driver().cancel(statement), () -> {
            // Closed before it counts as done: Vertica reports some errors of a batch only then.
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
    public <T extends @Nullable Object> T write(SqlAction cancel, SqlCall<T> call) throws SQLException {
        sentValues = true;
        describing = false;
        RunningStatements.Watch watch = watch(cancel, true);
        database.options().metrics().add(StepMetrics.Counter.QUERIES, 1);
        try {
            return transaction.writing(call);
        } finally {
            watch.end();
        }
    }

    /** Prepares a statement without running it, and reads what the database says of it. */
    public <T> T describe(String sql, Describer<T> describer) throws SQLException {
        // A driver keeps statements by their text, and would describe a table as it was then.
        String fresh = dialect.verbatim(sql) + "\n/* " + DESCRIPTIONS.incrementAndGet() + " */";
        sentValues = false;
        describing = true;
        return transaction.undoingOnFailure(() -> transaction.reading(() -> {
            try (PreparedStatement statement = prepare(fresh)) {
                RunningStatements.Watch watch = watch(() -> dialect.driver().cancel(statement), false);
                try {
                    return describer.describe(statement);
                } finally {
                    watch.end();
                }
            }
        }));
    }

    /** The columns that a query would give. */
    public Columns columnsOf(String query) throws SQLException {
        return describe(query, statement -> RowReader.columnsOf(statement, dialect));
    }

    private Execution run(BoundSql sql, Access access) throws SQLException {
        String text = textOf(sql);
        // Only our own queries may be added to. The user's statements reach the database as they were written.
        TextCopies.Prepared ready = transaction.reading(() -> !access.mayWrite() && has(Traits.Trait.LOSSY_GETTERS)
                ? TextCopies.prepare(text, connection(), dialect)
                : new TextCopies.Prepared(
                        sql.parameterCount() > 0
                                ? prepare(text)
                                : dialect.driver().prepareWithoutParameters(text, connection()),
                        List.of()));
        PreparedStatement prepared = ready.statement();
        Statement statement = prepared != null ? prepared : transaction.reading(connection()::createStatement);
        RunningStatements.Watch watch;
        try {
            watch = watch(() -> dialect.driver().cancel(statement), access == Access.WRITE);
        } catch (RuntimeException e) {
            statement.close();
            throw e;
        }
        database.options().metrics().add(StepMetrics.Counter.QUERIES, 1);
        // A cancel may cost the connection, so only a stream is worth one, and only if nothing follows it.
        Runnable discard = access == Access.STREAM && !transaction.isJoined() ? lease::discard : null;
        Execution execution = new Execution(transaction, dialect, statement, watch, access, discard);
        try {
            // Later steps share a joined connection, and a timeout must end when the first rows are there.
            boolean mayExport = access.inPieces()
                    && sql.parameterCount() == 0
                    && !transaction.isJoined()
                    && database.timeout() == null;
            if (mayExport && prepared != null && execution.startExport(text, prepared)) {
                return execution;
            }
            execution.start(ready.copied(), () -> {
                if (prepared == null) {
                    return statement.execute(text);
                }
                sql.bind(prepared);
                return prepared.execute();
            });
            if (access == Access.STREAM) {
                watch.endTimeout();
                lease.endSilenceLimit();
            }
            return execution;
        } catch (SQLException | RuntimeException e) {
            execution.close();
            throw e;
        }
    }

    private PreparedStatement prepare(String text) throws SQLException {
        return transaction.reading(() -> connection().prepareStatement(text));
    }

    private String textOf(BoundSql sql) {
        int limit = dialect.traits().maxParameters();
        if (sql.parameterCount() > limit) {
            throw new DocumentException(
                    "The statement would have " + sql.parameterCount() + " values, and " + dialect.name() + " takes "
                            + limit + ".",
                    "Send shorter lists.");
        }
        describing = false;
        sentValues = sql.parameterCount() > 0 || has(Traits.Trait.LITERAL_VALUES);
        return dialect.labelled(dialect.verbatim(sql.sql()), database.options().label());
    }

    private RunningStatements.Watch watch(SqlAction cancel, boolean write) {
        latest = database.running().watch(cancel, dialect.driver(), lease, write, database.timeout());
        return latest;
    }

    /** Keeps the connection from going back to its pool, because this work changes its settings. */
    public void discardAfterwards() {
        lease.discard();
    }

    /** The driver's exception as ours. */
    public StatementException failure(SQLException e) {
        ErrorKind kind = dialect.classify(e);
        ErrorKind cancelledFor = latest == null ? null : latest.cancelledFor();
        if (kind == ErrorKind.CONNECTION_LOST) {
            transaction.failed(e);
        }
        if (cancelledFor != null) {
            // A driver may report our cancel as anything, even as bad input.
            kind = cancelledFor;
        } else if (describing && kind.blamesDocument()) {
            // No value has been sent, so it is a constant of the SQL that is wrong.
            kind = ErrorKind.INVALID_SQL;
        }
        StatementException failure = StatementException.of(
                kind,
                e,
                kind == ErrorKind.UNREADABLE || (kind.blamesSql() && !sentValues),
                kind.blamesDocument() ? dialect.brokenConstraint(e).orElse(null) : null);
        return kind.blamesSql()
                ? dialect.resolutionOf(e).map(failure::withResolution).orElse(failure)
                : failure;
    }

    private boolean has(Traits.Trait trait) {
        return dialect.traits().has(trait);
    }
}
