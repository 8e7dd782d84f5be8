package io.github.camelvertica.internal.dialect.databricks;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.Token;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Spells SQL so that Databricks runs what was meant. Three things read the text before its parser does, and none of them
 * knows a string from code:
 *
 * <ul>
 *   <li>The driver deletes the word ESCAPE and two quote characters after it. One may be the quote that ends a string.
 *   <li>The driver looks for markers as if a backslash escaped nothing.
 *   <li>The server replaces <code>${name}</code>.
 * </ul>
 */
final class DatabricksText {

    private static final Pattern DELETED = Pattern.compile("(?i)(?<=\\s)ESCAPE\\s++['\"]{2}(?=[\\s;),]|$)");

    /** An escaped backslash is matched only so that a quote after it is not taken for an escaped one. */
    private static final Pattern MISREAD = Pattern.compile("(?i)\\\\[\\\\'\"]|\\$\\{|escape(?=\\s++['\"])");

    private DatabricksText() {}

    /** A string that means this text. Like any SQL, it must pass through {@link #verbatim}. */
    static String literal(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    /** @throws IllegalArgumentException if something would be altered that has no other spelling */
    static String verbatim(String sql) {
        if (!MISREAD.matcher(sql).find()) {
            return sql;
        }
        String spelled = SqlText.scan(sql, DatabricksDialect.LEXICON).tokens().stream()
                .map(DatabricksText::verbatim)
                .collect(joining());
        if (DELETED.matcher(spelled).find()) {
            throw new IllegalArgumentException("Databricks' driver would delete the word ESCAPE, and the two quotes"
                    + " after it, from the SQL. Leave them out, or put them in an ordinary string.");
        }
        return spelled;
    }

    private static String verbatim(Token token) {
        String text = token.text();
        if (token.type() == Token.Type.STRING && !Character.isLetter(text.charAt(0))) {
            return MISREAD.matcher(text).replaceAll(found -> Matcher.quoteReplacement(respelled(found.group())));
        } else if (token.isCode() && text.contains("${")) {
            throw new IllegalArgumentException("Databricks would replace the ${...} in a quoted name or raw string."
                    + " Rename it, or use an ordinary string.");
        }
        return text;
    }

    private static String respelled(String misread) {
        int last = misread.length() - 1;
        return switch (misread) {
            case "\\\\" -> misread;
            case "${" -> "$\\{";
            case "\\'", "\\\"" -> byCode(misread.charAt(last));
            default -> misread.substring(0, last) + byCode(misread.charAt(last));
        };
    }

    private static String byCode(char character) {
        return "\\u" + HexFormat.of().toHexDigits(character);
    }
}
