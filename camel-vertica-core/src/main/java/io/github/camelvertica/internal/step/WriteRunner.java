package io.github.camelvertica.internal.step;

import io.github.camelvertica.internal.batch.Bisector;
import io.github.camelvertica.internal.batch.OrderedDispatcher;
import io.github.camelvertica.internal.batch.Outcome;
import io.github.camelvertica.internal.batch.RequestBatcher;
import io.github.camelvertica.internal.jdbc.Blame;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.jdbc.StatementException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link Write} in a transaction and commits it. Small exchanges that come at the same time share one commit.
 *
 * <p>A group that is refused is split by exchange, so each ends as it would have alone. An exchange whose caller is
 * waiting then settles its failures on that caller's thread. A pipelined one settles them before the next is written,
 * since its sender's exchanges have an order. Where a checkpoint would skip an exchange that was overtaken, those behind
 * one that has failed are held back, and each is written in its turn, after any redelivery.
 */
public final class WriteRunner<R> {
    /** Of the documents of one group, and so of one exchange that may join a group. */
    private static final long MAX_GROUP_BYTES = 2L << 20;

    /** Enough for the callers of a commit to come back, and share the next with those that were waiting. */
    private static final Duration MAX_LINGER = Duration.ofMillis(2);

    private static final ThreadLocal<Boolean> WRITING_FOR_OTHERS = ThreadLocal.withInitial(() -> false);

    /** In place of the outcome of an exchange that has not been tried. */
    private static final class HeldBack extends RuntimeException {
        private static final long serialVersionUID = 1L;

        HeldBack() {
            super(null, null, false, false);
        }
    }

    private record Request(StepExchange call, boolean pipelined) {}

    private final Step step;
    private final Write<R> write;
    private final RequestBatcher<Request, R> batcher;

    /** The pipelined exchanges that have failed or been held back, and not yet ended. No other may be written before them. */
    private final Set<StepExchange> unsettled = ConcurrentHashMap.newKeySet();

    public WriteRunner(Step step, Write<R> write) {
        this.step = step;
        this.write = CheckpointedWrite.of(write, step.checkpoint());
        batcher = step.batcher(this::writeGroup, MAX_GROUP_BYTES, MAX_LINGER);
    }

    /** Whether this thread is sending a pipelined exchange's rejects, so that pending writes cannot end before it does. */
    static boolean isWritingForOthers() {
        return WRITING_FOR_OTHERS.get();
    }

    /** Writes an exchange whose body has been {@linkplain StepExchange#read read}, and delivers its result. */
    public void run(StepExchange call) {
        write.admit(call);
        long bytes = bytesIfShared(call);
        prepare(call);
        write.deliver(
                call,
                call.attempts()
                        .make(() -> bytes < 0 || !call.attempts().mayStartAgain()
                                ? alone(call)
                                : batcher.call(new Request(call, false), bytes)));
    }

    /** The same for {@link Operation#begin}. */
    public Operation.@Nullable Pending begin(StepExchange call) {
        long bytes = bytesIfShared(call);
        if (bytes < 0 || !unsettled.isEmpty()) {
            return null;
        }
        write.admit(call);
        step.awaitPendingWrites(this);
        CompletableFuture<Outcome<R>> outcome;
        synchronized (this) {
            outcome = batcher.submit(new Request(call, true), bytes);
            step.database().changes().addPendingWrite(OrderedDispatcher.sender(), this, write.tables(), outcome);
        }
        return new Operation.Pending(outcome, bytes, () -> finish(call, outcome.join()));
    }

    private void finish(StepExchange call, Outcome<R> outcome) {
        if (unsettled.contains(call)) {
            call.whenDone(() -> unsettled.remove(call));
        }
        if (outcome.failure() instanceof HeldBack) {
            run(call);
        } else {
            write.deliver(call, outcome.get());
        }
    }

    /** Negative if the exchange gets a transaction of its own. */
    private long bytesIfShared(StepExchange call) {
        if (!call.database().isShared() || !call.body().canReadAhead() || !write.canShare(call)) {
            return -1;
        }
        long bytes = call.bytes(MAX_GROUP_BYTES);
        return bytes < MAX_GROUP_BYTES ? bytes : -1;
    }

