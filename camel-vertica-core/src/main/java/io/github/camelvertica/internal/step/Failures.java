package io.github.camelvertica.internal.step;

import io.github.camelvertica.document.BatchException;
import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.input.Body;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.input.DocumentSpool;
import io.github.camelvertica.internal.jdbc.Blame;
import io.github.camelvertica.internal.jdbc.StepMetrics;
import io.github.camelvertica.internal.value.SizeEstimator;
import io.github.camelvertica.jdbc.StatementException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The documents of one exchange that failed. A failure is pending until {@link Attempts#make} settles it: it goes
 * to the reject route if there is one, and otherwise fails the exchange.
 */
public final class Failures {
    /** The most that are held, and fewer if they are large. More rejects wait on disk; other failures end the work. */
    private static final int MAX_HELD = 10_000;

    private final StepExchange call;
    private final @Nullable RejectRoute route;
    private final List<DocumentSpool.Noted<StepException>> held = new ArrayList<>();
    private final SizeEstimator size = new SizeEstimator();
    private @Nullable DocumentSpool<StepException> spooled;
    private long pending;
    private long rejected;
    private boolean mayBeOfOldTypes;

    Failures(StepExchange call) {
        this.call = call;
        route = call.step().rejectRoute();
    }

    /** Whether the other documents go on when one fails. */
    public boolean areRejected() {
        return route != null;
    }

    /** Those that are pending, and those that have been rejected. */
    public long count() {
        return pending + rejected;
    }

    public long rejected() {
        return rejected;
    }

    boolean anyPending() {
        return pending > 0;
    }

    /** @throws StepException the cause, if it is not the document's fault or has cost the caller's transaction */
    public void add(Document document, StepException cause) {
        if (!Blame.isDocuments(cause) || call.database().isDoomed()) {
            throw cause;
        }
        held.add(new DocumentSpool.Noted<>(
                document, document.line() == 0 ? cause : cause.withDetail("It is on line " + document.line() + ".")));
        size.add(document.content());
        mayBeOfOldTypes |= Blame.mayBeOfOldTypes(cause);
        pending++;
        if (held.size() >= MAX_HELD || size.isFull()) {
            spill();
        }
    }

    private void spill() {
        if (route == null) {
            throw asException();
        }
        DocumentSpool<StepException> spool =
                spooled == null ? new DocumentSpool<>(call.body().envelope()) : spooled;
        spooled = spool;
        inOrder().forEach(failed -> spool.add(failed.document(), portable(failed.note())));
        held.clear();
        size.clear();
    }

    /** A driver's own exception may hold things that cannot be written to disk, and a stack trace outweighs a document. */
    private static StepException portable(StepException failure) {
        if (!(failure instanceof StatementException refused && refused.getCause() instanceof SQLException cause)) {
            return failure;
        }
        SQLException plain = new SQLException(cause.getMessage(), cause.getSQLState(), cause.getErrorCode());
        StatementException copy = StatementException.of(refused.getKind(), plain, false, refused.getConstraint());
        plain.setStackTrace(new StackTraceElement[0]);
        copy.setStackTrace(new StackTraceElement[0]);
        return copy;
    }

    boolean mayBeOfOldTypes() {
        return mayBeOfOldTypes;
    }

    /**
     * Sends the rejects, and leaves them out of the body from now on.
     *
     * @throws StepException if there is no reject route: the one document's own, or a {@link BatchException}
     */
    void settle() {
        if (route == null) {
            throw asException();
        }
        if (spooled != null) {
            spooled.iterator().forEachRemaining(failed -> reject(failed, route));
        }
        inOrder().forEach(failed -> reject(failed, route));
        forgetPending();
    }

    private void reject(DocumentSpool.Noted<StepException> failed, RejectRoute destination) {
        Body body = call.body();
        destination.send(
                failed.document(), call, failed.note().inStep(call.step().label()));
        body.leaveOut(failed.document());
        rejected++;
        call.step().metrics().add(StepMetrics.Counter.REJECTS, 1);
        if (!body.isMany()) {
            call.stopRoute();
        }
    }

    /** For an attempt that starts again, and will find them again. */
    void forgetPending() {
        if (spooled != null) {
            spooled.close();
            spooled = null;
        }
        held.clear();
        size.clear();
        pending = 0;
        mayBeOfOldTypes = false;
    }

    private StepException asException() {
        if (!call.body().isMany()) {
            return held.get(0).note();
        }
        return new BatchException(
                inOrder()
                        .map(failed -> new BatchException.Failure(
                                failed.document().index(), failed.document().source(), failed.note()))
                        .toList(),
                held.size() >= call.body().count());
    }

    private Stream<DocumentSpool.Noted<StepException>> inOrder() {
        return held.stream()
                .sorted(Comparator.comparingLong(failed -> failed.document().index()));
    }
}
