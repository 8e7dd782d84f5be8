package io.github.camelvertica.testkit.vertica;

import java.util.ArrayList;
import java.util.List;

/** A reading position in a run of tokens. */
final class Cursor {
    private final List<Token> tokens;
    private int position;

    Cursor(List<Token> tokens) {
        this.tokens = tokens;
    }

    /** The runs between commas. */
    static List<List<Token>> split(List<Token> tokens) {
        List<List<Token>> parts = new ArrayList<>();
        for (Cursor cursor = new Cursor(tokens); cursor.hasNext(); cursor.skip(",")) {
            parts.add(cursor.until(","));
        }
        return parts;
    }

    boolean hasNext() {
        return position < tokens.size();
    }

    Token peek() {
        return peek(0);
    }

    /** Looks ahead or, with a negative offset, behind. */
    Token peek(int offset) {
        int index = position + offset;
        return index >= 0 && index < tokens.size() ? tokens.get(index) : Token.NONE;
    }

    Token next() {
        if (!hasNext()) {
            throw SqlError.syntax("EOL");
        }
        return tokens.get(position++);
    }

    boolean at(String... sequence) {
        for (int i = 0; i < sequence.length; i++) {
            if (!peek(i).is(sequence[i])) {
                return false;
            }
        }
        return true;
    }

    /** Moves past the sequence if it comes next. */
    boolean skip(String... sequence) {
        boolean found = at(sequence);
        position += found ? sequence.length : 0;
        return found;
    }

    Token expect(String word) {
        if (!skip(word)) {
            throw SqlError.syntax(next().text());
        }
        return peek(-1);
    }

    /** Takes the tokens before the first of these, or all that are left. */
    List<Token> until(String... stops) {
        int start = position;
        while (hasNext() && !peek().is(stops)) {
            position++;
        }
        return tokens.subList(start, position);
    }

    List<Token> rest() {
        return until();
    }

    /** Takes a name with its qualifiers. */
    List<Token> qualifiedName() {
        int start = position;
        do {
            Token part = next();
            if (!part.isName()) {
                throw SqlError.syntax(part.text());
            }
        } while (skip("."));
        return tokens.subList(start, position);
    }
}
