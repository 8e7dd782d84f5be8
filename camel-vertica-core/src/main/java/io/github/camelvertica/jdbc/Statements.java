package io.github.camelvertica.jdbc;

import io.github.camelvertica.dialect.BoundSql;
import io.github.camelvertica.dialect.Dialect;
import io.github.camelvertica.dialect.ErrorKind;
import io.github.camelvertica.dialect.Traits.Trait;
import io.github.camelvertica.document.Columns;
import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.jdbc.RunningStatements.Watch;
import io.github.camelvertica.jdbc.Session.Cancellable;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Starts a session's statements, each so that it can time out and be stopped, and says why the latest one failed. */
final class Statements {

    private static final AtomicLong DESCRIPTIONS = new AtomicLong();

    /** What a statement does. {@link Session} has a method for each. */
    enum Access {
        READ,
        BULK,
        STREAM,
        CALL,
        WRITE;

        boolean mayWrite() {
            return this == CALL || this == WRITE;
        }

        boolean inPieces() {
            return this == BULK || this == STREAM;
        }
    }

    /** A statement that is ready to run. */
    private record Ready(Statement statement, List<Integer> copied, SqlCall<Boolean> execute) {
        static Ready of(PreparedStatement statement, BoundSql sql, List<Integer> copied) {
            return new Ready(statement, copied, () -> {
                sql.bind(statement);
                return statement.execute();
            });
        }
    }

    private final Session session;
    private final Lease lease;
    private final Dialect dialect;
    private final RunOptions options;
    private final RunningStatements running;
    private @Nullable Watch latest;

    /** Whether the latest statement held a document's values, which the database's message may then quote. */
    private boolean sentValues;

    Statements(Session session, Lease lease, RunOptions options, RunningStatements running) {
        this.session = session;
        this.lease = lease;
        this.dialect = session.dialect();
        this.options = options;
        this.running = running;
    }

