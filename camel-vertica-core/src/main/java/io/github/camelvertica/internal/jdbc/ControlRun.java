package io.github.camelvertica.internal.jdbc;

import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.ErrorKind;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Tells a value that the database refuses from SQL that it refuses whatever the values, such as a division by a constant
 * zero. Both have the same SQLSTATE. The control is the statement with NULL for every value: if that fails in the same
 * words, no document is at fault. It runs once, when a value is first refused, and is rolled back.
 */
public final class ControlRun {
    private final String sql;
    private final boolean writes;

    /** The control's error; empty if it had none, and null until it has run. */
    private volatile @Nullable String error;

    /** @param query with its nulls */
    public ControlRun(String query) {
        this(query, false);
    }

    /** @param writes whether it is DML, which is only tried where it can be undone */
    public ControlRun(String sql, boolean writes) {
        this.sql = sql;
        this.writes = writes;
    }

    /** Gives the refusal back, or in its place one that blames the SQL. Without savepoints, it rolls the session back. */
    public StatementException confirm(StatementException refusal, Session session) throws SQLException {
        if (error == null && refusal.getKind() == ErrorKind.BAD_VALUE) {
            error = run(session);
        }
        return judge(refusal, session.dialect());
    }

    /** The same on a connection of its own. If the refusal has cost the caller's transaction, it stands. */
    public StatementException confirm(StatementException refusal, Database database) {
        if (error == null && refusal.getKind() == ErrorKind.BAD_VALUE && !database.isDoomed()) {
            error = database.run(Intent.TRANSACTION, this::run);
        }
        return error == null ? refusal : judge(refusal, database.dialect());
    }

    private StatementException judge(StatementException refusal, Dialect dialect) {
        return refusal.getKind() == ErrorKind.BAD_VALUE
                        && refusal.getCause() instanceof SQLException cause
                        && dialect.wordsOf(cause).equals(error)
                ? (StatementException) StatementException.of(ErrorKind.INVALID_SQL, cause, false)
                        .withDetail("It says the same with null for each value: " + error + ".")
                : refusal;
    }

    private String run(Session session) throws SQLException {
        if (writes && !session.transaction().canUndo()) {
            return "";
        }
        try {
            session.transaction().undoingAlways(() -> {
                try (Execution execution = writes
                        ? session.execute(session.sql().text(sql))
                        : session.query(session.sql().text(sql))) {
                    return execution.finish();
                }
            });
            return "";
        } catch (SQLException e) {
            if (session.dialect().classify(e).isTransient()) {
                throw e;
            }
            return session.dialect().wordsOf(e);
        }
    }
}
