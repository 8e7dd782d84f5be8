package io.github.camelvertica.load.internal.input;

import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.input.Documents;
import io.github.camelvertica.internal.input.Envelope;
import io.github.camelvertica.internal.step.MessageEnvelope;
import io.github.camelvertica.internal.step.ResultStream;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One pass over the documents of a body. The chunks of a select's stream count as the rows in them. */
final class Reading implements AutoCloseable {
    private final Documents documents;
    private final boolean selected;
    private final Envelope envelope;
    private Iterator<?> chunk = Collections.emptyIterator();
    private long index;
    private @Nullable Document peeked;

    Reading(MessageEnvelope envelope) {
        this.envelope = envelope;
        selected = envelope.message().getBody() instanceof ResultStream;
        documents = Documents.orNone(envelope);
    }

    boolean isMany() {
        return documents.isMany();
    }

    @Nullable
    Document peek() {
        peeked = next();
        return peeked;
    }

    /** Null after the last. */
    @Nullable
    Document next() {
        Document document = peeked;
        if (document != null) {
            peeked = null;
            return document;
        }
        if (!chunk.hasNext()) {
            document = documents.hasNext() ? documents.next() : null;
            if (document == null || !selected || !(document.source() instanceof List<?> rows)) {
                return document;
            }
            chunk = rows.iterator();
        }
        Map<?, ?> row = (Map<?, ?>) chunk.next();
        return new Document(index++, row, envelope, row);
    }

    @Override
    public void close() {
        documents.close();
    }
}
