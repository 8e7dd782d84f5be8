package io.github.camelvertica.execute.internal.script;

import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.Token;
import io.github.camelvertica.internal.uri.SqlSource;
import java.util.ArrayList;
import java.util.List;

/** What a script for PostgreSQL's {@code psql}, as {@code pg_dump} writes one, has besides SQL. */
final class PsqlScripts {

    private PsqlScripts() {}

    /**
     * Scans a script, without the lines that only guard {@code psql} against a dump.
     *
     * @throws IllegalArgumentException if it has other commands for {@code psql}
     */
    static SqlText scan(SqlSource source, Lexicon lexicon) {
        SqlText text = source.scan(lexicon);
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

    private static void refuseUnlessGuard(Token command) {
        if (!command.isAny("restrict", "unrestrict")) {
            throw new IllegalArgumentException(
                    "sql has \\" + command.text()
                            + ", which is a command for psql and not SQL. Remove that line; pg_dump leaves \\connect out without --create.");
        }
    }
}
