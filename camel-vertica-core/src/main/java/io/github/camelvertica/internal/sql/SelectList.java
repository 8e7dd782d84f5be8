package io.github.camelvertica.internal.sql;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** What stands between {@code SELECT} and {@code FROM} in a query. */
public final class SelectList {
    private final Code query;
    private final int end;
    private final List<Code> items;

    private SelectList(Code query, int start, int end) {
        this.query = query;
        this.end = end;
        items = query.slice(start, end).split(",");
    }

    /** Empty unless the query is a single {@code SELECT}. */
    public static Optional<SelectList> of(SqlText sql) {
        Code query = new Code(sql);
        int start = query.at(1).isAny("DISTINCT", "ALL") ? 2 : 1;
        int end = query.find(
                query.inside(-1),
                i -> query.isKeyword(i, "FROM") && !query.at(i - 1).is("DISTINCT"));
        return query.at(0).is("SELECT")
                        && start < end
                        && query.outermost("UNION", "INTERSECT", "EXCEPT", "MINUS")
                                .isEmpty()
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
        Lexicon lexicon = query.sql().lexicon();
        return SqlText.scan(lexicon.quote(labels.get(column)), lexicon);
    }

    /** The query with more items at the end of the list. */
    public String with(List<String> more) {
        return query.withInserted(end, ", " + String.join(", ", more) + " ");
    }

    private static boolean isStar(Code item) {
        return item.at(item.size() - 1).is("*");
    }

    private static SqlText withoutAlias(Code item, String label) {
        int last = item.size() - 1;
        boolean aliased = last > 0
                && item.at(last).name().equalsIgnoreCase(label)
                && !item.at(last - 1).isAny(".", "::");
        return (aliased ? item.slice(0, item.at(last - 1).is("AS") ? last - 1 : last) : item).sql();
    }
}
