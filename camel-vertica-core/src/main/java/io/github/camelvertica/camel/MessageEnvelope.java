package io.github.camelvertica.camel;

import io.github.camelvertica.document.ByteSource;
import io.github.camelvertica.document.Documents;
import io.github.camelvertica.document.Envelope;
import io.github.camelvertica.sql.Placeholder;
import java.io.File;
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
        return !(message.getBody() instanceof StreamCache) && Documents.isSingleUse(message.getBody());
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
                && (list.get(0) instanceof Message || list.get(0) instanceof Exchange);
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
        Object body = message.getBody();
        if (body instanceof WrappedFile<?> file) {
            return file.getFile() instanceof File local
                            && message.getExchange().getProperty(Exchange.CHARSET_NAME) == null
                    ? local
                    : message.getBody(Reader.class);
        } else if (body instanceof StreamCache cache) {
            return body instanceof InputStream bytes ? rereadable(cache, bytes) : rewound(cache);
        }
        return body;
    }

    private @Nullable String rewound(StreamCache cache) {
        cache.reset();
        String text = message.getBody(String.class);
        cache.reset();
        return text;
    }

    /** Closing rewinds it, so that the next step or the dead-letter channel gets the whole body. */
    private static ByteSource rereadable(StreamCache cache, InputStream bytes) {
        return () -> {
            cache.reset();
            return new java.io.FilterInputStream(bytes) {
                @Override
                public void close() {
                    cache.reset();
                }
            };
        };
    }

    @Override
    public @Nullable Envelope ofElement(Object element) {
        Message own = element instanceof Exchange exchange
                ? exchange.getMessage()
                : element instanceof Message it ? it : null;
        return own == null ? null : new MessageEnvelope(own);
    }
}
