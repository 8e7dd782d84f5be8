package io.github.camelvertica.internal.input;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Json;
import io.github.camelvertica.internal.value.Nesting;
import java.io.Closeable;
import java.io.InputStream;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The documents of one body, read one at a time so that a large body needs little memory. */
public final class Documents implements Iterator<Document>, Closeable {
    private final Envelope envelope;
    private final Iterator<?> elements;
    private final boolean many;
    private final boolean parsed;
    private final @Nullable AutoCloseable resource;
    private long index;

    private Documents(
            Envelope envelope, Iterator<?> elements, boolean many, boolean parsed, @Nullable AutoCloseable resource) {
        this.envelope = envelope;
        this.elements = elements;
        this.many = many;
        this.parsed = parsed;
        this.resource = resource;
    }

    /** Reads the body. A null or blank one is the empty document. */
    public static Documents of(Envelope envelope) {
        Documents documents = orNone(envelope);
        return documents.many || documents.hasNext() ? documents : only(envelope, Map.of());
    }

    /** Reads the body. A null or blank one has no documents. */
    static Documents orNone(Envelope envelope) {
        Object body = envelope.body();
        if (body == null) {
            return new Documents(envelope, Collections.emptyIterator(), false, false, null);
        } else if (body instanceof Map<?, ?> fields) {
            return only(envelope, fields);
        }
        if (body instanceof Collection<?> collection) {
            return new Documents(envelope, collection.iterator(), true, false, null);
        } else if (body instanceof Iterator || body instanceof Stream) {
            ReadOnce elements = new ReadOnce(body);
            return new Documents(envelope, elements, true, false, elements);
        } else if (body instanceof JsonNode node && node.isArray()) {
            return new Documents(envelope, node.elements(), true, false, null);
        } else if (Text.isText(body)) {
            Text text = Text.open(body, envelope);
            return new Documents(envelope, text, text.isMany(), true, text);
        }
        return new Documents(
                envelope,
                List.of(new Document(0, body, envelope, fieldsOf(body, envelope)))
                        .iterator(),
                false,
                true,
                null);
    }

    /** For a statement with no {@code $path}: the body if it is one document, else the empty document. */
    public static Document oneOrEmpty(Envelope envelope) {
        Object body = envelope.body();
        if (body instanceof Iterator || body instanceof Stream || body instanceof Collection) {
            return Document.empty(envelope);
        }
        try (Documents documents = of(envelope)) {
            return documents.many
                    ? Document.empty(envelope)
                    : new Document(0, body, envelope, documents.next().fields());
        } catch (DocumentException notADocument) {
            return Document.empty(envelope);
        }
    }

    static Documents only(Envelope envelope, Map<?, ?> fields) {
        return new Documents(envelope, List.of(fields).iterator(), false, true, null);
    }

    /** A body in place of one that has been read to its end. It throws, where that one would look empty. */
    public static Iterator<?> usedUp() {
        return Stream.generate(() -> {
                    throw ReadOnce.alreadyRead();
                })
                .iterator();
    }

    /** Whether reading the body uses it up, so that it cannot be read again for a retry. */
    public static boolean isSingleUse(@Nullable Object body) {
        return body instanceof Iterator
                || body instanceof Stream
                || body instanceof InputStream
                || body instanceof Reader;
    }

    /** Whether the body is a list, an array or the like, even one of no or one document. */
    public boolean isMany() {
        return many;
    }

    @Override
    public boolean hasNext() {
        return elements.hasNext();
    }

    @Override
    public Document next() {
        Object element = elements.next();
        long place = index++;
        if (element instanceof Map<?, ?> fields) {
            return new Document(place, element, envelope, fields);
        }
        if (element instanceof Document read) {
            return read;
        }
        Envelope own = element == null ? null : envelope.ofElement(element);
        try {
            if (own != null) {
                Object body = own.body();
                return new Document(place, element, own, body == null ? Map.of() : fieldsOf(body, own));
            } else if (parsed) {
                throw notADocument(element);
            }
            return new Document(place, element, envelope, fieldsOf(envelope.readable(element), envelope));
        } catch (DocumentException e) {
            return Document.unreadable(place, element, own == null ? envelope : own, e);
        }
    }

    public List<Document> toList() {
        List<Document> all = new ArrayList<>();
        forEachRemaining(all::add);
        return all;
    }

    @Override
    public void close() {
        try {
            if (resource != null) {
                resource.close();
            }
        } catch (Exception e) {
            throw new DocumentException("The body could not be closed.", "See the cause.", e);
        }
    }

    private static Map<?, ?> fieldsOf(@Nullable Object document, Envelope envelope) {
        Object plain;
        if (document != null && Text.isText(document)) {
            try (Text text = Text.open(document, envelope)) {
                boolean isCsv = envelope.csv() != null;
                if (text.isMany() && !isCsv) {
                    throw manyInOne("Give each element one JSON object.");
                }
                plain = text.hasNext() ? text.next() : Map.of();
                if (isCsv && text.hasNext()) {
                    throw manyInOne("Give each element a header and one row, or send the texts one at a time.");
                }
                plain = plain instanceof Document row ? row.fields() : plain;
            }
        } else {
            try {
                plain = Json.plain(document);
            } catch (ConversionException e) {
                throw Nesting.unusable(e);
            }
        }
        if (plain instanceof Map<?, ?> fields) {
            return fields;
        }
        throw notADocument(document);
    }

    private static DocumentException manyInOne(String resolution) {
        return new DocumentException("One of many documents is itself many documents.", resolution);
    }

    private static DocumentException notADocument(@Nullable Object value) {
        if (value instanceof List || value instanceof Object[]) {
            return new DocumentException(
                    "A list is not a document, since its values have no names.",
                    "Give a Map. For CSV, send its text and set inputFormat=csv.");
        }
        return new DocumentException(
                (value == null ? "Null" : "A " + value.getClass().getSimpleName()) + " is not a document.",
                "Give a Map, a JsonNode, a bean or record, or the text of a JSON object.");
    }
}
