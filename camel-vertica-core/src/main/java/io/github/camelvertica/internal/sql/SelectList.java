package io.github.camelvertica.internal.sql;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** What stands between {@code SELECT} and {@code FROM} in a query. */
public final class SelectList {
    private final SqlText query;
    private final int end;
    private final List<SqlText> items;

    private SelectList(SqlText query, int start, int end) {
        this.query = query;
        this.end = end;
        items = query.slice(start, end).items();
    }

    /** Empty unless the query is a single {@code SELECT}. */
    public static Optional<SelectList> of(SqlText query) {
        List<Token> tokens = query.tokens();
        int start = 0;
        int end = tokens.size();
        int depth = 0;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            depth += token.nesting();
            if (depth > 0) {
                continue;
            }
            if (token.isAny("UNION", "INTERSECT", "EXCEPT", "MINUS")) {
                return Optional.empty();
            } else if (token.is("SELECT")
                    || (token.isAny("DISTINCT", "ALL") && query.before(i).is("SELECT"))) {
                start = i + 1;
            } else if (token.is("FROM")) {
                end = Math.min(end, i);
            }
        }
        return query.first().is("SELECT") && start < end
                ? Optional.of(new SelectList(query, start, end))
                : Optional.empty();
    }

    /**
     * The expression that gives a column of the result, without its alias.
     *
     * @param labels of all the result's columns
     */
    public SqlText expression(int column, List<String> labels) {
        int[] stars = IntStream.range(0, items.size())
                .filter(i -> isStar(items.get(i)))
                .toArray();
        int fromTheRight = items.size() - (labels.size() - column);
        if (stars.length == 0 || column < stars[0]) {
            return withoutAlias(items.get(column), labels.get(column));
        } else if (fromTheRight > stars[stars.length - 1]) {
            return withoutAlias(items.get(fromTheRight), labels.get(column));
        }
        return SqlText.scan(query.lexicon().quote(labels.get(column)), query.lexicon());
    }

    /** The query with more items at the end of the list. */
    public String with(List<String> more) {
        return query.slice(0, end) + ", " + String.join(", ", more) + " "
                + query.slice(end, query.tokens().size());
    }

    private static boolean isStar(SqlText item) {
        return item.before(item.tokens().size()).is("*");
    }

    private static SqlText withoutAlias(SqlText item, String label) {
        int last = lastCode(item, item.tokens().size());
        int previous = lastCode(item, last);
        boolean aliased = previous >= 0
                && item.tokens().get(last).name().equalsIgnoreCase(label)
                && !item.tokens().get(previous).isAny(".", "::");
        int end = !aliased ? last : item.tokens().get(previous).is("AS") ? lastCode(item, previous) : previous;
        // Not the comments before it, which may hold the statement's hints.
        return item.slice(item.tokens().indexOf(item.first()), end + 1);
    }

    private static int lastCode(SqlText item, int before) {
        int at = before - 1;
        while (at >= 0 && !item.tokens().get(at).isCode()) {
            at--;
        }
        return at;
    }
}
