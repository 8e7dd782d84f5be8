package io.github.camelvertica.load.internal;

import io.github.camelvertica.internal.jdbc.Execution;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.LoadSession;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.SqlAction;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.Tables;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A session as a load uses it. */
public record LoadConnection(Session session, String label) implements LoadSession {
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
            for (@Nullable Object[] row = execution.nextValues(); row != null; row = execution.nextValues()) {
                rows.add(row);
            }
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

    public void updateIfAny(Optional<String> sql) throws SQLException {
        if (sql.isPresent()) {
            update(sql.get());
        }
    }

    public Tables tables() {
        return dialect().tables();
    }

    public Loader loader() {
        return dialect().loader();
    }

    public Lexicon lexicon() {
        return dialect().lexicon();
    }

    public boolean commitsStaging() {
        return loader().quirks().contains(Loader.Quirk.LOCK_COMES_FIRST) && !isJoined();
    }

    /** Whether the transaction is the route's. */
    public boolean isJoined() {
        return session.transaction().isJoined();
    }

    /** Whether a rollback would undo this DDL. */
    public boolean canUndo(String ddl) {
        return session.transaction().isOpen() && !dialect().commits(SqlText.scan(ddl, lexicon()));
    }

    /** Runs DDL. Where that commits, the load has written nothing yet, and a retry may repeat it. */
    public void define(String ddl) throws SQLException {
        if (canUndo(ddl)) {
            session.transaction().undoingOnFailure(() -> update(ddl));
        } else if (isJoined()) {
            throw refusal(
                    "This load must create or alter a table, which on "
                            + dialect().name() + " would commit the route's transaction.",
                    "Move it out of transacted(), or append to a table that has every column.");
        } else {
            update(ddl);
        }
    }

    /** Adds the rows to the table, and makes sure that none was dropped without an error. */
    public void copy(String table, List<TableColumn> columns, Loader.Rows rows) throws SQLException {
        long[] sent = {0};
        Loader.Rows counted = sink -> rows.sendTo(row -> {
            sent[0]++;
            sink.accept(row);
        });
        long taken = loader().write(table, columns, counted, this);
        if (taken != sent[0]) {
            throw refusal(
                    "The database took " + taken + " of the " + sent[0] + " rows that were sent, so none is kept.",
                    "Look for a trigger or rule that drops rows.");
        }
    }
}
