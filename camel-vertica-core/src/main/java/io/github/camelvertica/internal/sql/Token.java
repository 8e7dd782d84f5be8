package io.github.camelvertica.internal.sql;

/** A piece of SQL text. A text's tokens, joined, are that text. */
public record Token(Type type, String text) {
    public enum Type {
        WORD,
        NUMBER,
        QUOTED_NAME,
        STRING,
        PLACEHOLDER,
        /** One character, or {@code ::}. */
        SYMBOL,
        SPACE,
        LINE_COMMENT,
        BLOCK_COMMENT
    }

    /** Stands for the token before the first and after the last. */
    public static final Token NONE = new Token(Type.SYMBOL, "");

    /** Whether this is the keyword or symbol, in any letter case. */
    public boolean is(String keywordOrSymbol) {
        return (type == Type.WORD || type == Type.SYMBOL) && text.equalsIgnoreCase(keywordOrSymbol);
    }

    public boolean isAny(String... keywordsOrSymbols) {
        for (String candidate : keywordsOrSymbols) {
            if (is(candidate)) {
                return true;
            }
        }
        return false;
    }

    public boolean isName() {
        return type == Type.WORD || type == Type.QUOTED_NAME;
    }

    /** Whether it is neither white space nor a comment. */
    public boolean isCode() {
        return type != Type.SPACE && type != Type.LINE_COMMENT && type != Type.BLOCK_COMMENT;
    }

    public boolean endsLine() {
        return type == Type.SPACE && text.contains("\n");
    }

    /** A word, or a quoted name without its quotes. */
    public String name() {
        if (type != Type.QUOTED_NAME) {
            return text;
        }
        String mark = text.substring(0, 1);
        return text.substring(1, text.length() - 1).replace(mark + mark, mark);
    }

    /** 1 for an opening bracket of any shape, -1 for a closing one. */
    int nesting() {
        return isAny("(", "[", "{") ? 1 : isAny(")", "]", "}") ? -1 : 0;
    }
}
