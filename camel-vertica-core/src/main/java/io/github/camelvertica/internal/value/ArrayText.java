package io.github.camelvertica.internal.value;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a list as databases export one: {@code {red,"light blue",NULL}} as PostgreSQL does, and {@code [red, 'a,b']} as
 * DuckDB does. The items are texts, nulls and lists of those.
 */
public final class ArrayText {
    private final String text;
    private final char open;
    private final char close;
    private final char quote;
    private int at;

    private ArrayText(String text) {
        this.text = text;
        boolean braces = text.startsWith("{");
        open = braces ? '{' : '[';
        close = braces ? '}' : ']';
        quote = braces ? '"' : '\'';
    }

    /** @throws ConversionException if the text is no such list */
    public static List<@Nullable Object> read(String text) {
        ArrayText reader = new ArrayText(text);
        List<@Nullable Object> items = reader.list(0);
        if (reader.at < text.length()) {
            throw malformed();
        }
        return items;
    }

    private List<@Nullable Object> list(int dimension) {
        Conversions.checkDimension(dimension);
        if (!skip(open)) {
            throw malformed();
        }
        List<@Nullable Object> items = new ArrayList<>();
        if (skip(close)) {
            return items;
        }
        do {
            items.add(peek() == open ? list(dimension + 1) : skip(quote) ? quoted() : bare());
        } while (skip(','));
        if (!skip(close)) {
            throw malformed();
        }
        return items;
    }

    private String quoted() {
        StringBuilder item = new StringBuilder();
        for (char next = take(); next != quote; next = take()) {
            item.append(next == '\\' ? take() : next);
        }
        return item.toString();
    }

    private @Nullable String bare() {
        int start = at;
        for (char next = take(); next != ',' && next != close; next = take()) {
            // A database would have quoted these, so the text is something else, such as broken JSON.
            if (next == open || next == '{' || next == '"' || (next == '\\' && open == '{')) {
                throw malformed();
            }
        }
        String item = text.substring(start, --at).trim();
        if (item.isEmpty()) {
            throw malformed();
        }
        return item.equalsIgnoreCase("NULL") ? null : item;
    }

    private boolean skip(char expected) {
        boolean found = peek() == expected;
        at += found ? 1 : 0;
        return found;
    }

    /** The next character that is not a space. */
    private char peek() {
        while (at < text.length() && text.charAt(at) == ' ') {
            at++;
        }
        return at < text.length() ? text.charAt(at) : 0;
    }

    private char take() {
        if (at == text.length()) {
            throw malformed();
        }
        return text.charAt(at++);
    }

    private static ConversionException malformed() {
        return new ConversionException("is not a list, nor text such as [\"a\",\"b\"] or {a,b}");
    }
}
