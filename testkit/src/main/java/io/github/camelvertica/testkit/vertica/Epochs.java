package io.github.camelvertica.testkit.vertica;

import java.util.ArrayList;
import java.util.List;

/**
 * The pseudo-column {@code epoch}. It is looked up by PostgreSQL's {@code xmin}, which likewise changes with an update,
 * is left out of {@code SELECT *} and is missing from views. Unlike Vertica's, it cannot be named outside the subquery
 * that reads its table, unless that gives it another name.
 */
final class Epochs {
    private static final Token FUNCTION = Token.translated("stand_in.epoch");
    private static final Token WRITER = Token.translated("xmin");

    private Epochs() {}

    static List<Token> translate(List<Token> tokens) {
        List<Token> out = new ArrayList<>();
        for (Cursor in = new Cursor(tokens); in.hasNext(); ) {
            Token before = in.peek(-1);
            Token token = in.next();
            if (token.isName() && token.name().equalsIgnoreCase("epoch") && !before.is("AS")) {
                List<Token> argument = takeQualifier(out);
                argument.add(WRITER);
                out.addAll(List.of(FUNCTION, new Token(Token.Kind.GROUP, "(", argument)));
            } else {
                // The EPOCH in EXTRACT(EPOCH FROM x) is a unit.
                out.add(before.is("EXTRACT") ? token : token.with(translate(token.inside())));
            }
        }
        return out;
    }

    private static List<Token> takeQualifier(List<Token> tokens) {
        int start = tokens.size();
        while (start > 1 && tokens.get(start - 1).is(".")) {
            start -= 2;
        }
        List<Token> tail = tokens.subList(start, tokens.size());
        List<Token> qualifier = new ArrayList<>(tail);
        tail.clear();
        return qualifier;
    }
}
