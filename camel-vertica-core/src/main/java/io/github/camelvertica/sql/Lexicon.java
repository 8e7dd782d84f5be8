package io.github.camelvertica.sql;

import java.util.Set;

/** How one database reads SQL text and names. */
public record Lexicon(Set<Rule> rules) {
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
        /** An unquoted name means its lower case, and a quoted one is exact. Otherwise case is ignored. */
        LOWER_CASE_NAMES,
        /** {@code ?} is an operator, which the driver wants doubled. */
        QUESTION_MARK_OPERATOR,
        /** Semicolons between {@code BEGIN ATOMIC} and its {@code END} do not end the statement. */
        ATOMIC_BLOCKS,
        /** Nor do those between any {@code BEGIN} and its {@code END}. */
        COMPOUND_BLOCKS
    }

    public Lexicon {
        rules = Set.copyOf(rules);
    }

    public static Lexicon of(Rule... rules) {
        return new Lexicon(Set.of(rules));
    }

    public boolean has(Rule rule) {
        return rules.contains(rule);
    }

    /** The name exactly as given, quoted so that whatever it contains stays a name. */
    public String quote(String name) {
        String mark = has(Rule.BACKTICK_NAMES) ? "`" : "\"";
        return mark + name.replace(mark, mark + mark) + mark;
    }

    /** The name that the database means by this one when it is not quoted. */
    public String fold(String name) {
        if (!has(Rule.LOWER_CASE_NAMES)) {
            return name;
        }
        // PostgreSQL folds only ASCII letters.
        StringBuilder folded = new StringBuilder(name.length());
        name.chars().forEach(c -> folded.append((char) (c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c)));
        return folded.toString();
    }
}
