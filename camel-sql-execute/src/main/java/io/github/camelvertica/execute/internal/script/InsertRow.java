package io.github.camelvertica.execute.internal.script;

import io.github.camelvertica.internal.sql.SqlTemplate;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.Token;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An {@code INSERT ... VALUES (...)} whose row can be repeated, which is much faster than a JDBC batch and needs no
 * option of the driver.
 *
 * @param into all before {@code VALUES}
 * @param values what is between the row's parentheses
 * @param selectable whether those would mean the same in a select list, with a column for each placeholder
 */
public record InsertRow(String into, SqlTemplate values, boolean selectable) {
    /** Any other function might read the table, and would not see the earlier rows of its statement. */
    private static final String[] HARMLESS = {
        "CAST",
        "COALESCE",
        "NULLIF",
        "LOWER",
        "UPPER",
        "TRIM",
        "NOW",
        "NEXTVAL",
        "CHAR",
        "VARCHAR",
        "NUMERIC",
        "DECIMAL"
    };

    /** Null if the statement is anything else, or has anything after its row. */
    static @Nullable InsertRow of(SqlText statement) {
        List<Token> tokens = statement.tokens();
        int open = IntStream.range(0, tokens.size())
                .filter(i -> tokens.get(i).is("(") && statement.before(i).is("VALUES"))
                .findFirst()
                .orElse(-1);
        int close = open < 0 ? -1 : statement.closing(open);
        if (close < 0 || !statement.after(close).equals(Token.NONE)) {
            return null;
        }
        SqlText head = statement.slice(0, open);
        SqlText row = statement.slice(open, close + 1);
        boolean plain = head.first().is("INSERT")
                && head.code().get(1).is("INTO")
                && !head.has(Token.Type.PLACEHOLDER)
                && !statement.mentions("SELECT", "FROM", "WITH", "REPLACE")
                && IntStream.range(0, row.tokens().size())
                        .noneMatch(i -> row.tokens().get(i).is("(")
                                && row.before(i).isName()
                                && !row.before(i).isAny(HARMLESS));
        if (!plain) {
            return null;
        }
        SqlText into = head.slice(0, head.tokens().lastIndexOf(statement.before(open)));
        return new InsertRow(into.toString(), new SqlTemplate(statement.slice(open + 1, close)), isSelectable(row));
    }

    private static boolean isSelectable(SqlText row) {
        // A select list may be computed column by column, and so deal a sequence's numbers out otherwise.
        return !row.mentions("DEFAULT", "IS", "IN")
                && row.tokens().stream().filter(token -> token.is("NEXTVAL")).count() < 2;
    }
}
