package io.github.camelvertica.internal.sql;

import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.document.MissingValueException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.input.Envelope;
import io.github.camelvertica.internal.input.FieldNames;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Conversions;
import io.github.camelvertica.internal.value.Json;
import io.github.camelvertica.internal.value.RawJson;
import io.github.camelvertica.internal.value.SqlType;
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
    /** The placeholder that is the whole text, or null. */
    public static @Nullable Placeholder parse(String text) {
        List<Object> steps = new ArrayList<>();
        boolean whole = PlaceholderParser.read(text, 0, steps) == text.length() && !steps.isEmpty();
        return whole ? new Placeholder(text, text.charAt(0) == ':', List.copyOf(steps)) : null;
    }

    /** The same for the value of an option, which may be unset or have spaces around it. */
    public static @Nullable Placeholder ofOption(@Nullable String value) {
        return value == null ? null : parse(value.strip());
    }

    /** The top-level field of this name, whatever it contains. */
    public static Placeholder ofField(String name) {
        return new Placeholder("$" + name, false, List.of(name));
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
        return valueFor(SqlType.ANY, document, missingAsNull);
    }

    /** The same, on its way to a type. If that is JSON, text that came from a JSON column is {@link RawJson}. */
    public @Nullable Object valueFor(SqlType type, Document document, boolean missingAsNull) {
        Object value = find(document, RawJson.mattersTo(type));
        if (value != Envelope.ABSENT) {
            return value;
        } else if (missingAsNull) {
            return null;
        }
        MissingValueException missing = new MissingValueException(text);
        throw !isHeader && FieldNames.areUnsplit(document.fields()) ? missing.withDetail(FieldNames.UNSPLIT) : missing;
    }

    /** The value, or {@link Envelope#ABSENT}. */
    public @Nullable Object find(Document document, boolean marksJson) {
        Object value =
                isHeader ? document.envelope().header((String) steps.get(0)) : follow(document.fields(), marksJson);
        return value == Envelope.ABSENT ? value : plain(value);
    }

    private @Nullable Object follow(Map<?, ?> fields, boolean marksJson) {
        Object value = steps.get(0) instanceof String name ? field(fields, name, marksJson) : Envelope.ABSENT;
        for (int i = 1; i < steps.size() && value != Envelope.ABSENT; i++) {
            Object parent = plain(value);
            if (steps.get(i) instanceof Integer index) {
                List<?> items = Conversions.asList(parent);
                value = items != null && index < items.size() ? items.get(index) : Envelope.ABSENT;
            } else {
                value = parent instanceof Map<?, ?> map
                        ? field(map, (String) steps.get(i), marksJson)
                        : Envelope.ABSENT;
            }
        }
        return value;
    }

    /** The field of exactly this name, else the only one that differs in case or padding, as a CSV header may. */
    private @Nullable Object field(Map<?, ?> fields, String name, boolean marksJson) {
        Object value = fields.get(name);
        if (value != null || fields.containsKey(name)) {
            return marksJson ? marked(fields, name, value) : value;
        }
        value = Envelope.ABSENT;
        String bare = FieldNames.bare(name);
        for (Map.Entry<?, ?> field : fields.entrySet()) {
            if (bare.equalsIgnoreCase(FieldNames.bare(String.valueOf(field.getKey())))) {
                if (value != Envelope.ABSENT) {
                    throw new InvalidValueException(
                            text, "is ambiguous: several fields differ from it only in case or padding");
                }
                value = marksJson ? marked(fields, field.getKey(), field.getValue()) : field.getValue();
            }
        }
        return value;
    }

    private @Nullable Object marked(Map<?, ?> fields, Object name, @Nullable Object value) {
        try {
            return RawJson.inField(fields, name, value);
        } catch (ConversionException e) {
            throw new InvalidValueException(text, e.getMessage());
        }
    }

    private @Nullable Object plain(@Nullable Object value) {
        try {
            return Json.plain(value);
        } catch (ConversionException e) {
            throw new InvalidValueException(text, e.getMessage());
        }
    }
}
