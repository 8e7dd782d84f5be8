package io.github.camelvertica.testkit.vertica;

import io.github.camelvertica.testkit.vertica.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts SQL into statements and tokens. Comments are dropped, and hints with them. */
final class Lexer {
    private static final Pattern TOKEN = Pattern.compile("""
            (?<blank>     \\s++ | --[^\\n]*+ )
            | (?<string>  [eE]'(?:[^'\\\\]++|\\\\.|'')*+' | (?:[xXnN]|[uU]&)?'(?:[^']++|'')*+'
                          | (?<tag>\\$(?:[a-zA-Z_]\\w*)?\\$).*?\\k<tag> )
            | (?<quoted>  "(?:[^"]++|"")*+" )
            | (?<number>  0[xX]\\p{XDigit}++ | (?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)? )
            | (?<word>    [a-zA-Z_\\P{ASCII}][\\w$\\P{ASCII}]*+ )
            | <=> | :: | [()\\[\\],;.?:] | (?:(?!--|/\\*)[-+*/<>=~!@\\#%^&|])++
            """, Pattern.COMMENTS | Pattern.DOTALL);
    private static final Pattern ESCAPE =
            Pattern.compile("''|\\\\(?:([0-7]{1,3})|x(\\p{XDigit}{1,2})|(.))", Pattern.DOTALL);

    private final String sql;
    private final Matcher matcher;
    private int position;

    private Lexer(String sql) {
        this.sql = sql;
        this.matcher = TOKEN.matcher(sql);
    }

    static List<Command> statements(String sql) {
        Lexer lexer = new Lexer(sql);
        List<Command> commands = new ArrayList<>();
        while (lexer.position < sql.length()) {
            int start = lexer.position;
            List<Token> tokens = new ArrayList<>();
            int end = lexer.readTo(";", tokens, 0);
            if (!tokens.isEmpty()) {
                commands.add(new Command(sql.substring(start, end).strip(), tokens));
            }
        }
        return commands;
    }

    /** Reads past the closing symbol, and returns where that began. */
    private int readTo(String closing, List<Token> tokens, int depth) {
        Refusals.checkExpressionDepth(depth);
        for (Token token = next(); token != null; token = next()) {
            if (token.is(closing)) {
                return position - 1;
            } else if (token.is(")", "]", ";")) {
                throw SqlError.syntax(token.text());
            } else if (token.is("(", "[")) {
                List<Token> inside = new ArrayList<>();
                readTo(token.is("(") ? ")" : "]", inside, depth + 1);
                tokens.add(new Token(Kind.GROUP, token.text(), inside));
            } else {
                tokens.add(token);
            }
        }
        if (depth > 0) {
            throw SqlError.syntax("EOL");
        }
        return position;
    }

    private @Nullable Token next() {
        while (position < sql.length()) {
            if (sql.startsWith("/*", position)) {
                skipComment();
            } else if (matcher.region(position, sql.length()).lookingAt()) {
                position = matcher.end();
                if (matcher.start("blank") < 0) {
                    return new Token(kind(), matcher.group(), List.of());
                }
            } else {
                throw SqlError.syntax(sql.substring(position, Math.min(sql.length(), position + 20)));
            }
        }
        return null;
    }

    private Kind kind() {
        if (matcher.start("word") >= 0) {
            return Kind.WORD;
        } else if (matcher.start("string") >= 0) {
            return Kind.STRING;
        } else if (matcher.start("quoted") >= 0) {
            return Kind.QUOTED_NAME;
        }
        return matcher.start("number") >= 0 ? Kind.NUMBER : Kind.SYMBOL;
    }

    /** Block comments nest. */
    private void skipComment() {
        int depth = 0;
        do {
            if (position >= sql.length()) {
                throw SqlError.syntax("/*");
            }
            int change = sql.startsWith("/*", position) ? 1 : sql.startsWith("*/", position) ? -1 : 0;
            depth += change;
            position += change == 0 ? 1 : 2;
        } while (depth > 0);
    }

    /** What a plain or an E'' string stands for. */
    static String valueOf(Token string) {
        String text = string.text();
        if (string.kind() != Kind.STRING) {
            throw SqlError.syntax(text);
        } else if (text.startsWith("'")) {
            return text.substring(1, text.length() - 1).replace("''", "'");
        } else if (!string.upper().startsWith("E")) {
            throw SqlError.notEmulated("this kind of string here: " + text);
        }
        return ESCAPE.matcher(text.substring(2, text.length() - 1)).replaceAll(escape -> {
            int character = '\'';
            if (escape.group(1) != null) {
                character = Integer.parseInt(escape.group(1), 8);
            } else if (escape.group(2) != null) {
                character = Integer.parseInt(escape.group(2), 16);
            } else if (escape.group(3) != null) {
                int named = "bfnrt".indexOf(escape.group(3));
                character = named < 0 ? escape.group(3).codePointAt(0) : "\b\f\n\r\t".charAt(named);
            }
            return Matcher.quoteReplacement(Character.toString(character));
        });
    }
}
