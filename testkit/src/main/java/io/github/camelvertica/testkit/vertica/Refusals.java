package io.github.camelvertica.testkit.vertica;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Refuses SQL that PostgreSQL would run and Vertica would not. */
final class Refusals {
    /** Vertica caps recursion at 2,000, and lower when the stack runs out. These err on the strict side. */
    static final int MAX_EXPRESSION_DEPTH = 1000;

    static final int MAX_SET_OPERATIONS = 500;

    private static final List<String[]> MISSING_SYNTAX = Stream.of(
                    "FETCH FIRST",
                    "FETCH NEXT",
                    "IS DISTINCT FROM",
                    "IS NOT DISTINCT FROM",
                    "LATERAL",
                    "RETURNING",
                    "ON CONFLICT",
                    "DISTINCT ON",
                    "NOT MATCHED BY")
            .map(words -> words.split(" ", -1))
            .toList();

    /** Reserved by Vertica and not by PostgreSQL. As a name, each needs quotes. */
    private static final String[] RESERVED = {
        "BINARY",
        "CORRELATION",
        "ENCODED",
        "GROUPED",
        "KSAFE",
        "MATCH",
        "NEW",
        "NULLSEQUAL",
        "OFF",
        "OLD",
        "PINNED",
        "PROJECTION",
        "SCHEMA",
        "SEGMENTED",
        "TIMESERIES",
        "UNBOUNDED",
        "UNSEGMENTED",
        "WITHIN"
    };

    private Refusals() {}

    static void check(Command command) {
        if (command.kind() == Command.Kind.OTHER && !command.verb().equals("LOCK")) {
            throw SqlError.syntax(command.tokens().get(0).text());
        }
        check(command.tokens(), true);
        if (command.has("FROM") && command.has("GET_CURRENT_EPOCH")) {
            throw new SqlError("0A000", 0, "Meta-function (\"get_current_epoch\") cannot be used with FROM");
        }
        if (command.verb().equals("MERGE")) {
            checkAssignments(command.cursor());
            checkSource(command.cursor());
        }
    }

    static void checkExpressionDepth(long depth) {
        if (depth > MAX_EXPRESSION_DEPTH) {
            throw new SqlError("54001", 4964, "The query contains an expression that is too complex to analyze");
        }
    }

    private static void check(List<Token> tokens, boolean outermost) {
        checkExpressionDepth(count(tokens, "OR"));
        if (count(tokens, "UNION", "INTERSECT", "EXCEPT") > MAX_SET_OPERATIONS) {
            throw new SqlError("54001", 4963, "The query contains a SET operation tree that is too complex to analyze");
        }
        // The ORDER BY of a window may place its NULLs.
        boolean query = outermost || count(tokens, "SELECT") > 0;
        for (Cursor cursor = new Cursor(tokens); cursor.hasNext(); ) {
            if (MISSING_SYNTAX.stream().anyMatch(cursor::at)
                    || (query && (cursor.at("NULLS", "FIRST") || cursor.at("NULLS", "LAST")))
                    || (cursor.at("VALUES", "(") && cursor.peek(-1).is("", "ALL", "UNION"))
                    || comparesWithArray(cursor)
                    || isReservedName(cursor)) {
                throw SqlError.syntax(cursor.peek().text());
            }
            if (cursor.at("IN", "(") && count(cursor.peek(1).inside(), "SELECT") > 0 && count(tokens, "OR") > 0) {
                throw SqlError.notEmulated("IN with a subquery beside OR, which Vertica fails if it meets a NULL");
            }
            if (cursor.at("EXISTS", "(")) {
                checkCorrelation(new Cursor(cursor.peek(1).inside()));
            }
            Token token = cursor.next();
            if (token.kind() == Token.Kind.GROUP) {
                check(token.inside(), false);
            }
        }
    }

    /** Only an equality may name a table of the outer query. */
    private static void checkCorrelation(Cursor subquery) {
        List<String> own = subquery.until("WHERE").stream().map(Token::text).toList();
        while (subquery.skip("WHERE") || subquery.skip("AND")) {
            List<Token> condition = flat(subquery.until("AND")).toList();
            boolean correlated = IntStream.range(1, condition.size())
                    .anyMatch(i -> condition.get(i).is(".")
                            && !own.contains(condition.get(i - 1).text()));
            if (correlated && count(condition, "OR", "<", "<=", ">", ">=", "<>", "!=") > 0) {
                throw new SqlError("0A000", 0, "Non-equality correlated subquery expression is not supported");
            }
        }
    }

    private static Stream<Token> flat(List<Token> tokens) {
        return tokens.stream()
                .flatMap(token -> token.kind() == Token.Kind.GROUP ? flat(token.inside()) : Stream.of(token));
    }

    private static boolean isReservedName(Cursor cursor) {
        return cursor.peek().is(RESERVED)
                && !cursor.at("BINARY", "(")
                && cursor.peek(-1)
                        .is(
                                "", ",", "SELECT", "FROM", "JOIN", "INTO", "UPDATE", "TABLE", "EXISTS", "WHERE", "AND",
                                "OR", "BY", "SET", "COLUMN");
    }

    /** ANY and ALL take a subquery only. */
    private static boolean comparesWithArray(Cursor cursor) {
        return cursor.peek().is("ANY", "SOME", "ALL")
                && cursor.peek(-1).is("=", "<>", "!=", "<", "<=", ">", ">=")
                && count(cursor.peek(1).inside(), "SELECT") == 0;
    }

    /** A parameter alone in the source's select list has no type. */
    private static void checkSource(Cursor merge) {
        merge.until("USING");
        for (Cursor source = new Cursor(merge.peek(1).inside()); source.hasNext(); source.next()) {
            if (source.at("?")
                    && source.peek(-1).is("SELECT", ",")
                    && source.peek(1).is("AS", ",", "")) {
                throw new SqlError("XX000", 3376, "Failed to find conversion function from unknown");
            }
        }
    }

    private static void checkAssignments(Cursor merge) {
        merge.until("SET");
        if (merge.skip("SET")) {
            for (List<Token> assignment : Cursor.split(merge.rest())) {
                if (new Cursor(assignment).peek(1).is(".")) {
                    throw SqlError.syntax(".");
                }
            }
        }
    }

    private static long count(List<Token> tokens, String... keywords) {
        return tokens.stream().filter(token -> token.is(keywords)).count();
    }
}
