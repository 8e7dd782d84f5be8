package io.github.camelvertica.internal.sql;

import io.github.camelvertica.internal.sql.Lexicon.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts SQL into tokens by one database's rules. It knows no grammar, so vendor syntax passes through. */
final class SqlScanner {
    private static final Pattern CONTINUATION =
            Pattern.compile("[ \\t\\f]*+(?:--[^\\n\\r]*+)?+[\\n\\r](?:\\s++|--[^\\n\\r]*+)*+(?=')");

    private final String sql;
    private final Lexicon lexicon;
    private int at;

    private SqlScanner(String sql, Lexicon lexicon) {
        this.sql = sql;
        this.lexicon = lexicon;
    }

    /** @throws IllegalArgumentException if a string, name or comment is not closed */
    static List<Token> scan(String sql, Lexicon lexicon) {
        SqlScanner scanner = new SqlScanner(sql, lexicon);
        List<Token> tokens = new ArrayList<>();
        while (scanner.at < sql.length()) {
            int start = scanner.at;
            Token.Type type = scanner.advance();
            Token token = new Token(type, sql.substring(start, scanner.at));
            if (token.isName()) {
                lexicon.checkLength(token.name());
            }
            tokens.add(token);
        }
        return tokens;
    }

    private Token.Type advance() {
        char c = peek(0);
        boolean backslashes = lexicon.has(Rule.BACKSLASH_ESCAPES);
        if (Character.isWhitespace(c)) {
            skipWhile(Character::isWhitespace);
            return Token.Type.SPACE;
        } else if (c == '\'' || (c == '"' && lexicon.has(Rule.BACKTICK_NAMES))) {
            return quoted(Token.Type.STRING, backslashes);
        } else if (c == '"' || (c == '`' && lexicon.has(Rule.BACKTICK_NAMES))) {
            return quoted(Token.Type.QUOTED_NAME, false);
        } else if ((c == 'E' || c == 'e') && peek(1) == '\'' && lexicon.has(Rule.ESCAPE_STRINGS)) {
            at++;
            return escapeString();
        } else if ((c == 'R' || c == 'r') && (peek(1) == '\'' || peek(1) == '"') && lexicon.has(Rule.RAW_STRINGS)) {
            at++;
            return quoted(Token.Type.STRING, false);
        } else if (sql.startsWith("--", at)) {
            return lineComment();
        } else if (sql.startsWith("/*", at)) {
            return blockComment();
        } else if (c == '$' && lexicon.has(Rule.DOLLAR_QUOTES) && dollarQuoted()) {
            return Token.Type.STRING;
        } else if (isDigit(c)) {
            skipWhile(next -> isDigit(next) || next == '.');
            return Token.Type.NUMBER;
        } else if (isNameStart(c)) {
            skipWhile(next -> isNamePart(next) || next == '$');
            return Token.Type.WORD;
        }
        int end = PlaceholderParser.read(sql, at, new ArrayList<>());
        if (end > at) {
            at = end;
            return Token.Type.PLACEHOLDER;
        }
        at += sql.startsWith("::", at) ? 2 : 1;
        return Token.Type.SYMBOL;
    }

    private Token.Type quoted(Token.Type type, boolean backslashEscapes) {
        int start = at;
        char mark = sql.charAt(at++);
        while (at < sql.length()) {
            char c = sql.charAt(at++);
            if ((c == '\\' && backslashEscapes) || (c == mark && peek(0) == mark)) {
                at++;
            } else if (c == mark) {
                return type;
            }
        }
        throw unclosed(type == Token.Type.STRING ? "string" : "quoted name", start);
    }

    private Token.Type escapeString() {
        quoted(Token.Type.STRING, true);
        Matcher gap = CONTINUATION.matcher(sql);
        while (lexicon.has(Rule.CONTINUED_ESCAPES)
                && gap.region(at, sql.length()).lookingAt()) {
            at = gap.end();
            quoted(Token.Type.STRING, true);
        }
        return Token.Type.STRING;
    }

    private Token.Type lineComment() {
        while (at < sql.length() && peek(0) != '\n' && peek(0) != '\r') {
            at += sql.startsWith("\\\n", at) && lexicon.has(Rule.CONTINUED_COMMENTS) ? 2 : 1;
        }
        return Token.Type.LINE_COMMENT;
    }

    private Token.Type blockComment() {
        int start = at;
        int depth = 0;
        while (at < sql.length()) {
            if (sql.startsWith("/*", at) && (depth == 0 || lexicon.has(Rule.NESTED_COMMENTS))) {
                depth++;
                at += 2;
            } else if (sql.startsWith("*/", at)) {
                at += 2;
                if (--depth == 0) {
                    return Token.Type.BLOCK_COMMENT;
                }
            } else {
                at++;
            }
        }
        throw unclosed("comment", start);
    }

    private boolean dollarQuoted() {
        int length = 1;
        while (length == 1 ? isNameStart(peek(length)) : isNamePart(peek(length))) {
            length++;
        }
        if (peek(length) != '$') {
            return false;
        }
        String tag = sql.substring(at, at + length + 1);
        int closing = sql.indexOf(tag, at + tag.length());
        if (closing < 0) {
            throw unclosed("dollar-quoted string", at);
        }
        at = closing + tag.length();
        return true;
    }

    private void skipWhile(IntPredicate belongs) {
        while (at < sql.length() && belongs.test(sql.charAt(at))) {
            at++;
        }
    }

    private char peek(int ahead) {
        return at + ahead < sql.length() ? sql.charAt(at + ahead) : '\0';
    }

    private IllegalArgumentException unclosed(String what, int start) {
        long line = 1 + sql.chars().limit(start).filter(c -> c == '\n').count();
        return new IllegalArgumentException(
                "The " + what + " that starts on line " + line + " of the SQL is not closed.");
    }

    static boolean isNameStart(int c) {
        return c == '_' || Character.isLetter(c) || (c > Byte.MAX_VALUE && !Character.isSpaceChar(c));
    }

    static boolean isNamePart(int c) {
        return isNameStart(c) || isDigit(c);
    }

    static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }
}
