package io.github.camelvertica.internal.dialect.vertica;

import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.Token;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code LABEL} hint, by which an administrator finds a step's statements in {@code query_profiles}. */
final class QueryLabel {
    private static final int MAX_BYTES = 128;
    private static final String[] VERBS = {"SELECT", "INSERT", "UPDATE", "DELETE", "MERGE", "COPY"};
    private static final Pattern LEADING_VERB =
            Pattern.compile("[\\s(]*+(?:" + String.join("|", VERBS) + ")\\b", Pattern.CASE_INSENSITIVE);
    private static final Pattern LATER_VERB = Pattern.compile("\\s*+(?:--|/\\*|WITH\\b)", Pattern.CASE_INSENSITIVE);
    private static final Pattern HINT = Pattern.compile("\\s*+/\\*\\s*+\\+");

    /** What could end the comment or open another in it, and what a server's settings could make an escape. */
    private static final Pattern UNSAFE = Pattern.compile("(?<=\\*)(?=/)|(?<=/)(?=\\*)|[\\\\\\p{Cc}\\p{Cs}]");

    private QueryLabel() {}

    /** Leaves alone a statement that takes no label, and one that has hints of its own. */
    static String add(String sql, String label) {
        int at = endOfVerb(sql);
        if (at < 0
                || label.isBlank()
                || HINT.matcher(sql).region(at, sql.length()).lookingAt()) {
            return sql;
        }
        String text = cut(UNSAFE.matcher(label).replaceAll(" "));
        return sql.substring(0, at) + " /*+LABEL(" + VerticaText.quoted(text) + ")*/" + sql.substring(at);
    }

    private static int endOfVerb(String sql) {
        Matcher leading = LEADING_VERB.matcher(sql);
        if (leading.lookingAt()) {
            return leading.end();
        }
        return LATER_VERB.matcher(sql).lookingAt() ? endOfVerb(SqlText.scan(sql, VerticaDialect.LEXICON)) : -1;
    }

    private static int endOfVerb(SqlText statement) {
        if (!statement.first().is("WITH") && !statement.first().isAny(VERBS)) {
            return -1;
        }
        List<Token> tokens = statement.tokens();
        int end = 0;
        int depth = 0;
        for (Token token : tokens) {
            end += token.text().length();
            depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
            if (depth == 0 && token.isAny(VERBS)) {
                return end;
            }
        }
        return -1;
    }

    /** The encoder stops before the first character that does not fit whole. */
    private static String cut(String label) {
        CharBuffer characters = CharBuffer.wrap(label);
        StandardCharsets.UTF_8.newEncoder().encode(characters, ByteBuffer.allocate(MAX_BYTES), true);
        return label.substring(0, characters.position());
    }
}
