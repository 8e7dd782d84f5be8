package io.github.camelvertica.sql;

import io.github.camelvertica.document.Document;
import io.github.camelvertica.document.Envelope;
import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.document.MissingValueException;
import io.github.camelvertica.value.ConversionException;
import io.github.camelvertica.value.Conversions;
import io.github.camelvertica.value.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@code $path} into the document, or a {@code :#header}.
 *
 * @param text as it was written, for messages
 * @param steps field names and list indexes; for a header, its name alone
 */
public record Placeholder(String text, boolean isHeader, List<Object> steps) {
    private static final int MAX_INDEX_DIGITS = 9;

    /** The placeholder that is the whole text, or null. */
    public static @Nullable Placeholder parse(String text) {
        List<Object> steps = new ArrayList<>();
        boolean whole = read(text, 0, steps) == text.length() && !steps.isEmpty();
        return whole ? new Placeholder(text, text.charAt(0) == ':', List.copyOf(steps)) : null;
    }

    /** The top-level field of this name, whatever it contains. */
    public static Placeholder ofField(String name) {
        return new Placeholder("$" + name, false, List.of(name));
    }

    /** Where the placeholder that starts here ends; {@code start} if there is none. */
    static int endOf(String sql, int start) {
        return read(sql, start, new ArrayList<>());
    }

    public boolean namesSameValueAs(Placeholder other) {
        return isHeader == other.isHeader && steps.equals(other.steps);
    }

    /**
     * The value in a document or its headers.
     *
     * @throws MissingValueException if it is absent and that is not to count as null
     */
    public @Nullable Object valueIn(Document document, boolean missingAsNull) {
        Object value = isHeader ? document.envelope().header((String) steps.get(0)) : follow(document.fields());
        if (value != Envelope.ABSENT) {
            return plain(value);
        } else if (missingAsNull) {
            return null;
        }
        throw new MissingValueException(text);
    }

    private @Nullable Object follow(Map<?, ?> fields) {
        Object value = steps.get(0) instanceof String name ? field(fields, name) : Envelope.ABSENT;
        for (int i = 1; i < steps.size() && value != Envelope.ABSENT; i++) {
            Object parent = plain(value);
            if (steps.get(i) instanceof Integer index) {
                List<?> items = Conversions.asList(parent);
                value = items != null && index < items.size() ? items.get(index) : Envelope.ABSENT;
            } else {
                value = parent instanceof Map<?, ?> map ? field(map, (String) steps.get(i)) : Envelope.ABSENT;
            }
        }
        return value;
    }

    /** The field of exactly this name, else the only one that differs from it in case, as a CSV header may. */
    private @Nullable Object field(Map<?, ?> fields, String name) {
        Object value = fields.get(name);
        if (value != null || fields.containsKey(name)) {
            return value;
        }
        value = Envelope.ABSENT;
        for (Map.Entry<?, ?> field : fields.entrySet()) {
            if (name.equalsIgnoreCase(String.valueOf(field.getKey()))) {
                if (value != Envelope.ABSENT) {
                    throw new InvalidValueException(text, "is ambiguous: several fields differ from it only in case");
                }
                value = field.getValue();
            }
        }
        return value;
    }

    private @Nullable Object plain(@Nullable Object value) {
        try {
            return value instanceof String || value instanceof Number ? value : Json.plain(value);
        } catch (ConversionException e) {
            throw new InvalidValueException(text, e.getMessage());
        }
    }

    private static int read(String sql, int start, List<Object> steps) {
        if (sql.startsWith(":#", start)) {
            int end = readHeaderName(sql, start + 2, steps);
            return steps.isEmpty() ? start : end;
        } else if (!sql.startsWith("$", start)) {
            return start;
        }
        int end = readName(sql, start + 1, steps);
        for (int before = -1; end > before; ) {
            before = end;
            end = readStep(sql, end, steps);
        }
        return steps.isEmpty() ? start : end;
    }

    /** A header has no parts, so dots belong to its name, as in {@code kafka.KEY}. */
    private static int readHeaderName(String sql, int start, List<Object> steps) {
        if (sql.startsWith("['", start)) {
            return readQuoted(sql, start, steps);
        }
        List<Object> parts = new ArrayList<>();
        int end = readName(sql, start, parts);
        while (end > start && sql.startsWith(".", end) && readStep(sql, end, parts) > end) {
            end = readStep(sql, end, parts);
        }
        if (end > start) {
            steps.add(sql.substring(start, end));
        }
        return end;
    }

    private static int readStep(String sql, int start, List<Object> steps) {
        if (sql.startsWith(".", start)) {
            int end = readName(sql, start + 1, steps);
            return end > start + 1 ? end : start;
        } else if (sql.startsWith("['", start)) {
            return readQuoted(sql, start, steps);
        } else if (!sql.startsWith("[", start)) {
            return start;
        }
        int end = start + 1;
        while (end < sql.length() && end <= start + MAX_INDEX_DIGITS && SqlScanner.isDigit(sql.charAt(end))) {
            end++;
        }
        if (end == start + 1 || !sql.startsWith("]", end)) {
            return start;
        }
        steps.add(Integer.valueOf(sql.substring(start + 1, end)));
        return end + 1;
    }

    private static int readName(String sql, int start, List<Object> steps) {
        if (start >= sql.length() || !SqlScanner.isNameStart(sql.charAt(start))) {
            return start;
        }
        int end = start;
        while (end < sql.length() && SqlScanner.isNamePart(sql.charAt(end))) {
            end++;
        }
        steps.add(sql.substring(start, end));
        return end;
    }

    /** {@code ['name']}, in which a quote is doubled. */
    private static int readQuoted(String sql, int start, List<Object> steps) {
        int quote = sql.indexOf('\'', start + 2);
        while (quote >= 0 && sql.startsWith("''", quote)) {
            quote = sql.indexOf('\'', quote + 2);
        }
        if (quote < 0 || !sql.startsWith("]", quote + 1)) {
            return start;
        }
        steps.add(sql.substring(start + 2, quote).replace("''", "'"));
        return quote + 2;
    }
}
