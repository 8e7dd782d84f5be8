package io.github.camelvertica.internal.jdbc;

import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.SqlAction;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A session as a dialect uses it. */
public class SessionAdapter implements DialectSession {
    private static final Logger LOG = LoggerFactory.getLogger(SessionAdapter.class);

    private final Session session;
    private final String label;

    public SessionAdapter(Session session) {
        this(session, session.database().options().label());
    }

    protected SessionAdapter(Session session, String label) {
        this.session = session;
        this.label = label;
    }

    public Session session() {
        return session;
    }

    @Override
    public Dialect dialect() {
        return session.dialect();
    }

    @Override
    public Connection connection() {
        return session.connection();
    }

    @Override
    public String labelled(String sql) {
        return dialect().labelled(sql, label);
    }

    @Override
    public List<@Nullable Object[]> query(BoundSql sql) throws SQLException {
        List<@Nullable Object[]> rows = new ArrayList<>();
        try (Execution execution = session.query(sql)) {
            execution.sendTo(rows::add);
        }
        return rows;
    }

    @Override
    public long update(BoundSql sql) throws SQLException {
        return session.update(sql);
    }

    /** A driver that is sending does not listen, and would notice a cancel only after the last row. */
    @Override
    public long write(Loader.Rows rows, SqlAction cancel, BulkWrite write) throws SQLException {
        AtomicBoolean cancelled = new AtomicBoolean();
        Loader.Rows watched = sink -> rows.sendTo(row -> {
            if (cancelled.get()) {
                throw new SQLException("The load was cancelled", "57014");
            }
            sink.accept(row);
        });
        return session.write(
                () -> {
                    cancelled.set(true);
                    cancel.run();
                },
                () -> write.run(watched));
    }

    @Override
    public RuntimeException refusal(String reason, String resolution) {
        return new StatementException(reason, resolution);
    }

    @Override
    public boolean isJoined() {
        return session.transaction().isJoined();
    }

    /** Whether a rollback would undo DDL of this kind. */
    public boolean canUndo(String ddl) {
        return session.transaction().isOpen()
                && !dialect().commits(SqlText.scan(ddl, dialect().lexicon()));
    }

    /** Where DDL commits, nothing has been written yet, and a retry may repeat it. */
    @Override
    public void define(String ddl) throws SQLException {
        if (canUndo(ddl)) {
            session.transaction().undoingOnFailure(() -> update(ddl));
        } else if (isJoined()) {
            throw refusal(
                    "This step must create or alter a table, which on "
                            + dialect().name() + " would commit the route's transaction.",
                    "Move it out of transacted(), or append to a table that has every column.");
        } else {
            update(ddl);
        }
    }

    @Override
    public boolean mayHaveStaged() {
        return isJoined();
    }

    @Override
    public void commitStaging() throws SQLException {
        session.transaction().commitScratchWork();
    }

    @Override
    public void dropAfterwards(String table) {
        session.transaction().atClose(() -> dropQuietly(table));
    }

    /** Past the session, which runs nothing more once its route has stopped. */
    private void dropQuietly(String table) {
        try (Statement statement = connection().createStatement()) {
            statement.execute("DROP TABLE IF EXISTS " + table);
            commitStaging();
        } catch (SQLException e) {
            session.discardAfterwards();
            LOG.warn(
                    "Step '{}' could not drop {}. {}",
                    label,
                    table,
                    session.failure(e).getReason());
        }
    }
}
