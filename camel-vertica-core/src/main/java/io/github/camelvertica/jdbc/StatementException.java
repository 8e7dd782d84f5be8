package io.github.camelvertica.jdbc;

import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.support.Causes;
import io.github.camelvertica.spi.ErrorKind;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The database refused a statement, or could not be reached. The driver's exception is the cause. */
public class StatementException extends StepException {
    private static final long serialVersionUID = 1L;

    private final ErrorKind kind;
    private final @Nullable String sqlState;
    private @Nullable String constraint;

    public StatementException(String reason, String resolution) {
        this(ErrorKind.OTHER, reason, resolution, null);
    }

    StatementException(ErrorKind kind, String reason, String resolution, @Nullable SQLException cause) {
        super(reason, resolution, cause, true);
        this.kind = kind;
        this.sqlState = cause == null ? null : cause.getSQLState();
    }

    /** @param quoteDatabase whether the driver's message is known to hold no document's values */
    public static StatementException of(ErrorKind kind, @Nullable SQLException cause, boolean quoteDatabase) {
        StringBuilder reason = new StringBuilder(kind.reason());
        if (cause != null && cause.getSQLState() != null) {
            reason.append(" (SQLSTATE ").append(cause.getSQLState()).append(')');
        }
        if (cause != null && quoteDatabase) {

            reason.append(": ").append(Causes.firstLineOf(cause).strip().replaceFirst("[.!?]$", ""));
        }
        return new StatementException(kind, reason + ".", kind.resolution(), cause);
    }

    /** The same, for a row that would break a constraint whose name may be known. */
    public static StatementException of(
            ErrorKind kind, SQLException cause, boolean quoteDatabase, @Nullable String constraint) {
        StatementException refusal = of(kind, cause, quoteDatabase);
        refusal.constraint = constraint;
        return refusal;
    }

    /** A copy with the database's own advice in place of the usual one. */
    public StatementException withResolution(String advice) {
        StatementException copy = new StatementException(kind, getReason(), advice, (SQLException) getCause());
        copy.constraint = constraint;
        return copy;
    }

    /** For work that lost a race with another writer, and may be repeated. */
    public static StatementException conflict(String reason, String resolution) {
        return new StatementException(ErrorKind.CONFLICT, reason, resolution, null);
    }

    /** For work that its route's stop has cut short. */
    public static StatementException stopped() {
        return of(ErrorKind.STOPPED, null, false);
    }

    /** Null if the driver gave none, as DuckDB's does not. */
    public @Nullable String getSqlState() {
        return sqlState;
    }

    /** The constraint that a row would break; null if there is none, or the database does not say which. */
    public @Nullable String getConstraint() {
        return constraint;
    }

    /** Whether the same work may succeed if it is tried again. */
    public boolean isTransient() {
        return kind.isTransient();
    }

    public ErrorKind getKind() {
        return kind;
    }
}
