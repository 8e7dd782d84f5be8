package io.github.camelvertica.internal.input;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Conversions;
import io.github.camelvertica.internal.value.Json;
import io.github.camelvertica.internal.value.Nesting;
import io.github.camelvertica.internal.value.Row;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A document as it waits on disk. A bean becomes the map of its properties.
 *
 * @param text the JSON text that it came as, if it did
 * @param headers those of its own message, if it had one, that can be serialized
 */
record SpooledDocument(
        long index,
        long line,
        Map<?, ?> fields,
        @Nullable String text,
        @Nullable Map<String, Object> headers,
        @Nullable DocumentException unreadable)
        implements Serializable {
    /** Java's serialization overflows the stack long before the usual limit. */
    private static final int MAX_LEVELS = 200;

    /** Null if it could not be given back as it is. */
    static @Nullable SpooledDocument of(Document document, Envelope whole) {
        boolean ownMessage = !document.envelope().equals(whole);
        Object source = ownMessage ? document.envelope().body() : document.source();
        String text = source instanceof String json ? json : null;
        Map<String, Object> headers =
                ownMessage ? new LinkedHashMap<>(document.envelope().headers()) : null;
        if (headers != null) {
            headers.values().removeIf(value -> !isPortable(value));
        }
        if (document.whyUnreadable() != null) {
            return text == null
                    ? null
                    : new SpooledDocument(
                            document.index(), document.line(), Map.of(), text, headers, document.whyUnreadable());
        }
        Map<?, ?> fields = document.fields();
        boolean asRead = fields instanceof Row row && row.values().stream().allMatch(SpooledDocument::isPortable);
        try {
            return new SpooledDocument(
                    document.index(),
                    document.line(),
                    asRead ? Row.copyOf(fields) : portableCopy(fields),
                    text,
                    headers,
                    null);
        } catch (InvalidValueException notPortable) {
            return null;
        }
    }

    Document restore(Envelope whole) {
        Object body = text == null ? fields : text;
        Object source = headers == null ? body : whole.elementWith(headers, body);
        Envelope envelope = headers == null ? whole : requireNonNull(whole.ofElement(source));
        return new Document(index, line, source, envelope, fields, unreadable);
    }

    private static Map<?, ?> portableCopy(Map<?, ?> fields) {
        Map<?, ?> copy = portable(fields, 1);
        return fields instanceof Row row && row.isStandIn() ? Row.standInFor(copy) : copy;
    }

    private static boolean isPortable(@Nullable Object value) {
        return value == null
                || (value instanceof Serializable && !(value instanceof Map) && Conversions.asList(value) == null);
    }

    /** A copy, since the source may use its map again for the next document. */
    private static Map<?, ?> portable(Map<?, ?> fields, int level) {
        Map<String, @Nullable Object> copy = new LinkedHashMap<>();
        fields.forEach((name, value) -> {
            try {
                copy.put(String.valueOf(name), portableValue(value, level));
            } catch (ConversionException e) {
                throw new InvalidValueException(String.valueOf(name), e.getMessage());
            }
        });
        return copy;
    }

    private static @Nullable Object portableValue(@Nullable Object given, int level) {
        if (level > MAX_LEVELS) {
            throw Nesting.deeperThan(MAX_LEVELS);
        }
        Object value = Json.plain(given);
        List<?> items = Conversions.asList(value);
        if (items != null) {
            return items.stream().map(item -> portableValue(item, level + 1)).toList();
        } else if (value instanceof Map<?, ?> map) {
            return portable(map, level + 1);
        } else if (value instanceof CharSequence characters) {
            return characters.toString();
        } else if (!isPortable(value)) {
            throw new ConversionException("is of a class that no column holds");
        }
        return Row.copyValue(value);
    }
}
