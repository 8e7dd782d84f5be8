package io.github.camelvertica.internal.sql;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The tokens of some SQL by position, without white space and comments. Out of range is {@link Token#NONE}. */
public final class Code {

    /** The tokens from one position up to, but without, another. */
    record Range(int from, int to) {
        int size() {
            return to - from;
        }
    }

    private final SqlText source;
    private final List<Token> tokens;

    /** For each token, its index in the source. */
    private final int[] places;

    private final int[] opening;
    private final int[] closing;

    public Code(SqlText sql) {
        source = sql;
        tokens = sql.code();
        places = IntStream.range(0, sql.tokens().size())
                .filter(i -> sql.tokens().get(i).isCode())
                .toArray();
        opening = new int[tokens.size()];
        closing = new int[tokens.size()];
        Arrays.fill(closing, tokens.size() - 1);
        int open = -1;
        for (int i = 0; i < tokens.size(); i++) {
            opening[i] = open;
            if (at(i).nesting() > 0 || (isKeyword(i, "CASE") && !at(i - 1).is("END"))) {
                open = i;
            } else if (open >= 0 && (at(open).is("CASE") ? isKeyword(i, "END") : at(i).nesting() < 0)) {
                closing[open] = i;
                open = opening[open];
            }
        }
    }

    public int size() {
        return tokens.size();
    }

    public List<Token> tokens() {
        return tokens;
    }

    public Token at(int index) {
        return index >= 0 && index < tokens.size() ? tokens.get(index) : Token.NONE;
    }

    /** Whether it is one of these words or symbols, and not a part of a qualified name. */
    boolean isKeyword(int index, String... keywords) {
        return at(index).isAny(keywords) && !at(index - 1).is(".");
    }

    /** The innermost bracket or CASE that the token stands in or closes; -1 if there is none. */
    int opening(int index) {
        return index >= 0 && index < opening.length ? opening[index] : -1;
    }

    /** The end of the bracket or CASE that opens here; the last token if it has none. */
    public int closing(int open) {
        return closing[open];
    }

    /** A bracket or CASE with its end and all between. */
    Range group(int open) {
        return new Range(open, closing[open] + 1);
    }

    /** What stands in a bracket or CASE; for -1, everything. */
    Range inside(int open) {
        return open < 0 ? new Range(0, size()) : new Range(open + 1, closing[open]);
    }

    /** The positions in the range that are not in a bracket or CASE which opens there. */
    IntStream outermost(Range range) {
        int open = opening(range.from());
        return IntStream.iterate(range.from(), i -> i < range.to(), i -> opening(i + 1) == i ? closing[i] + 1 : i + 1)
                .filter(i -> opening(i) == open);
    }

    /** The positions of these words or symbols outside every bracket and CASE. */
    public List<Integer> outermost(String... wanted) {
        return outermost(inside(-1)).filter(i -> at(i).isAny(wanted)).boxed().toList();
    }

    /** The first outermost position that passes the test, or else the range's end. */
    int find(Range range, IntPredicate test) {
        return outermost(range).filter(test).findFirst().orElse(range.to());
    }

    /** The parts between the outermost commas. */
    List<Range> items(Range range) {
        List<Range> items = new ArrayList<>();
        for (int from = range.from();
                from < range.to();
                from = items.get(items.size() - 1).to() + 1) {
            items.add(new Range(from, find(new Range(from, range.to()), i -> at(i).is(","))));
        }
        return items;
    }

    boolean has(Range range, Predicate<Token> test) {
        return tokens.subList(range.from(), range.to()).stream().anyMatch(test);
    }

    /** With NULL for each placeholder, and without comments. */
    String text(Range range) {
        StringBuilder text = new StringBuilder();
        for (int i = range.from(); i < range.to(); i++) {
            text.append(i > range.from() && places[i] > places[i - 1] + 1 ? " " : "");
            text.append(at(i).type() == Token.Type.PLACEHOLDER ? "NULL" : at(i).text());
        }
        return text.toString();
    }

    /** All the SQL, with more text just before the token at this position, or at the end. */
    String withInserted(int index, String text) {
        int length = source.tokens().size();
        int place = index < size() ? places[index] : length;
        return source.slice(0, place) + text + source.slice(place, length);
    }

    public Code slice(int from, int to) {
        return new Code(from < to ? source.slice(places[from], places[to - 1] + 1) : source.slice(0, 0));
    }

    /** The parts between the outermost separators. */
    public List<Code> split(String separator) {
        List<Code> parts = new ArrayList<>();
        int start = 0;
        for (int end : outermost(separator)) {
            parts.add(slice(start, end));
            start = end + 1;
        }
        parts.add(slice(start, size()));
        return parts;
    }

    /** The position after the dotted name that starts here; the same position if none does. */
    public int endOfName(int start) {
        int end = start;
        while (at(end).isName() && at(end + 1).is(".")) {
            end += 2;
        }
        return at(end).isName() ? end + 1 : start;
    }

    public Name name(int index) {
        return new Name(at(index).name(), at(index).type() == Token.Type.QUOTED_NAME);
    }

    /** The dotted name that starts here, which must be there. */
    public TableName table(int start) {
        return new TableName(IntStream.iterate(start, i -> i < endOfName(start), i -> i + 2)
                .mapToObj(this::name)
                .toList());
    }

    public int placeholders() {
        return (int) tokens.stream()
                .filter(token -> token.type() == Token.Type.PLACEHOLDER)
                .count();
    }

    public boolean isPlaceholder() {
        return size() == 1 && placeholders() == 1;
    }

    /** As it was written. A slice has no white space or comment at its ends. */
    SqlText sql() {
        return source;
    }

    @Override
    public String toString() {
        return source.toString();
    }
}
