package io.github.camelvertica.testkit.vertica;

import java.util.List;
import java.util.Locale;

/** A piece of SQL. A bracketed part is one token, with the opening bracket as its text and the content inside. */
record Token(Kind kind, String text, List<Token> inside) {
    enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        NUMBER,
        SYMBOL,
        GROUP,
        /** Already PostgreSQL's SQL. */
        TRANSLATED
    }

    /** What lies before the first token and after the last. */
    static final Token NONE = new Token(Kind.SYMBOL, "", List.of());

    static Token translated(String sql) {
        return new Token(Kind.TRANSLATED, sql, List.of());
    }

    /** Whether this is one of these keywords, symbols or opening brackets. */
    boolean is(String... candidates) {
        if (kind == Kind.WORD || kind == Kind.SYMBOL || kind == Kind.GROUP) {
            for (String candidate : candidates) {
                if (text.equalsIgnoreCase(candidate)) {
                    return true;
                }
            }
        }
        return false;
    }

    boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
    }

    /** The name as it was written, without its quotes. */
    String name() {
        return kind == Kind.QUOTED_NAME ? text.substring(1, text.length() - 1).replace("\"\"", "\"") : text;
    }

    String upper() {
        return text.toUpperCase(Locale.ROOT);
    }

    Token with(List<Token> content) {
        return new Token(kind, text, content);
    }
}
