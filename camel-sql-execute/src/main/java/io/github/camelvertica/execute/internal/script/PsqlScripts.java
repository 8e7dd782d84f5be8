package io.github.camelvertica.execute.internal.script;

import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.Token;
import io.github.camelvertica.internal.uri.SqlSource;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** What a script for PostgreSQL's {@code psql}, as {@code pg_dump} writes one, has besides SQL. */
final class PsqlScripts {
    private static final Pattern COPY_FROM_STDIN = Pattern.compile("(?im)^\\h*COPY\\s[^;\\n]*\\sFROM\\s+STDIN\\b");

    private PsqlScripts() {}

    /**
     * Scans a script, without the lines that only guard {@code psql} against a dump.
     *
     * @throws IllegalArgumentException if it has other commands, or rows, for {@code psql}
     */
    static SqlText scan(SqlSource source, Lexicon lexicon) {
        SqlText text;
        try {
            text = source.scan(lexicon);
        } catch (IllegalArgumentException e) {
            // The rows are not SQL, and a quote in one need not be closed.
            throw COPY_FROM_STDIN.matcher(source.sql()).find() ? rowsInScript() : e;
        }
        if (text.statements().stream().map(Words::new).anyMatch(PsqlScripts::readsStdin)) {
            throw rowsInScript();
        }
        List<Token> sql = new ArrayList<>();
        boolean lineStarts = true;
        boolean skipping = false;
        for (int i = 0; i < text.tokens().size(); i++) {
            Token token = text.tokens().get(i);
            if (lineStarts && token.is("\\") && text.after(i).type() == Token.Type.WORD) {
                refuseUnlessGuard(text.after(i));
                skipping = true;
            }
            lineStarts = token.type() == Token.Type.SPACE && token.text().contains("\n");
            skipping &= !lineStarts;
            if (!skipping) {
                sql.add(token);
            }
        }
        return new SqlText(sql, lexicon);
    }

    private static boolean readsStdin(Words words) {
        return words.at(0).is("COPY")
                && words.outermost("STDIN").stream()
                        .anyMatch(i -> words.at(i - 1).isAny("FROM", "LOCAL"));
    }

    private static void refuseUnlessGuard(Token command) {
        if (!command.isAny("restrict", "unrestrict")) {
            throw new IllegalArgumentException(
                    "sql has \\" + command.text()
                            + ", which is a command for psql and not SQL. Remove that line; pg_dump leaves \\connect out without --create.");
        }
    }

    private static IllegalArgumentException rowsInScript() {
        return new IllegalArgumentException(
                "sql has a COPY FROM stdin, whose rows a script cannot send. Load the rows with vertica-load, and dump with --schema-only; or dump with --inserts.");
    }
}
