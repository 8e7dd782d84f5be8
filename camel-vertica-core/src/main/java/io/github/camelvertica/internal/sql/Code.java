package io.github.camelvertica.internal.sql;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A statement's tokens of code by position, for finding one's way around them. Out of range is {@link Token#NONE}. */
final class Code {

    /** The tokens from one position up to, but without, another. */
    record Range(int from, int to) {
        int size() {
            return to - from;
        }
    }

    private final List<Token> tokens = new ArrayList<>();
    private final BitSet afterSpace = new BitSet();
    private final int[] opening;
    private final int[] closing;

    Code(SqlText sql) {
        for (Token token : sql.tokens()) {
            if (token.isCode()) {
                tokens.add(token);
            } else {
                afterSpace.set(tokens.size());
            }
        }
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

    int size() {
        return tokens.size();
    }

    Token at(int index) {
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
            text.append(i > range.from() && afterSpace.get(i) ? " " : "");
            text.append(at(i).type() == Token.Type.PLACEHOLDER ? "NULL" : at(i).text());
        }
        return text.toString();
    }
}
