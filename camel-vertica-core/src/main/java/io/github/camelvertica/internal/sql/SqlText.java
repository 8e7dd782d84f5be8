package io.github.camelvertica.internal.sql;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Scanned SQL: a script, a statement or a part of one. */
public record SqlText(List<Token> tokens, Lexicon lexicon) {
    /** @throws IllegalArgumentException if a string, name or comment is not closed */
    public static SqlText scan(String sql, Lexicon lexicon) {
        return new SqlText(List.copyOf(SqlScanner.scan(sql, lexicon)), lexicon);
    }

    /**
     * Scans a part that will be set inside a statement of ours, such as a condition.
     *
     * @throws IllegalArgumentException if it could reach outside its place there
     */
    public static SqlText clause(String option, String sql, Lexicon lexicon) {
        SqlText text = scan(sql, lexicon);
        int depth = 0;
        for (Token token : text.tokens) {
            depth += token.nesting();
            if (token.is(";")) {
                throw new IllegalArgumentException(option + " is part of one statement. Remove the ';' from it.");
            } else if (depth < 0) {
                break;
            }
        }
        if (depth != 0) {
            throw new IllegalArgumentException("The brackets in " + option + " do not match.");
        }
        // What we append must not become part of a last line's comment.
        return text.has(Token.Type.LINE_COMMENT) ? scan(sql + " \n", lexicon) : text;
    }

    /** The tokens without white space and comments. */
    public List<Token> code() {
        return tokens.stream().filter(Token::isCode).toList();
    }

    /** The first token of code. */
    public Token first() {
        return tokens.stream().filter(Token::isCode).findFirst().orElse(Token.NONE);
    }

    public boolean has(Token.Type type) {
        return tokens.stream().anyMatch(token -> token.type() == type);
    }

    /** Whether any of these keywords or symbols is in the code. */
    public boolean mentions(String... keywordsOrSymbols) {
        return tokens.stream().anyMatch(token -> token.isAny(keywordsOrSymbols));
    }

    /** Every word and quoted name, in lower case. Tables are among them. */
    public Set<String> names() {
        return tokens.stream()
                .filter(Token::isName)
                .map(token -> token.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** The statements of a script, without their semicolons. Those with no code are left out. */
    public List<SqlText> statements() {
        return StatementSplitter.split(this);
    }

    /** The items of a list: the parts between the commas that are outside all brackets. */
    public List<SqlText> items() {
        List<SqlText> items = new ArrayList<>();
        int start = 0;
        int depth = 0;
        for (int i = 0; i < tokens.size(); i++) {
            depth += tokens.get(i).nesting();
            if (depth == 0 && tokens.get(i).is(",")) {
                items.add(slice(start, i));
                start = i + 1;
            }
        }
        items.add(slice(start, tokens.size()));
        return items;
    }

    /** The first index of a token that passes the test, or -1. */
    public int firstIndex(IntPredicate test) {
        return IntStream.range(0, tokens.size()).filter(test).findFirst().orElse(-1);
    }

    /** The index of the bracket that closes the one at this index, or -1. */
    public int closing(int opening) {
        int depth = 0;
        for (int i = opening; i < tokens.size(); i++) {
            depth += tokens.get(i).nesting();
            if (depth == 0) {
                return i;
            }
        }
        return -1;
    }

    /** Whether a line starts here with a backslash and a word, as the commands of clients such as psql and vsql do. */
    public boolean startsClientCommand(int index) {
        return tokens.get(index).is("\\")
                && (index == 0 || tokens.get(index - 1).endsLine())
                && after(index).type() == Token.Type.WORD;
    }

    /** The nearest token of code after this index. */
    public Token after(int index) {
        return nearestCode(index, 1);
    }

    /** The nearest token of code before this index. */
    public Token before(int index) {
        return nearestCode(index, -1);
    }

    public SqlText slice(int from, int to) {
        return new SqlText(tokens.subList(from, to), lexicon);
    }

    private Token nearestCode(int index, int direction) {
        for (int i = index + direction; i >= 0 && i < tokens.size(); i += direction) {
            if (tokens.get(i).isCode()) {
                return tokens.get(i);
            }
        }
        return Token.NONE;
    }

    @Override
    public String toString() {
        return tokens.stream().map(Token::text).collect(joining());
    }
}
