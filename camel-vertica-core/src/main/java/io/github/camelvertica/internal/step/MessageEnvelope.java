package io.github.camelvertica.internal.step;

import io.github.camelvertica.internal.input.ByteSource;
import io.github.camelvertica.internal.input.CsvFormat;
import io.github.camelvertica.internal.input.Documents;
import io.github.camelvertica.internal.input.Envelope;
import java.io.File;
import java.io.FilterInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.StreamCache;
import org.apache.camel.WrappedFile;
import org.apache.camel.support.DefaultMessage;
import org.jspecify.annotations.Nullable;

/**
 * A Camel message as the documents in it see it.
 *
 * @param outer the message that this one is an element of, if it is
 * @param csv null if text is JSON
 */
public record MessageEnvelope(
        Message message, @Nullable Message outer, @Nullable CsvFormat csv) implements Envelope {
    public MessageEnvelope(Message message) {
        this(message, null, null);
    }

    @Override
    public boolean isSingleUse() {
        Object body = message.getBody();
        // The commonest body first: a failed test for an interface is slow.
        if (body instanceof Map) {
            return false;
        } else if (body instanceof WrappedFile<?> file) {
            return !(file.getFile() instanceof File) && Documents.isSingleUse(file.getBody());
        }
        return !(body instanceof StreamCache) && Documents.isSingleUse(body);
    }

    @Override
    public @Nullable Object header(String name) {
        Object value = outer == null ? null : variable(outer, name);
        value = value == null ? variable(message, name) : value;
        value = value == null ? message.getHeader(name) : value;
        return value != null || (message.hasHeaders() && message.getHeaders().containsKey(name)) ? value : ABSENT;
    }

    private static @Nullable Object variable(Message message, String name) {
        Exchange exchange = message.getExchange();
        return exchange == null ? null : exchange.getVariable(name);
    }

    @Override
    public Map<String, Object> headers() {
        Map<String, Object> all = new LinkedHashMap<>(message.getHeaders());
        if (message.getExchange() != null && message.getExchange().hasVariables()) {
            all.putAll(message.getExchange().getVariables());
        }
        return all;
    }

    @Override
    public Object elementWith(Map<String, Object> headers, Object body) {
        Message own = new DefaultMessage(message.getExchange());
        own.setHeaders(headers);
        own.setBody(body);
        return own;
    }

    @Override
    public @Nullable Object body() {
        return readable(message.getBody());
    }

    @Override
    public @Nullable Object readable(@Nullable Object content) {
        if (content instanceof Map) {
            return content;
        } else if (content instanceof WrappedFile<?> file) {
            return contentOf(file);
        } else if (content instanceof StreamCache cache) {
            return content instanceof InputStream bytes ? rereadable(cache, bytes) : rewound(cache);
        }
        return content;
    }

    /** As bytes unless the route names a charset, since a reader would replace what it cannot decode. */
    private @Nullable Object contentOf(WrappedFile<?> file) {
        if (message.getExchange().getProperty(Exchange.CHARSET_NAME) != null) {
            return convert(Reader.class, file);
        }
        return file.getFile() instanceof File local ? local : convert(InputStream.class, file);
    }

    private @Nullable String rewound(StreamCache cache) {
        cache.reset();
        String text = convert(String.class, cache);
        cache.reset();
        return text;
    }

    private <T> @Nullable T convert(Class<T> type, Object content) {
        Exchange exchange = message.getExchange();
        return exchange.getContext().getTypeConverter().convertTo(type, exchange, content);
    }

    /** Closing rewinds it, so that the next step or the dead-letter channel gets the whole body. */
    private static ByteSource rereadable(StreamCache cache, InputStream bytes) {
        return () -> {
            cache.reset();
            return new FilterInputStream(bytes) {
                @Override
                public void close() {
                    cache.reset();
                }
            };
        };
    }

    @Override
    public @Nullable Envelope ofElement(Object element) {
        Message own = messageOf(element);
        return own == null ? null : new MessageEnvelope(own, message, csv);
    }

    /** Null unless this one of many documents is a message or an exchange. */
    public static @Nullable Message messageOf(@Nullable Object element) {
        // The commonest element first: a failed test for an interface is slow.
        return element instanceof Map
                ? null
                : element instanceof Exchange exchange
                        ? exchange.getMessage()
                        : element instanceof Message own ? own : null;
    }

    static boolean listsMessages(@Nullable Object body) {
        return body instanceof Collection<?> elements
                && elements.stream().anyMatch(element -> messageOf(element) != null);
    }
}
