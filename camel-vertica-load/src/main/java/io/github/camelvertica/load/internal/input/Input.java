package io.github.camelvertica.load.internal.input;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.input.Body;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.input.Envelope;
import io.github.camelvertica.internal.step.StepExchange;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.load.internal.Load;
import io.github.camelvertica.load.internal.Progress;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The documents of a load, and those of them that failed. */
public final class Input implements Iterable<Document> {
    private final Load load;
    private final StepExchange call;
    private final Body body;

    public Input(Load load, StepExchange call) {
        this.load = load;
        this.call = call;
        body = call.body();
    }

    public Envelope envelope() {
        return body.envelope();
    }

    public boolean isEmpty() {
        return body.first() == null;
    }

    /** The columns that every document has, if the body is a select's stream. */
    public Optional<Columns> selected() {
        Document first = body.first();
        return body.columns()
                .filter(columns -> first == null
                        || (first.fields() instanceof Row row
                                && row.columns().equals(columns)
                                && row.size() == columns.size()));
    }

    /** Reads a stream to its end, and makes sure that its documents can be read again. */
    public void keep(Progress progress) {
        if (body.isSingleUse()) {
            body.keep();
            progress.start("spooled");
            body.forEach(document -> progress.count());
        }
    }

    /** Leaves out any that {@link #isStandIn}. */
    @Override
    public Iterator<Document> iterator() {
        Iterator<Document> all = body.iterator();
        return new Iterator<>() {
            private @Nullable Document next;

            @Override
            public boolean hasNext() {
                while (next == null && all.hasNext()) {
                    Document document = all.next();
                    next = isStandIn(document) ? null : document;
                }
                return next != null;
            }

            @Override
            public Document next() {
                Document document = hasNext() ? next : null;
                if (document == null) {
                    throw new NoSuchElementException();
                }
                next = null;
                return document;
            }
        };
    }

    public boolean isMany() {
        return body.isMany();
    }

    public boolean canReadAgain() {
        return body.canReadAgain();
    }

    /** Whether a document that fails is sent away, so that the others can be loaded. */
    public boolean rejects() {
        return call.failures().areRejected() && failed() < load.maxRejects();
    }

    public StepExchange call() {
        return call;
    }

    /** For failures that went straight to the exchange, and not through {@link #fail}. */
    public void checkRejects() {
        if (failed() > load.maxRejects()) {
            throw tooManyRejects("", null);
        }
    }

    /** Whether it is the input that a select passed on for want of rows, which is no row. */
    public static boolean isStandIn(Document document) {
        return document.content() instanceof Row row && row.isStandIn();
    }

    public void fail(Document document, StepException cause) {
        if (call.failures().areRejected() && failed() >= load.maxRejects()) {
            throw tooManyRejects(" At index " + document.index() + ": " + cause.getReason(), cause);
        }
        call.failures().add(document, cause);
    }

    private DocumentException tooManyRejects(String detail, @Nullable StepException cause) {
        return new DocumentException(
                "More than maxRejects=" + load.maxRejects() + " documents failed, so nothing is loaded." + detail,
                "Correct them, or raise maxRejects.",
                cause);
    }

    public long failed() {
        return call.failures().count();
    }

    /** Whether this attempt will be undone, because a document has failed. */
    public boolean isDoomed() {
        return call.hasPendingFailures()
                && !(call.database().isJoined() && call.failures().areRejected());
    }

    /** Ends the attempt if documents have failed, unless their rejects can be sent at once. */
    public void settle() {
        call.attempts().beforeCommit();
    }

    /** Says that the load may have changed the table's columns. */
    public void recordSchemaChange() {
        call.recordSchemaChange();
    }
}
