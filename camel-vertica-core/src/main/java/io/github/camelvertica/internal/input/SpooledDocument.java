package io.github.camelvertica.internal.input;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Conversions;
import io.github.camelvertica.internal.value.DeepCopy;
import io.github.camelvertica.internal.value.Json;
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

    /** A copy, since the source may use its map again for the next document. */
    private static final DeepCopy PORTABLE = new DeepCopy(MAX_LEVELS, false, SpooledDocument::portable);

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
        try {
            return new SpooledDocument(
                    document.index(), document.line(), PORTABLE.ofFields(document.fields()), text, headers, null);
        } catch (ConversionException notPortable) {
            return null;
        }
    }

    Document restore(Envelope whole) {
        Object body = text == null ? fields : text;
        Object source = headers == null ? body : whole.elementWith(headers, body);
        Envelope envelope = headers == null ? whole : requireNonNull(whole.ofElement(source));
        return new Document(index, line, source, envelope, fields, unreadable);
    }

    private static boolean isPortable(@Nullable Object value) {
        return value == null
                || (value instanceof Serializable && !(value instanceof Map) && Conversions.asList(value) == null);
    }

    private static @Nullable Object portable(Object given) {
        Object value = Json.plain(given);
        List<?> items = Conversions.asList(value);
        if (items != null) {
            return items;
        } else if (value instanceof CharSequence characters) {
            return characters.toString();
        } else if (!(value instanceof Map) && !isPortable(value)) {
            throw new ConversionException("is of a class that no column holds");
        }
        return value;
    }
}
