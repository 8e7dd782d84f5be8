package io.github.camelvertica.internal.value;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Text that is known to be JSON, because a JSON column gave it. Unmarked, the text {@code 1} would be written to a JSON
 * column as the string {@code "1"}. For any other type it is plain text.
 */
public record RawJson(String text) implements CharSequence, Serializable {

    /** A field's value, with the JSON in it marked if the fields are a row, which knows where its values came from. */
    public static @Nullable Object inField(Map<?, ?> fields, Object name, @Nullable Object value) {
        int position = fields instanceof Row row ? row.columns().indexOf(name) : -1;
        return position < 0 ? value : mark(((Row) fields).columns().types().get(position), value);
    }

    /** Whether a value of this type has JSON in it, so that marks matter. */
    public static boolean mattersTo(SqlType target) {
        return target.kind() == Kind.JSON || (target.kind() == Kind.ARRAY && mattersTo(target.elementOrAny()));
    }

    static boolean isIn(@Nullable Object value, int levels) {
        return value instanceof RawJson
                || (levels > 0
                        && value instanceof List<?> items
                        && items.stream().anyMatch(item -> isIn(item, levels - 1)));
    }

    /** The route may have put another value in the row since it was read, so nothing is taken for granted. */
    private static @Nullable Object mark(SqlType source, @Nullable Object value) {
        Structure structure = source.structure();
        if (value instanceof String text) {
            // What a database takes for an object or array may be past Jackson's limits, or hold a NaN.
            boolean isJson = source.kind() == Kind.JSON
                    ? Json.startsContainer(text) || Json.isValid(text)
                    : source.equals(SqlType.CELL) && Json.isValid(text);
            return isJson ? new RawJson(text) : text;
        } else if (value instanceof List<?> items && source.kind() == Kind.ARRAY) {
            return items.stream()
                    .map(item -> mark(source.typeOfItem(item), item))
                    .toList();
        } else if (value instanceof Map<?, ?> members && structure != null) {
            Map<Object, @Nullable Object> marked = new LinkedHashMap<>();
            members.forEach((key, member) -> marked.put(key, mark(structure.typeOf(key), member)));
            return marked;
        }
        return value;
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public char charAt(int index) {
        return text.charAt(index);
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.subSequence(start, end);
    }

    @Override
    public String toString() {
        return text;
    }
}
