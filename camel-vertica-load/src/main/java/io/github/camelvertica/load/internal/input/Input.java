package io.github.camelvertica.load.internal.input;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.input.Envelope;
import io.github.camelvertica.internal.input.Spool;
import io.github.camelvertica.internal.step.Failures;
import io.github.camelvertica.internal.step.MessageEnvelope;
import io.github.camelvertica.internal.step.ResultStream;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.load.internal.Load;
import io.github.camelvertica.load.internal.Progress;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The documents of a load, and those of them that failed. The body is left alone until it is first needed. */
public final class Input implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Input.class);

    private final Load load;
    private final MessageEnvelope envelope;
    private final Function<Boolean, Failures> newFailures;
    private final Runnable forbidRetry;
    private @Nullable Reading reading;
    private @Nullable Failures failures;
    private @Nullable Spool<SpooledDocument> kept;
    private @Nullable Document first;

    /** @param newFailures given whether the body is many documents */
    public Input(Load load, MessageEnvelope envelope, Function<Boolean, Failures> newFailures, Runnable forbidRetry) {
        this.load = load;
        this.envelope = envelope;
        this.newFailures = newFailures;
        this.forbidRetry = forbidRetry;
    }

    public Envelope envelope() {
        return envelope;
    }

    public boolean isEmpty() {
        open();
        return first == null;
    }

    /** Those of the first document, which the others mostly share. */
    public Set<?> firstFieldNames() {
        open();
        try {
            return first == null ? Set.of() : first.fields().keySet();
        } catch (DocumentException failsWhenItIsLoaded) {
            return Set.of();
        }
    }

    /** The columns that every document has, if the body is a select's stream. */
    public Optional<Columns> selected() {
        open();
        if (!(envelope.message().getBody() instanceof ResultStream stream)) {
            return Optional.empty();
        }
        boolean unmerged = first == null
                || (first.fields() instanceof Row row
                        && row.columns().equals(stream.columns())
                        && row.size() == stream.columns().size());
        return unmerged ? Optional.of(stream.columns()) : Optional.empty();
    }

    /** Makes sure that the documents can be read more than once. */
    public void keep(Progress progress) {
        if (kept != null || !envelope.isSingleUse()) {
            return;
        }
        Spool<SpooledDocument> spool = new Spool<>();
        kept = spool;
        progress.start("spooled");
        readBody(document -> {
            SpooledDocument copy;
            try {
                copy = SpooledDocument.of(document, envelope);
            } catch (DocumentException e) {
                fail(document, e);
                return;
            }
            spool.add(copy, copy.fields());
            progress.count();
        });
    }

    public <E extends Exception> void forEach(Spool.Action<Document, E> action) throws E {
        if (kept == null) {
            readBody(action);
        } else {
            kept.forEach(document -> action.accept(document.restore(envelope)));
        }
    }

    private <E extends Exception> void readBody(Spool.Action<Document, E> action) throws E {
        open();
        try (Reading documents = reading == null ? new Reading(envelope) : reading) {
            reading = null;
            for (Document document = documents.next(); document != null; document = documents.next()) {
                action.accept(document);
            }
        }
    }

    private Failures open() {
        if (failures == null) {
            if (envelope.isSingleUse()) {
                forbidRetry.run();
            }
            Reading opened = new Reading(envelope);
            reading = opened;
            failures = newFailures.apply(opened.isMany());
            first = opened.peek();
        }
        return failures;
    }

    public void fail(Document document, DocumentException cause) {
        if (open().areRejected() && failed() >= load.maxRejects()) {
            throw new DocumentException(
                    "More than maxRejects=" + load.maxRejects() + " documents failed, so nothing is loaded. At index "
                            + document.index() + ": " + cause.getReason(),
                    "Correct them, or raise maxRejects.",
                    cause);
        }
        open().add(document, cause);
        if (open().anySent()) {
            // A retry would send them again.
            forbidRetry.run();
        }
    }

    public long failed() {
        return open().count();
    }

    /** Whether a document has failed that has nowhere to go, so that the load will. */
    boolean isDoomed() {
        return failed() > 0 && !open().areRejected();
    }

    /** Sends the rejects, or throws the failures. */
    public void settle() {
        if (failed() > 0) {
            forbidRetry.run();
            open().settle();
        }
    }

    /** Never throws, because the load may have committed. */
    @Override
    public void close() {
        try (Spool<SpooledDocument> unusedSpool = kept;
                Reading unusedReading = reading) {
            kept = null;
            reading = null;
        } catch (RuntimeException e) {
            LOG.warn("Step '{}' could not close its input.", load.label(), e);
        }
    }
}
