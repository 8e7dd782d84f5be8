package io.github.camelvertica.internal.sql;

/**
 * A query that is only described, to learn a type.
 *
 * @param before the query up to its select list
 * @param after the rest
 * @param column the position, from 0, of the type among the columns that the expression gives
 */
public record Probe(String before, String expression, String after, int column) {

    public String query() {
        return before + expression + after;
    }

    /** Whether it is one value of each row, and so can stand in one select list with others that are. */
    public boolean isPlain() {
        return !expression.contains("(") && !expression.contains("*");
    }
}
