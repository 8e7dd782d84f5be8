package io.github.camelvertica.internal.input;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.camelvertica.document.DocumentException;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The elements of an {@code Iterator} or a {@code Stream}, which is refused if anything of ours has read from it. The
 * chunks of a {@link RowStream} count as the rows in them.
 */
public final class ReadOnce implements Iterator<@Nullable Object>, AutoCloseable {
    /** Held weakly and by identity. */
    private static final Cache<Object, Boolean> CLAIMED =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    private final Object body;
    private @Nullable Iterator<?> elements;
    private Iterator<?> chunk = Collections.emptyIterator();

    ReadOnce(Object body) {
        this.body = body;
    }

    /** @throws DocumentException if the body has been claimed before */
    static void claim(Object body) {
        if (CLAIMED.asMap().putIfAbsent(body, true) != null) {
            throw alreadyRead();
        }
    }

    public static DocumentException alreadyRead() {
        return new DocumentException(
                "The body is an iterator or stream that an earlier attempt or step has read from.",
                "Only its tail is left, so start again from its source.");
    }

    @Override
    public boolean hasNext() {
        return chunk.hasNext() || elements().hasNext();
    }

    @Override
    public @Nullable Object next() {
        if (!chunk.hasNext()) {
            Object element = elements().next();
            if (!(body instanceof RowStream && element instanceof List<?> rows)) {
                return element;
            }
            chunk = rows.iterator();
        }
        return chunk.next();
    }

    private Iterator<?> elements() {
        if (elements == null) {
            if (CLAIMED.getIfPresent(body) != null) {
                throw alreadyRead();
            }
            elements = body instanceof Stream<?> stream
                    ? stream.iterator()
                    : body instanceof RowStream rows ? rows.takeWhole() : (Iterator<?>) body;
            // Libraries have one empty iterator for all their empty collections, and it has no head to lose.
            boolean empty = false;
            try {
                empty = body instanceof Iterator && !elements.hasNext();
            } finally {
                if (!empty) {
                    claim(body);
                }
            }
        }
        return elements;
    }

    /** A body that was never read stays whole and open, for a redelivery. */
    @Override
    public void close() throws Exception {
        if (elements != null && body instanceof AutoCloseable open) {
            open.close();
        }
    }
}
