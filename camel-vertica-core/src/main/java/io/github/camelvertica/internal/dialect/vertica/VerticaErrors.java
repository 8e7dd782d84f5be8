package io.github.camelvertica.internal.dialect.vertica;

import io.github.camelvertica.spi.ErrorKind;
import java.sql.SQLException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What Vertica's errors mean. The classes of the driver's exceptions are no guide: it calls a cancel transient. */
final class VerticaErrors {
    private static final int UNKNOWN_TYPE = 3376;
    private static final int POOL_REFUSED = 3587;
    private static final int TOO_MANY_SESSIONS = 4060;
    private static final int NULL_FOR_NOT_NULL = 11_520;
    private static final int IO_FAILED = 100_024;
    private static final int TLS_NOT_OFFERED = 100_063;
    private static final int CONNECTION_CLOSED = 100_161;

    /** Only the message tells a wrong host name, or a trust store that cannot be opened, from a lost connection. */
    private static final Pattern TLS_FAILURE = Pattern.compile("Hostname verification failed|when setting up TLS");

    /** A key's name follows the row's values, and a check's comes before them. */
    private static final Pattern CONSTRAINT = Pattern.compile(
            "(?s)[^']*(?:Check constraint '([^']+)'|Duplicate key values: .*'\\s*-- violates constraint '([^']+)')");

    private VerticaErrors() {}

    static Optional<String> brokenConstraint(SQLException error) {
        // Its detail lists further values.
        Matcher named = CONSTRAINT.matcher(String.valueOf(error.getMessage()).split("(?i)\\bDETAIL: ", 2)[0]);
        return named.lookingAt() ? Optional.of(named.group(named.group(1) != null ? 1 : 2)) : Optional.empty();
    }

    static ErrorKind classify(SQLException error) {
        // Codes only where the state is unknown, or is one that other errors share.
        return switch (error.getErrorCode()) {
            case TOO_MANY_SESSIONS -> ErrorKind.OVERLOADED;
            case NULL_FOR_NOT_NULL -> ErrorKind.NULL_REFUSED;
            case TLS_NOT_OFFERED -> ErrorKind.UNTRUSTED;
            case IO_FAILED ->
                TLS_FAILURE.matcher(String.valueOf(error.getMessage())).find() ? ErrorKind.UNTRUSTED : byState(error);
            case UNKNOWN_TYPE -> ErrorKind.UNTYPED_PARAMETER;
            // A plan that needs more than its whole resource pool is refused however long it waits.
            case POOL_REFUSED ->
                String.valueOf(error.getMessage()).contains("Request Too Large") ? ErrorKind.TOO_LARGE : byState(error);
            case CONNECTION_CLOSED -> ErrorKind.CONNECTION_LOST;
            // DDL, a load or a mergeout got in the way. Their states blame the values, the SQL or nothing.
            case 2088, 3000, 3004, 5563, 7219, 7220, 9056 -> ErrorKind.CONFLICT;
            // A node is stopping, or the cluster changed under the statement.
            case 2371, 4139, 4971, 8058 -> ErrorKind.CONNECTION_LOST;
            // The statement needs more than its cap on temporary space, however long it waits.
            case 3300, 6941 -> ErrorKind.OTHER;
            default -> byState(error);
        };
    }

    private static ErrorKind byState(SQLException error) {
        return switch (String.valueOf(error.getSQLState())) {
            // A row of a batch was rejected. The server gives no reason.
            case "01S01" -> ErrorKind.BAD_VALUE;
            case "22004" -> ErrorKind.NULL_REFUSED;
            case "25006" -> ErrorKind.DENIED;
            case "42V01" -> ErrorKind.UNKNOWN_TABLE;
            case "42V08", "42V18", "42725" -> ErrorKind.UNTYPED_PARAMETER;
            case "53000", "53300" -> ErrorKind.OVERLOADED;
            case "55V03" -> ErrorKind.CONFLICT;
            // The node is stopping or starting, or the cluster has changed. Only a new session helps.
            case "57V01", "57V02", "57V03", "57V04", "V1001", "V1002", "V1003" -> ErrorKind.CONNECTION_LOST;
            default -> ErrorKind.ofStandardState(error);
        };
    }
}
