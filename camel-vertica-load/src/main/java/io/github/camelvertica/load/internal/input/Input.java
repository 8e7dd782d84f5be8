package io.github.camelvertica.load.internal.input;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.internal.input.Body;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.input.Envelope;
import io.github.camelvertica.internal.input.Spool;
import io.github.camelvertica.internal.step.StepExchange;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.load.internal.Load;
import io.github.camelvertica.load.internal.Progress;
import java.util.Optional;
import java.util.Set;

/** The documents of a load, and those of them that failed. */
public final class Input {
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

    /** Those of the first document, which the others mostly share. */
    public Set<?> firstFieldNames() {
        Document first = body.first();
        try {
            return first == null ? Set.of() : first.fields().keySet();
        } catch (DocumentException failsWhenItIsLoaded) {
            return Set.of();
        }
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

    /** Leaves out an input that a select passed on for want of rows, since that is no row. */
    public <E extends Exception> void forEach(Spool.Action<Document, E> action) throws E {
        for (Document document : body) {
            if (!(document.content() instanceof Row row && row.isStandIn())) {
                action.accept(document);
            }
        }
    }

    public void fail(Document document, DocumentException cause) {
        if (call.failures().areRejected() && failed() >= load.maxRejects()) {
            throw new DocumentException(
                    "More than maxRejects=" + load.maxRejects() + " documents failed, so nothing is loaded. At index "
                            + document.index() + ": " + cause.getReason(),
                    "Correct them, or raise maxRejects.",
                    cause);
        }
        call.failures().add(document, cause);
    }

    public long failed() {
        return call.failures().count();
    }

    /** Whether this attempt will be undone, because a document has failed. */
    boolean isDoomed() {
        return call.hasPendingFailures()
                && !(call.database().isJoined() && call.failures().areRejected());
    }

    /** Ends the attempt if documents have failed, unless their rejects can be sent at once. */
    public void settle() {
        call.beforeCommit();
    }
}
