package io.github.camelvertica.internal.input;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.internal.value.Columns;
import java.io.Closeable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The documents of one message, for a step that may read them several times. It alone knows whether that is possible.
 * The message's body is left alone until it is first needed. Each iterator starts again from the first document, and
 * ends the one before it.
 */
public final class Body implements Iterable<Document>, Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(Body.class);

    /** What a step takes the body for. */
    public enum Use {
        /** One document or many. A null or blank body is the empty document. */
        EACH,
        /** The same, but a null or blank body has no documents. */
        EACH_OR_NONE,
        /** One document. Any other body is the empty document. */
        ONCE,
        /** The same, but a body that reading would use up is left unread. */
        ONCE_IF_KEPT,
        /** The empty document, whatever the body is. */
        UNREAD
    }

    private final Envelope envelope;
    private final Use use;
    private final boolean singleUse;
    private @Nullable BitSet leftOut;
    private @Nullable BitSet hidden;
    private long skipped = -1;
    private @Nullable Documents source;
    private @Nullable Document first;
    private @Nullable RuntimeException failure;
    private @Nullable DocumentSpool<Boolean> kept;

    /** How many documents have been taken from the source, apart from a look at the first. */
    private long taken;

    private volatile boolean closed;

    public Body(Envelope envelope, Use use) {
        this.envelope = envelope;
        this.use = use != Use.ONCE_IF_KEPT ? use : envelope.isSingleUse() ? Use.UNREAD : Use.ONCE;
        singleUse = this.use != Use.UNREAD && envelope.isSingleUse();
    }

    public Envelope envelope() {
        return envelope;
    }

    /** Whether it is a list, an array or the like, even one of no or one document. */
    public boolean isMany() {
        return source().isMany();
    }

    /** Null if there are no documents. */
    public @Nullable Document first() {
        source();
        return first;
    }

    /** The columns of the query whose rows it is, if it is a stream of rows. */
    public Optional<Columns> columns() {
        return singleUse && envelope.body() instanceof RowStream rows ? Optional.of(rows.columns()) : Optional.empty();
    }

    /** Whether reading uses up the message's body, so that later steps find nothing in it. */
    public boolean isSingleUse() {
        return singleUse;
    }

    /** Whether it is one document, which was taken from a stream that later steps would find empty. */
    public boolean isUsedUpDocument() {
        return singleUse && use != Use.ONCE && first() != null && !isMany();
    }

    /** It reads nothing to find out, so that a body is still whole if no connection can be had. */
    public boolean canReadAgain() {
        return !singleUse || kept != null || use == Use.ONCE || (source != null && !source.isMany());
    }

    /** Whether it may be read before there is a connection. A stream that is still whole must stay so until then. */
    public boolean canReadAhead() {
        return canReadAgain() && (!singleUse || use == Use.ONCE || source != null);
    }

    /** Makes sure that it can be read again, by spooling it as it is read if it must. Call it before any iterator. */
    public void keep() {
        if (!canReadAgain()) {
            checkUnread();
            kept = new DocumentSpool<>(envelope);
        }
    }

    /** How many documents have been read so far. */
    public long count() {
        return taken;
    }

    /** Keeps a document out of every later reading. */
    public void leaveOut(Document document) {
        if (leftOut == null) {
            leftOut = new BitSet();
        }
        leftOut.set(Math.toIntExact(document.index()));
    }

    /**
     * Hides documents from later readings, in place of those that were hidden before.
     *
     * @param indexes null for none
     */
    public void hide(@Nullable BitSet indexes) {
        hidden = indexes;
    }

    /** Notes how many of its documents a checkpoint has skipped. */
    public void setSkipped(long count) {
        skipped = count;
    }

    /** Empty unless the step has a checkpoint. */
    public OptionalLong skipped() {
        return skipped < 0 ? OptionalLong.empty() : OptionalLong.of(skipped);
    }

    /** The hidden documents, apart from those that are left out or unreadable. */
    public List<Document> hidden() {
        List<Document> found = new ArrayList<>();
        if (hidden != null) {
            reading(document -> has(hidden, document) && !has(leftOut, document) && document.whyUnreadable() == null)
                    .forEachRemaining(found::add);
        }
        return found;
    }

    private static boolean has(@Nullable BitSet indexes, Document document) {
        return indexes != null && document.index() < indexes.length() && indexes.get((int) document.index());
    }

    public List<Document> toList() {
        List<Document> all = new ArrayList<>();
        forEach(all::add);
        return all;
    }

    @Override
    public Iterator<Document> iterator() {
        return reading(document -> !has(leftOut, document) && !has(hidden, document));
    }

    /** Every document, even one that is hidden or left out. */
    public Iterator<Document> all() {
        return reading(document -> true);
    }

    private Iterator<Document> reading(Predicate<Document> wanted) {
        if (!isMany()) {
            return first == null || !wanted.test(first)
                    ? Collections.emptyIterator()
                    : List.of(first).iterator();
        } else if (kept == null && taken > 0) {
            if (singleUse) {
                checkUnread();
            }
            source().close();
            source = null;
            taken = 0;
        }
        return new Reading(source(), wanted);
    }

    private void checkUnread() {
        if (taken > 0) {
            throw ReadOnce.alreadyRead();
        }
    }

    private Documents source() {
        if (source == null) {
            source = read(this::open);
        }
        return source;
    }

    private Documents open() {
        Documents opened = switch (use) {
            case EACH -> Documents.of(envelope);
            case EACH_OR_NONE -> Documents.orNone(envelope);
            case UNREAD -> Documents.only(envelope, Map.of());
            default -> Documents.only(envelope, Documents.oneOrEmpty(envelope).fields());
        };
        try {
            first = opened.hasNext() ? opened.next() : null;
        } catch (RuntimeException e) {
            try (opened) {
                throw e;
            }
        }
        if (!opened.isMany()) {
            // So that a cached stream is rewound before anything else reads it.
            opened.close();
        }
        return opened;
    }

    /** A source that has failed is never asked again, since it might go on after the fault or look empty. */
    private <T extends @Nullable Object> T read(Supplier<T> fromSource) {
        if (failure != null) {
            throw failure;
        }
        try {
            return fromSource.get();
        } catch (RuntimeException e) {
            failure = e;
            throw e;
        }
    }

    /** Never throws, because the step may have committed. */
    @Override
    public void close() {
        closed = true;
        try (Documents unusedSource = source;
                DocumentSpool<Boolean> unusedSpool = kept) {
            kept = null;
        } catch (RuntimeException e) {
            LOG.warn("A message's body could not be closed.", e);
        }
    }

    /** What has been kept, and then the rest of the source. */
    private final class Reading implements Iterator<Document> {
        private final Documents rest;
        private final Predicate<Document> wanted;
        private Iterator<DocumentSpool.Noted<Boolean>> spooled =
                kept == null ? Collections.emptyIterator() : kept.iterator();
        private @Nullable Document next;

        Reading(Documents rest, Predicate<Document> wanted) {
            this.rest = rest;
            this.wanted = wanted;
        }

        @Override
        public boolean hasNext() {
            if (closed) {
                throw new DocumentException(
                        "The documents can no longer be read, because their exchange has ended.",
                        "Read them in the route.");
            }
            while (next == null) {
                Document document = spooled.hasNext() ? spooled.next().document() : read(this::take);
                if (document == null) {
                    return false;
                }
                next = wanted.test(document) ? document : null;
            }
            return true;
        }

        private @Nullable Document take() {
            spooled = Collections.emptyIterator();
            Document document = taken == 0 ? first : rest.hasNext() ? rest.next() : null;
            if (document != null) {
                taken++;
                if (kept != null) {
                    kept.add(document, true);
                }
            }
            return document;
        }

        @Override
        public Document next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            Document document = requireNonNull(next);
            next = null;
            return document;
        }
    }
}