    private void prepare(StepExchange call) {
        if (step.rejectRoute() != null) {
            call.body().keep();
        } else if (!call.body().canReadAgain()) {
            // There will be no second attempt, so the first must have the types of now.
            call.attempts().typesHaveChanged();
        }
    }

    private List<Outcome<R>> writeGroup(List<Request> requests) {
        List<Outcome<R>> outcomes = new ArrayList<>(requests.size());
        Bisector.bisect(
                requests,
                part -> {
                    boolean heldBack = !unsettled.isEmpty() && part.stream().anyMatch(Request::pipelined);
                    if (part.size() == 1) {
                        note(
                                part.get(0),
                                heldBack ? Outcome.failed(new HeldBack()) : Outcome.from(() -> last(part.get(0))),
                                outcomes);
                        return null;
                    } else if (heldBack) {
                        return new HeldBack();
                    }
                    List<StepExchange> calls = part.stream().map(Request::call).toList();
                    try {
                        together(calls).forEach(result -> outcomes.add(Outcome.of(result)));
                    } catch (RuntimeException e) {
                        // A lone statement has committed by the time that its count is found wrong.
                        if (!Blame.isOutage(e) && calls.get(0).attempts().mayStartAgain()) {
                            return e;
                        }
                        part.forEach(request -> note(request, Outcome.failed(e), outcomes));
                    }
                    return null;
                },
                (request, refusal) -> {});
        return outcomes;
    }

    private void note(Request request, Outcome<R> outcome, List<Outcome<R>> outcomes) {
        if (outcome.failure() != null && request.pipelined() && write.skipsWhatIsOvertaken()) {
            unsettled.add(request.call());
        }
        outcomes.add(outcome);
    }

    private R last(Request request) {
        if (!request.pipelined()) {
            return alone(request.call());
        }
        boolean outer = WRITING_FOR_OTHERS.get();
        WRITING_FOR_OTHERS.set(true);
        try {
            return request.call().attempts().make(() -> alone(request.call()));
        } finally {
            WRITING_FOR_OTHERS.set(outer);
        }
    }

    private R alone(StepExchange call) {
        try {
            return together(List.of(call)).get(0);
        } catch (StatementException e) {
            // So a clean write pays nothing for the search, and a refused commit gets one too.
            throw Blame.isDocuments(e) && call.attempts().mayIsolate() && write.isolates(call)
                    ? call.attempts().isolate()
                    : e;
        }
    }

    private List<R> together(List<StepExchange> calls) {
        StepExchange first = calls.get(0);
        Database database = first.database();
        try {
            return write.around(database, () -> database.run(write.intent(calls), session -> attempt(calls, session)));
        } finally {
            first.recordWrite(write.tables());
        }
    }

    private List<R> attempt(List<StepExchange> calls, Session session) throws SQLException {
        calls.forEach(call -> call.attempts().forgetPendingFailures());
        if (!calls.get(0).body().canReadAgain()) {
            session.transaction().forbidRetry();
        }
        try {
            List<R> results = writeOrBlame(calls, session);
            calls.forEach(call -> call.attempts().beforeCommit());
            if (session.transaction().isJoined()) {
                // A checkpoint moves here, so that its failure undoes this step alone.
                session.transaction().commit();
            }
            return results;
        } finally {
            if (!session.transaction().isRepeatable()) {
                calls.forEach(call -> call.attempts().forbidStartingAgain());
            }
        }
    }

    /** No document is blamed, and so none rejected, by a write whose checkpoint another instance has moved. */
    private List<R> writeOrBlame(List<StepExchange> calls, Session session) throws SQLException {
        List<R> results;
        try {
            results = write.write(calls, session);
        } catch (SQLException | RuntimeException e) {
            RuntimeException failure =
                    e instanceof SQLException refusal ? session.failure(refusal) : (RuntimeException) e;
            if (failure instanceof Attempts.Screened || Blame.isDocuments(failure)) {
                session.transaction().checkGuard();
            }
            throw failure;
        }
        if (anyHasPendingFailures(calls)) {
            session.transaction().checkGuard();
        }
        return results;
    }

    /** A loop, because a stream costs a lone message a measurable share of its time. */
    private static boolean anyHasPendingFailures(List<StepExchange> calls) {
        for (StepExchange call : calls) {
            if (call.hasPendingFailures()) {
                return true;
            }
        }
        return false;
    }
}
