package io.github.camelvertica.internal.dialect.databricks;

import io.github.camelvertica.spi.ErrorKind;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What Databricks' errors mean. For a failure of its own, the driver puts a word in the state's place. */
final class DatabricksErrors {
    private static final int SQL_STATE_LENGTH = 5;

    /** The driver keeps only the text of an HTTP status or a failed handshake. */
    private static final Pattern REFUSED = Pattern.compile("(failed by code: |\\(HTTP )40[13]\\b");

    private static final Pattern TLS_FAILURE = Pattern.compile("PKIX path|SSLPeerUnverifiedException");

    private DatabricksErrors() {}

    static ErrorKind classify(SQLException error) {
        String state = String.valueOf(error.getSQLState());
        return switch (state) {
            case "CONNECTION_ERROR" -> ofLogin(error);
            case "AUTH_ERROR" -> ErrorKind.LOGIN;
            // Among much else, these are what a request that got no answer ends in.
            case "INVALID_STATE", "SDK_CLIENT_ERROR" ->
                chainOf(error).anyMatch(IOException.class::isInstance) ? ErrorKind.CONNECTION_LOST : byCause(error);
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
            default -> state.length() == SQL_STATE_LENGTH ? ErrorKind.ofStandardState(error) : byCause(error);
        };
    }

    /** Every failure to connect has the same word, whether or not another try could help. */
    private static ErrorKind ofLogin(SQLException error) {
        if (ErrorKind.ofStandardState(error) == ErrorKind.UNTRUSTED || says(error, TLS_FAILURE)) {
            return ErrorKind.UNTRUSTED;
        }
        return says(error, REFUSED) ? ErrorKind.LOGIN : ErrorKind.CONNECTION_LOST;
    }

    /** The nearest SQL exception may lie behind one of the transport's. */
    private static ErrorKind byCause(SQLException error) {
        return chainOf(error)
                .skip(1)
                .filter(SQLException.class::isInstance)
                .findFirst()
                .map(cause -> classify((SQLException) cause))
                .orElseGet(() -> ErrorKind.ofStandardState(error));
    }

    private static boolean says(SQLException error, Pattern words) {
        return chainOf(error).map(Throwable::toString).anyMatch(words.asPredicate());
    }

    private static Stream<Throwable> chainOf(Throwable error) {
        return Stream.iterate(error, Objects::nonNull, Throwable::getCause);
    }
}
