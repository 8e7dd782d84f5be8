package io.github.camelvertica.load;

import io.github.camelvertica.camel.MessageEnvelope;
import io.github.camelvertica.document.Document;
import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.document.Row;
import io.github.camelvertica.value.ConversionException;
import io.github.camelvertica.value.Conversions;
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
                asRead ? Row.copyOf(fields) : portable(fields),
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
    private static Map<?, ?> portable(Map<?, ?> fields) {
        Map<String, @Nullable Object> copy = new LinkedHashMap<>();
        fields.forEach((name, value) -> {
            try {
                copy.put(String.valueOf(name), portableValue(value));
            } catch (ConversionException e) {
                throw new InvalidValueException(String.valueOf(name), e.getMessage());
            }
        });
        return copy;
    }

    private static @Nullable Object portableValue(@Nullable Object given) {
        Object value = RowConverter.plain(given);
        List<?> items = Conversions.asList(value);
        if (items != null) {
            return items.stream().map(SpooledDocument::portableValue).toList();
        } else if (value instanceof Map<?, ?> map) {
            return portable(map);
        } else if (value instanceof CharSequence characters) {
            return characters.toString();
        } else if (!isPortable(value)) {
            throw new ConversionException("is of a class that no column holds");
        }
        return Row.copyValue(value);
    }
}
