package io.github.camelvertica.execute.internal.script;

import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.uri.SqlSource;
import io.github.camelvertica.spi.Dialect;
import java.util.List;
import java.util.regex.Pattern;

/** Refuses what a script for a command-line client, such as a dump, has besides SQL. No driver could send it. */
final class ClientScripts {
    private static final Pattern COPY_FROM_STDIN = Pattern.compile("(?im)^\\h*COPY\\s[^;\\n]*\\sFROM\\s+STDIN\\b");

    private ClientScripts() {}

    /** @throws IllegalArgumentException if the script is malformed, or has rows or commands for a client */
    static List<SqlText> statementsOf(SqlSource source, Dialect dialect) {
        SqlText script;
        try {
            script = dialect.sqlOfScript(source.scan(dialect.lexicon()));
        } catch (IllegalArgumentException e) {
            // A dump's rows are not SQL, and a quote in one need not be closed.
            throw COPY_FROM_STDIN.matcher(source.sql()).find() ? rowsInSql() : e;
        }
        List<SqlText> statements = script.statements();
        if (statements.stream().anyMatch(ClientScripts::copiesFromStdin)) {
            throw rowsInSql();
        }
        int command = script.firstIndex(script::startsClientCommand);
        if (command >= 0) {
            throw new IllegalArgumentException(
                    "sql has \\" + script.after(command).text()
                            + ", which is a command for psql or the like, and not SQL. Remove that line; pg_dump leaves \\connect out without --create.");
        }
        return statements;
    }

    private static boolean copiesFromStdin(SqlText statement) {
        return statement.first().is("COPY")
                && statement.firstIndex(i -> statement.tokens().get(i).is("STDIN")
                                && statement.before(i).isAny("FROM", "LOCAL"))
                        >= 0;
    }

    private static IllegalArgumentException rowsInSql() {
        return new IllegalArgumentException(
                "sql has a COPY FROM stdin, whose rows a script cannot send. Load the rows with vertica-load, and dump with --schema-only; or dump with --inserts.");
    }
}