    Execution execute(BoundSql sql, Access access) throws SQLException {

        Ready ready = prepare(sql, access);
        Statement statement = ready.statement();
        Execution execution = null;
        try {
            Watch watch = watch(
                    access.inPieces() ? () -> dialect.interrupt(statement) : statement::cancel, access == Access.WRITE);
            execution = new Execution(session, statement, watch, access.mayWrite(), skipRest(statement, access));

            execution.start(ready.copied(), access.inPieces() ? fetchInPieces(statement) : null, ready.execute());
            if (access == Access.WRITE) {
                execution.takeRowsThatOnlyCount();
            } else if (access == Access.STREAM) {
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

    /** Gives what sizes the later pieces, if they can be sized. */
    private @Nullable FetchSize fetchInPieces(Statement statement) throws SQLException {
        boolean resizes = has(Trait.RESIZES_FETCHES);
        statement.setFetchSize(resizes ? FetchSize.FIRST : FetchSize.FIXED);
        dialect.expectManyRows(statement);
        return resizes ? new FetchSize() : null;
    }

    private Ready prepare(BoundSql sql, Access access) throws SQLException {
        String text = textOf(sql);
        // Only our own queries may be added to. The user's statements reach the database as they were written.
        if (!access.mayWrite() && has(Trait.LOSSY_GETTERS)) {
            return prepareExact(text, sql);
        } else if (sql.parameterCount() > 0 || has(Trait.PREPARES_EVERYTHING)) {
            return Ready.of(lease.connection().prepareStatement(text), sql, List.of());
        }
        Statement statement = lease.connection().createStatement();
        return new Ready(statement, List.of(), () -> statement.execute(text));
    }

    private Ready prepareExact(String text, BoundSql sql) throws SQLException {
        PreparedStatement statement = lease.connection().prepareStatement(text);
        TextCopies copies;
        try {
            copies = TextCopies.of(text, columnsOf(statement), dialect).orElse(null);
        } catch (SQLException | RuntimeException e) {
            statement.close();
            throw e;
        }
        if (copies == null) {
            return Ready.of(statement, sql, List.of());
        }
        statement.close();
        return Ready.of(lease.connection().prepareStatement(copies.sql()), sql, copies.originals());
    }

    /** @param batch statements of one text */
    int[] executeBatch(List<BoundSql> batch) throws SQLException {
        // Closed before it counts as done: Vertica reports some errors of a batch only then.
        PreparedStatement statement = lease.connection().prepareStatement(textOf(batch.get(0)));
        return session.write(statement::cancel, () -> {
            try (statement) {
                for (BoundSql sql : batch) {
                    sql.bind(statement);
                    statement.addBatch();
                }
                return statement.executeBatch();
            }
        });
    }

    <T> T describe(String sql, Session.Describer<T> describer) throws SQLException {
        // A driver keeps statements by their text, and would describe a table as it was then.
        String fresh = dialect.verbatim(sql) + "\n/* " + DESCRIPTIONS.incrementAndGet() + " */";
        sentValues = false;
        try (PreparedStatement statement = lease.connection().prepareStatement(fresh)) {
            Watch watch =
                    running.watch(() -> cancel(() -> dialect.interrupt(statement)), false, options.queryTimeout());
            latest = watch;
            try {
                return describer.describe(statement);
            } finally {
                watch.end();
            }
        }
    }

    Columns columnsOf(PreparedStatement statement) throws SQLException {
        ResultSetMetaData columns;
        try {
            columns = statement.getMetaData();
        } catch (SQLException e) {
            // A driver that describes by running a query of its own may wrap the server's error, which says more.
            throw e.getCause() instanceof SQLException cause && cause.getSQLState() != null ? cause : e;
        }
        return columns == null ? Columns.NONE : RowReader.columns(columns, dialect.types());
    }

    private String textOf(BoundSql sql) {
        int limit = dialect.traits().maxParameters();
        if (sql.parameterCount() > limit) {
            throw new DocumentException(
                    "The statement would have " + sql.parameterCount() + " values, and " + dialect.name() + " takes "
                            + limit + ".",
                    "Send shorter lists.");
        }
        sentValues = sql.parameterCount() > 0 || has(Trait.LITERAL_VALUES);
        return dialect.labelled(dialect.verbatim(sql.sql()), options.label());
    }

    /** Says that values go to the database outside any statement's text, as in a COPY. */
    void sendsValues() {
        sentValues = true;
    }

    Watch watch(Cancellable cancellable, boolean write) {
        Watch watch = running.watch(() -> cancel(cancellable), write, options.queryTimeout());
        latest = watch;
        options.activity().add(Activity.Counter.QUERIES, 1);
        return watch;
    }

    /** Where a cancel may arrive late, only a stream is worth one, and only if nothing follows on its connection. */
    private Cancellable skipRest(Statement statement, Access access) {

        boolean safe = !has(Trait.LATE_CANCELS) || (access == Access.STREAM && !lease.isJoined());
        return safe ? () -> cancel(statement::cancel) : () -> {};
    }

    private void cancel(Cancellable cancellable) throws SQLException {
        if (has(Trait.LATE_CANCELS)) {
            lease.markBroken();
        }
        cancellable.cancel();
    }

    /** Keeps a later failure from being put down to a cancel of the latest statement. */
    void forgetLatest() {
        latest = null;
    }

    StatementException explain(SQLException e) {
        ErrorKind kind = kindOf(e);
        return StatementException.of(kind, e, kind == ErrorKind.UNREADABLE || (kind.blamesSql() && !sentValues));
    }

    private ErrorKind kindOf(SQLException e) {
        ErrorKind ours = latest == null ? null : latest.cancelledFor();
        if (ours != null) {
            // A driver may report our cancel as anything, even as bad input.
            return ours;
        }
        // The statement's own syntax passed when it was described, so this is that of a value, such as a search query.
        boolean valueSyntax = sentValues
                && has(Trait.PARAMETER_TYPES)
                && !has(Trait.LITERAL_VALUES)
                && ("42601".equals(e.getSQLState()) || "42602".equals(e.getSQLState()));
        return valueSyntax ? ErrorKind.BAD_VALUE : dialect.classify(e);
    }

    private boolean has(Trait trait) {
        return dialect.traits().has(trait);
    }
}
