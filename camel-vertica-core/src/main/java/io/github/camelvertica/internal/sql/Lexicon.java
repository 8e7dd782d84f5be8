package io.github.camelvertica.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelvertica.jdbc.StatementException;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How one database reads SQL text and names.
 *
 * @param folding gives the stored name that an unquoted one means; null if the database ignores case
 * @param cutsNamesAt the length in UTF-8 at which the database silently cuts a name, which may then be another's
 */
public record Lexicon(Set<Rule> rules, @Nullable UnaryOperator<String> folding, int cutsNamesAt) {
    /** A way in which a database departs from plain strings, double-quoted names and flat comments. */
    public enum Rule {
        /** A backslash escapes the next character in every string. */
        BACKSLASH_ESCAPES,
        /** It does so in {@code E'...'}. */
        ESCAPE_STRINGS,
        /** And in a plain string that continues one of those on a later line. */
        CONTINUED_ESCAPES,
        /** It does not in {@code r'...'}. */
        RAW_STRINGS,
        /** {@code $$...$$} and {@code $tag$...$tag$} are strings. */
        DOLLAR_QUOTES,
        NESTED_COMMENTS,
        /** A backslash before the line's end continues a {@code --} comment. */
        CONTINUED_COMMENTS,
        /** Names are quoted with backticks, and double quotes make a string. */
        BACKTICK_NAMES,

        /** {@code ?} is an operator, which the driver wants doubled. */
        QUESTION_MARK_OPERATOR,
        /** Semicolons between {@code BEGIN ATOMIC} and its {@code END} do not end the statement. */
        ATOMIC_BLOCKS,
        /** Nor do those between any {@code BEGIN} and its {@code END}. */
        COMPOUND_BLOCKS
    }

    private static final int MAX_BYTES_PER_CHAR = 3;

    public Lexicon {
        rules = Set.copyOf(rules);
    }

    public static Lexicon of(Rule... rules) {
        return new Lexicon(Set.of(rules), null, Integer.MAX_VALUE);
    }

    /** The same rules, for a database that folds unquoted names and takes quoted ones exactly. */
    public Lexicon folding(UnaryOperator<String> fold) {
        return new Lexicon(rules, fold, cutsNamesAt);
    }

    public Lexicon cuttingNamesAt(int bytes) {
        return new Lexicon(rules, folding, bytes);
    }

    /** @throws StatementException if the database would cut the name */
    void checkLength(String name) {
        if (name.length() > cutsNamesAt / MAX_BYTES_PER_CHAR && name.getBytes(UTF_8).length > cutsNamesAt) {
            throw new StatementException(
                    "The name " + name + " is too long. The database would cut it to " + cutsNamesAt
                            + " bytes, and might then take it for another.",
                    "Shorten it. If the database has cut it before, write what was left.");
        }
    }

    boolean has(Rule rule) {
        return rules.contains(rule);
    }

    /** The name exactly as given, quoted so that whatever it contains stays a name. */
    public String quote(String name) {
        String mark = has(Rule.BACKTICK_NAMES) ? "`" : "\"";
        return mark + name.replace(mark, mark + mark) + mark;
    }

    /** The name that the database means by this one when it is not quoted. */
    public String fold(String name) {
        return folding == null ? name : folding.apply(name);
    }

    /** Folds as PostgreSQL does, which leaves letters outside ASCII alone. */
    public static String lowerCaseAscii(String name) {
        StringBuilder folded = new StringBuilder(name.length());
        name.chars().forEach(c -> folded.append((char) (c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c)));
        return folded.toString();
    }
}
