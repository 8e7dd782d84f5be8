package io.github.camelvertica.testkit.vertica;

import java.io.IOException;

/** An error as Vertica reports it: a severity, an SQLSTATE and a vendor code, which is 0 where none is known; the driver shows that as 100081. */
final class SqlError extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final Severity severity;
    final String state;
    final int code;

    SqlError(Severity severity, String state, int code, String message) {
        super(message);
        this.severity = severity;
        this.state = state;
        this.code = code;
    }

    SqlError(String state, int code, String message) {
        this(Severity.ERROR, state, code, message);
    }

    static SqlError syntax(String near) {
        return new SqlError("42601", 4856, "Syntax error at or near \"" + near + "\"");
    }

    static SqlError cancelled() {
        return new SqlError("57014", 3322, "Execution canceled by operator");
    }

    /** For what Vertica may well accept, so that the gap is not mistaken for one of its rules. */
    static SqlError notEmulated(String what) {
        return new SqlError("0A000", 0, "The Vertica stand-in does not emulate " + what);
    }

    /** No Vertica server has confirmed these pairs, so code under test should not depend on an exact vendor code. */
    static SqlError fromPostgres(String state, String message) {
        return switch (state) {
            case "22001" -> new SqlError(state, 4800, message);
            case "22012" -> new SqlError(state, 3117, message);
            case "22P02" -> new SqlError("22V02", 3681, message);
            case "23502" -> new SqlError("22004", 2501, message);
            case "23505" -> new SqlError(state, 6745, message);
            case "21000" -> message.startsWith("MERGE") ? new SqlError("23505", 3147, message) : other(state, message);
            case "3F000" -> new SqlError(state, 4650, message);
            case "40P01" -> new SqlError(Severity.ROLLBACK, "40V01", 3010, message);
            case "42601" -> new SqlError(state, 4856, message);
            case "42703" -> new SqlError(state, 2624, message);
            case "42883" -> new SqlError(state, message.startsWith("function") ? 3457 : 0, message);
            case "42P01" -> new SqlError("42V01", 4566, message);
            case "42P06", "42P07" -> new SqlError("42710", 4213, message);
            case "42501" -> new SqlError(state, 4367, message);
            case "53000" -> new SqlError(state, 5065, message);
            case "54001" -> new SqlError(state, 4964, message);
            case "55P03" -> new SqlError("55V03", 5156, message);
            case "57014" -> message.contains("timeout") ? new SqlError(state, 3326, message) : cancelled();
            default -> other(state, message);
        };
    }

    /** Where PostgreSQL has a P in a state of its own, Vertica has a V. */
    private static SqlError other(String state, String message) {
        return new SqlError(state.replace('P', 'V'), 0, message);
    }

    SqlError withSeverity(Severity changed) {
        return new SqlError(changed, state, code, text());
    }

    String text() {
        return String.valueOf(getMessage());
    }

    void sendTo(Wire client) throws IOException {
        client.send(
                'E',
                new Fields()
                        .string("S" + severity)
                        .string("C" + state)
                        .string("V" + code)
                        .string("M" + text())
                        .int8(0));
    }
}
