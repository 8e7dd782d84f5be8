package io.github.camelvertica.testkit.vertica;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A query's ORDER BY on Vertica takes NULL as the lowest integer, decimal, date, time or interval. For other types, and
 * in every window, NULL is highest, as it always is on PostgreSQL.
 */
final class NullOrder {
    /** No type has this operator, so PostgreSQL's complaint names the type of what is sorted by it. */
    private static final Token PROBE = Token.translated("USING <#<");

    private static final Pattern LOW_TYPE =
            Pattern.compile("operator does not exist: (smallint|integer|bigint|numeric|date|time[a-z ]*|interval) <#<");

    /** Prepares SQL, without running it. */
    interface Parser {
        void parse(String sql) throws IOException;
    }

    private NullOrder() {}

    /** The statement with NULLS FIRST or NULLS LAST wherever PostgreSQL would otherwise differ. */
    static List<Token> place(List<Token> tokens, Parser parser) throws IOException {
        // Each sort key's direction is a token of its own, which is told from its equals by identity.
        List<Token> directions = new ArrayList<>();
        List<Token> marked = mark(tokens, true, directions);
        List<Token> placed = marked;
        for (Token direction : directions) {
            if (nullIsLowest(Expressions.render(replace(marked, direction, PROBE)), parser)) {
                String order = direction.text().equals("DESC") ? "DESC NULLS LAST" : "ASC NULLS FIRST";
                placed = replace(placed, direction, Token.translated(order));
            }
        }
        return placed;
    }

    private static List<Token> mark(List<Token> tokens, boolean query, List<Token> directions) {
        List<Token> out = new ArrayList<>();
        Cursor in = new Cursor(tokens);
        out.addAll(markInside(query ? in.until("ORDER") : in.rest(), directions));
        if (in.skip("ORDER", "BY")) {
            out.add(Token.translated("ORDER BY"));
            for (List<Token> key : Cursor.split(in.until("LIMIT", "OFFSET", "FOR"))) {
                Cursor parts = new Cursor(key);
                out.addAll(markInside(parts.until("ASC", "DESC"), directions));
                Token direction =
                        Token.translated(parts.hasNext() ? parts.next().upper() : "ASC");
                directions.add(direction);
                out.add(direction);
                out.addAll(parts.rest());
                out.add(Token.translated(","));
            }
            out.remove(out.size() - 1);
        }
        out.addAll(in.rest());
        return out;
    }

    private static List<Token> markInside(List<Token> tokens, List<Token> directions) {
        List<Token> out = new ArrayList<>();
        for (Token token : tokens) {
            boolean query = token.inside().stream().anyMatch(part -> part.is("SELECT"));
            out.add(token.inside().isEmpty() ? token : token.with(mark(token.inside(), query, directions)));
        }
        return out;
    }

    @SuppressWarnings("ReferenceEquality")
    private static List<Token> replace(List<Token> tokens, Token found, Token replacement) {
        return tokens.stream()
                .map(token -> token == found
                        ? replacement
                        : token.inside().isEmpty() ? token : token.with(replace(token.inside(), found, replacement)))
                .toList();
    }

    /** Any other error is the statement's own, and is reported when that is prepared. */
    private static boolean nullIsLowest(String probe, Parser parser) throws IOException {
        try {
            parser.parse(probe);
            return false;
        } catch (SqlError e) {
            return LOW_TYPE.matcher(e.text()).find();
        }
    }
}
