package io.github.camelvertica.spi;

import io.github.camelvertica.internal.support.Causes;
import java.sql.SQLException;
import java.util.Objects;

/** What a database's error means, in the same words for every database. */
public enum ErrorKind {
    UNREACHABLE(
            Category.TRANSIENT,
            "No connection could be made",
            "Check the account's host and port, and that the database is up. Set retries to ride out an outage."),
    POOL_EXHAUSTED(
            Category.TRANSIENT,
            "Every connection of the pool stayed in use",
            "A StreamList holds one until it ends, and each step that it feeds needs another. Enlarge the pool."),
    CONNECTION_LOST(Category.TRANSIENT, "The connection was lost", "Send it again, or set retries."),
    CONFLICT(Category.TRANSIENT, "The statement conflicted with another transaction", "Send it again, or set retries."),
    STALE_STATEMENT(
            Category.TRANSIENT, "A table has changed since the driver prepared the statement", "Send it again."),
    OVERLOADED(Category.TRANSIENT, "The database is short of resources", "Send it again later, or set retries."),

    BAD_VALUE(Category.DOCUMENT, "The database refused a value", "Correct the document. The cause has the details."),
    NULL_REFUSED(
            Category.DOCUMENT,
            "A column that must have a value would be NULL",
            "Supply it. The cause names the column."),
    DUPLICATE_KEY(
            Category.DOCUMENT, "A row with the same key exists", "Remove the duplicate, or update the row instead."),
    MISSING_REFERENCE(
            Category.DOCUMENT,
            "The row would break a foreign key constraint",
            "Write the row that is referred to first, and delete it last."),
    CONSTRAINT(
            Category.DOCUMENT,
            "The row would break a constraint",
            "Correct the document. The cause names the constraint."),

    UNKNOWN_TABLE(Category.SQL, "A table or schema does not exist", "Check the name and the account's schema."),
    UNKNOWN_COLUMN(Category.SQL, "A column does not exist", "Check the name."),
    UNTYPED_PARAMETER(
            Category.SQL, "The database cannot tell a placeholder's type", "Say it, as in CAST($amount AS INTEGER)."),
    INVALID_SQL(Category.SQL, "The database refused the SQL", "Correct the statement."),

    NEEDS_AUTO_COMMIT(Category.SQL, "The statement cannot run in a transaction", "Set autoCommit=true."),
    UNREADABLE(
            Category.DOCUMENT,
            "The driver cannot read a value exactly",
            "Cast its column to VARCHAR in the query. The cause names the column."),
    DENIED(Category.SQL, "The account may not do this", "Grant it the privilege."),

    LOGIN(Category.OTHER, "The database refused the login", "Check the account's user, password and database."),
    UNTRUSTED(
            Category.OTHER,
            "No secure connection could be made",
            "Check the server's certificate, the trust store and the account's TLS mode."),
    TOO_LARGE(Category.OTHER, "The statement is too large for the database", "Send fewer or smaller values at once."),
    TIMED_OUT(
            Category.OTHER,
            "The statement passed queryTimeout or its transaction's timeout, and was cancelled",
            "Raise it, or make the statement faster."),
    STOPPED(Category.OTHER, "The route stopped before the work was done", "Send it again once the route runs."),
    CANCELLED(Category.OTHER, "The database cancelled the statement", "Check its time limits and its log."),
    OTHER(Category.OTHER, "The database reported an error", "See the cause.");

    private enum Category {
        TRANSIENT,
        DOCUMENT,
        SQL,
        OTHER
    }

    private final Category category;
    private final String reason;
    private final String resolution;

    ErrorKind(Category category, String reason, String resolution) {
        this.category = category;
        this.reason = reason;
        this.resolution = resolution;
    }

    /** By the classes of SQLSTATE that the standard defines, for what a dialect has no rule of its own. */
    public static ErrorKind ofStandardState(SQLException error) {
        if (error instanceof UnreadableValueException) {
            return UNREADABLE;
        }
        for (Throwable cause : Causes.of(error).toList()) {
            if (cause instanceof javax.net.ssl.SSLPeerUnverifiedException
                    || cause instanceof java.security.GeneralSecurityException) {
                // A Kerberos login fails with one of these too.
                return cause instanceof javax.security.auth.login.LoginException ? LOGIN : UNTRUSTED;
            }
        }
        String state = Objects.requireNonNullElse(error.getSQLState(), "");
        return switch (state.length() < 2 ? "" : state.substring(0, 2)) {
            case "08" -> CONNECTION_LOST;
            case "21", "22" -> BAD_VALUE;
            case "23" ->
                switch (state) {
                    case "23502" -> NULL_REFUSED;
                    case "23503" -> MISSING_REFERENCE;
                    case "23505" -> DUPLICATE_KEY;
                    default -> CONSTRAINT;
                };
            case "44" -> CONSTRAINT;
            case "28", "3D" -> LOGIN;
            case "3F" -> UNKNOWN_TABLE;
            case "40" -> CONFLICT;
            case "42" -> state.equals("42501") ? DENIED : state.equals("42703") ? UNKNOWN_COLUMN : INVALID_SQL;
            case "0A" -> INVALID_SQL;
            case "54" -> TOO_LARGE;
            default -> state.equals("57014") ? CANCELLED : state.equals("25001") ? NEEDS_AUTO_COMMIT : OTHER;
        };
    }

    /** Whether the same work may succeed if it is tried again. */
    public boolean isTransient() {
        return category == Category.TRANSIENT;
    }

    /** Whether the values are at fault, so that other documents may still succeed. */
    public boolean blamesDocument() {
        return category == Category.DOCUMENT;
    }

    /** Whether the SQL is at fault. The database's message is then about the SQL, and quotes no bound value. */
    public boolean blamesSql() {
        return category == Category.SQL;
    }

    public String reason() {
        return reason;
    }

    public String resolution() {
        return resolution;
    }
}
