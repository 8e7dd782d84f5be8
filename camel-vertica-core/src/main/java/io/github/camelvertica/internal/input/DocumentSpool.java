package io.github.camelvertica.internal.input;

import java.io.Closeable;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Documents that must be read again, each with a note, in bounded memory. The rare one that cannot be written to disk
 * as it is, such as one that contains itself, stays in memory.
 */
public final class DocumentSpool<N extends Serializable> implements Closeable {
    /** A document with its note. */
    public record Noted<N>(Document document, N note) {}

    /** @param document null for the next of those that stayed in memory */
    private record Entry<N extends Serializable>(@Nullable SpooledDocument document, N note) implements Serializable {}

    private final Envelope whole;
    private final Spool<Entry<N>> spool = new Spool<>();
    private final List<Document> resident = new ArrayList<>();

    /** @param whole the message that the documents came in */
    public DocumentSpool(Envelope whole) {
        this.whole = whole;
    }

    public void add(Document document, N note) {
        SpooledDocument copy = SpooledDocument.of(document, whole);
        if (copy == null) {
            resident.add(document);
            spool.add(new Entry<>(null, note), "");
        } else {
            spool.add(new Entry<>(copy, note), copy.text() == null ? copy.fields() : copy.text());
        }
    }

    /** In the order in which they were added. */
    public Iterator<Noted<N>> iterator() {
        Iterator<Entry<N>> entries = spool.iterator();
        Iterator<Document> inMemory = List.copyOf(resident).iterator();
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return entries.hasNext();
            }

            @Override
            public Noted<N> next() {
                Entry<N> entry = entries.next();
                return new Noted<>(
                        entry.document() == null
                                ? inMemory.next()
                                : entry.document().restore(whole),
                        entry.note());
            }
        };
    }

    @Override
    public void close() {
        spool.close();
    }
}
