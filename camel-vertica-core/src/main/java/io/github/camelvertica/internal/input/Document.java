package io.github.camelvertica.internal.input;

import io.github.camelvertica.document.DocumentException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One input document. One that could not be read keeps its place among the many, and fails when it is used. */
public final class Document {
    private final long index;
    private final long line;
    private final @Nullable Object source;
    private final Envelope envelope;
    private final Map<?, ?> fields;
    private final @Nullable DocumentException unreadable;

    public Document(long index, @Nullable Object source, Envelope envelope, Map<?, ?> fields) {
        this(index, 0, source, envelope, fields, null);
    }

    Document(
            long index,
            long line,
            @Nullable Object source,
            Envelope envelope,
            Map<?, ?> fields,
            @Nullable DocumentException unreadable) {
        this.index = index;
        this.line = line;
        this.source = source;
        this.envelope = envelope;
        this.fields = fields;
        this.unreadable = unreadable;
    }

    public static Document empty(Envelope envelope) {
        return new Document(0, null, envelope, Map.of());
    }

    static Document unreadable(long index, @Nullable Object source, Envelope envelope, DocumentException why) {
        return new Document(index, 0, source, envelope, Map.of(), why);
    }

    /** Its place among the many, from 0. */
    public long index() {
        return index;
    }

    /** The line of CSV on which it begins, from 1; otherwise 0. */
    public long line() {
        return line;
    }

    /** The document as it came: a list's element, or the map that was parsed from JSON text. */
    public @Nullable Object source() {
        return source;
    }

    public Envelope envelope() {
        return envelope;
    }

    /** What it keeps in memory, even if it could not be read. */
    public @Nullable Object content() {
        return unreadable == null ? fields : source;
    }

    /**
     * The fields, which may be the caller's own map and must not be changed.
     *
     * @throws DocumentException if this is not a document
     */
    public Map<?, ?> fields() {
        if (unreadable != null) {
            throw unreadable;
        }
        return fields;
    }

    /** Why it is not a document, if it is not. */
    public @Nullable DocumentException whyUnreadable() {
        return unreadable;
    }
}
