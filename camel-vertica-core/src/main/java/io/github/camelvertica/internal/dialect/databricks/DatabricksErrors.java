package io.github.camelvertica.internal.dialect.databricks;

import io.github.camelvertica.internal.support.Causes;
import io.github.camelvertica.spi.ErrorKind;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What Databricks' errors mean. For a failure of its own, the driver puts a word in the state's place. */
final class DatabricksErrors {
    private static final int SQL_STATE_LENGTH = 5;

    private static final int UNAVAILABLE = 503;
    private static final Set<Integer> LOGIN_REFUSED = Set.of(401, 403);
    private static final Set<Integer> REQUEST_REFUSED = Set.of(400, 413);

    /** Over Thrift, the driver keeps only the text of an HTTP status or a failed handshake. */
    private static final Pattern STATUS = Pattern.compile("^HTTP request failed by code: (\\d{3})\\b");

    private static final Pattern MISSING_FEATURE =
            Pattern.compile("DELTA_FEATURES_REQUIRE_MANUAL_ENABLEMENT|DELTA_INVALID_CHARACTERS_IN_COLUMN_NAME");
    private static final Pattern TLS_FAILURE = Pattern.compile("PKIX path|SSLPeerUnverifiedException");

    private static final Pattern CHECK =
            Pattern.compile("\\[DELTA_VIOLATE_CONSTRAINT_WITH_VALUES] CHECK constraint (\\w+) ");

    private DatabricksErrors() {}

    /** Only checks have a name and are enforced. */
    static Optional<String> brokenConstraint(SQLException error) {
        return CHECK.matcher(String.valueOf(error.getMessage()))
                .results()
                .findFirst()
                .map(found -> found.group(1));
    }

    static Optional<String> resolutionOf(SQLException error) {
        return says(error, MISSING_FEATURE)
                ? Optional.of("The table is not set up for such a column. Run ALTER TABLE ... SET TBLPROPERTIES with"
                        + " 'delta.feature.timestampNtz' = 'supported' for a timestamp without a zone, or"
                        + " 'delta.columnMapping.mode' = 'name' for a name with spaces or punctuation.")
                : Optional.empty();
    }

    static ErrorKind classify(SQLException error) {
        String state = String.valueOf(error.getSQLState());
        return switch (state) {
            case "CONNECTION_ERROR" -> ofLogin(error);
            case "AUTH_ERROR" -> ErrorKind.LOGIN;

            // The driver mostly reports 57KD0, the warehouse's time limit, by the word.
            case "HY008", "57KD0", "OPERATION_TIMEOUT_ERROR" -> ErrorKind.CANCELLED;
            // More or fewer values than columns, whatever the document.
            case "21S01" -> ErrorKind.INVALID_SQL;
            case "2D521" -> ErrorKind.CONFLICT;
            case "42P01" -> ErrorKind.UNKNOWN_TABLE;
            case "42704" ->
                String.valueOf(error.getMessage()).contains("SCHEMA_NOT_FOUND")
                        ? ErrorKind.UNKNOWN_TABLE
                        : ErrorKind.INVALID_SQL;

            // raise_error and assert_true.
            case "P0001" -> ErrorKind.CONSTRAINT;
            default -> state.length() == SQL_STATE_LENGTH ? ErrorKind.ofStandardState(error) : ofRequest(error);
        };
    }

    /** What a warehouse answers while it starts. */
    static boolean isUnavailable(SQLException error) {
        return statusOf(error) == UNAVAILABLE;
    }

    /** Every failure to connect has the same word, whether or not another try could help. */
    private static ErrorKind ofLogin(SQLException error) {
        if (ErrorKind.ofStandardState(error) == ErrorKind.UNTRUSTED || says(error, TLS_FAILURE)) {
            return ErrorKind.UNTRUSTED;
        }
        return LOGIN_REFUSED.contains(statusOf(error)) ? ErrorKind.LOGIN : ErrorKind.CONNECTION_LOST;
    }

    /** Without the warehouse's own answer a statement may have run. Even a 401 or 429 may have answered a poll for it. */
    private static ErrorKind ofRequest(SQLException error) {
        int status = statusOf(error);
        if (REQUEST_REFUSED.contains(status)) {
            return ErrorKind.OTHER;
        } else if (status > 0 || Causes.of(error).anyMatch(IOException.class::isInstance)) {
            return ErrorKind.CONNECTION_LOST;
        }
        // The nearest SQL exception may lie behind one of the transport's.

        return Causes.of(error)
                .skip(1)
                .filter(SQLException.class::isInstance)
                .findFirst()
                .map(cause -> classify((SQLException) cause))
                .orElseGet(() -> ErrorKind.ofStandardState(error));
    }

    /** The HTTP status behind the error, or 0. */
    private static int statusOf(SQLException error) {
        return Causes.of(error).mapToInt(DatabricksErrors::ownStatusOf).max().orElse(0);
    }

    private static int ownStatusOf(Throwable error) {
        Matcher status = STATUS.matcher(String.valueOf(error.getMessage()));
        return status.find() ? Integer.parseInt(status.group(1)) : RestClient.statusOf(error);
    }

    private static boolean says(SQLException error, Pattern words) {
        return Causes.of(error).map(Throwable::toString).anyMatch(words.asPredicate());
    }
}
