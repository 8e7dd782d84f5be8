package io.github.camelvertica.load.internal.input;

import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.step.MessageEnvelope;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Conversions;
import io.github.camelvertica.internal.value.Json;
import io.github.camelvertica.internal.value.Nesting;
import io.github.camelvertica.internal.value.Row;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.camel.Message;
import org.apache.camel.support.DefaultMessage;
import org.jspecify.annotations.Nullable;

/**
 * A document as it waits on disk. A bean becomes the map of its properties.
 *
 * @param text the JSON text that it came as, if it did
 * @param headers those of its own message, if it had one, that can be serialized
 */
record SpooledDocument(
        long index,
        Map<?, ?> fields,
        @Nullable String text,
        @Nullable Map<String, Object> headers) implements Serializable {
    /** Java's serialization overflows the stack long before the usual limit. */
    private static final int MAX_LEVELS = 200;

    static SpooledDocument of(Document document, MessageEnvelope whole) {
        Map<?, ?> fields = document.fields();
        Map<String, Object> headers = null;
        Object source = document.source();
        if (document.envelope() instanceof MessageEnvelope own && !own.equals(whole)) {
            headers = new LinkedHashMap<>(own.message().getHeaders());
            headers.values().removeIf(value -> !isPortable(value));
            source = own.message().getBody();
        }
        boolean asRead = fields instanceof Row row && row.values().stream().allMatch(SpooledDocument::isPortable);
        return new SpooledDocument(
                document.index(),
                asRead ? Row.copyOf(fields) : portable(fields, 1),
                source instanceof String json ? json : null,
                headers);
    }

    Document restore(MessageEnvelope whole) {
        Object body = text == null ? fields : text;
        if (headers == null) {
            return new Document(index, body, whole, fields);
        }
        Message own = new DefaultMessage(whole.message().getExchange());
        own.setHeaders(headers);
        own.setBody(body);
        return new Document(index, own, new MessageEnvelope(own), fields);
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
