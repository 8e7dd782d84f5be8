package io.github.camelvertica.internal.step;

import io.github.camelvertica.internal.input.ByteSource;
import io.github.camelvertica.internal.input.Documents;
import io.github.camelvertica.internal.input.Envelope;
import io.github.camelvertica.internal.sql.Placeholder;
import java.io.File;
import java.io.FilterInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.StreamCache;
import org.apache.camel.WrappedFile;
import org.jspecify.annotations.Nullable;

/** A Camel message as the documents in it see it. */
public record MessageEnvelope(Message message) implements Envelope {
    /** The documents of a step. One with no {@code $path} runs once, unless it reads the headers of many messages. */
    public Documents documents(Collection<Placeholder> placeholders) {
        return runsForEach(placeholders)
                ? Documents.of(this)
                : Documents.only(this, Documents.oneOrEmpty(this).fields());
    }

    /** Whether reading the body uses it up, so that a retry cannot read it again. */
    public boolean isSingleUse() {
        Object body = message.getBody();
        if (body instanceof WrappedFile<?> file) {
            return !(file.getFile() instanceof File) && Documents.isSingleUse(file.getBody());
        }
        return !(body instanceof StreamCache) && Documents.isSingleUse(body);
    }

    public boolean runsForEach(Collection<Placeholder> placeholders) {
        for (Placeholder placeholder : placeholders) {
            if (!placeholder.isHeader()) {
                return true;
            }
        }
        return !placeholders.isEmpty()
                && message.getBody() instanceof List<?> list
                && !list.isEmpty()
                && messageOf(list.get(0)) != null;
    }

    @Override
    public @Nullable Object header(String name) {
        Object value = message.getHeader(name);
        if (value != null || (message.hasHeaders() && message.getHeaders().containsKey(name))) {
            return value;
        }
        Exchange exchange = message.getExchange();
        return Objects.requireNonNullElse(exchange == null ? null : exchange.getVariable(name), ABSENT);
    }

    @Override
    public @Nullable Object body() {
        return readable(message.getBody());
    }

    @Override
    public @Nullable Object readable(@Nullable Object content) {
        if (content instanceof WrappedFile<?> file) {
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
        return own == null ? null : new MessageEnvelope(own);
    }

    /** Null unless this one of many documents is a message or an exchange. */
    public static @Nullable Message messageOf(@Nullable Object element) {
        return element instanceof Exchange exchange
                ? exchange.getMessage()
                : element instanceof Message own ? own : null;
    }
}
