package io.github.camelvertica.internal.batch;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;

/**
 * Gathers concurrent requests into batches. A request is sent at once if no batch is running, and otherwise with all
 * that came while that one ran, so a lone request never waits.
 *
 * <p>One thread at a time has the turn. It takes requests from the head of the queue and runs them, and then passes the
 * turn to the new head: to its caller if that is waiting, and otherwise to a thread of the executor. So submitted
 * requests run in their order, and callers that wait need no other thread. A request never joins a batch that is already
 * running, since that batch began too early to see what its caller has written.
 *
 * <p>A batch may be stuck behind a lock. A caller that has waited for longer than its patience therefore runs the
 * waiting callers' requests beside that batch. Submitted requests stay in the queue, to keep their order.
 *
 * <p>Callers that send one request after another would split into two crowds, each waiting out the other's batch. So just
 * after a batch, the next may linger until that one's callers are back, for a quarter of its time at most. The only
 * caller never does, since it is back already.
 */
public final class RequestBatcher<Q, R> {
    /** Runs a batch. If it throws, each request fails with that. */
    @FunctionalInterface
    public interface Work<Q, R> {
        /** Gives an outcome for each request, in their order. */
        List<Outcome<R>> run(List<Q> requests);
    }

    private final Work<Q, R> work;
    private final long maxWeight;
    private final Executor threads;
    private final Duration patience;
    private final Deque<Request> queue = new ArrayDeque<>();
    private boolean turnTaken;

    private final long maxLingerNanos;

    /** How long the queue will be if the last batch's callers come back, and until when that is waited for. */
    private int expected;

    private long lingerUntil;

    /** @param maxWeight the most that the requests of one batch weigh together, unless the first alone weighs more */
    public RequestBatcher(Work<Q, R> work, long maxWeight, Executor threads, Duration patience, Duration maxLinger) {
        this.maxLingerNanos = maxLinger.toNanos();
        this.work = work;
        this.maxWeight = maxWeight;
        this.threads = threads;
        this.patience = patience;
    }

    /** Waits for the result on this thread, which may run the batch. An interrupt does not end the wait, and is kept. */
    public R call(Q content, long weight) {
        Request request = new Request(content, weight, true);
        if (enqueue(request) || awaitTurn(request)) {
            linger();
            runBatch();
        }
        return request.outcome.join().get();
    }

    /** Returns at once. The future is completed on the thread that ran the batch, and never exceptionally. */
    public CompletableFuture<Outcome<R>> submit(Q content, long weight) {
        Request request = new Request(content, weight, false);
        if (enqueue(request)) {
            threads.execute(this::runBatch);
        }
        return request.outcome;
    }

    /** Whether the request has got the turn. */
    private synchronized boolean enqueue(Request request) {
        queue.add(request);
        request.hasTurn = !turnTaken;
        turnTaken = true;
        if (queue.size() == expected) {
            notifyAll();
        }
        return request.hasTurn;
    }

    private synchronized void linger() {
        try {
            while (queue.size() < expected && lingerUntil - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, lingerUntil - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void expectBack(List<Request> batch, long began) {
        long now = System.nanoTime();
        expected = queue.size();
        for (Request request : batch) {
            expected += request.waits ? 1 : 0;
        }
        lingerUntil = now + Math.min(maxLingerNanos, (now - began) / 4);
    }

    /** False if the request runs in a batch that did not need its turn. */
    private boolean awaitTurn(Request request) {
        boolean interrupted = false;
        try {
            return request.turn.get(patience.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            interrupted = true;
        } catch (TimeoutException | ExecutionException outOfPatience) {
            // It goes on below, as an interrupted caller does.
        }
        List<Request> beside = takeWaitingCallers(request);
        if (!beside.isEmpty()) {
            complete(beside, run(beside));
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return request.turn.join();
    }

    /** None if the request has been taken, or given the turn, in the meantime. */
    private synchronized List<Request> takeWaitingCallers(Request request) {
        if (request.hasTurn || !queue.remove(request)) {
            return List.of();
        }
        List<Request> taken = take(request.weight, other -> other.waits && !other.hasTurn);
        taken.add(0, request);
        return taken;
    }

    private synchronized List<Request> take(long weightSoFar, Predicate<Request> wanted) {
        List<Request> taken = new ArrayList<>();
        long weight = weightSoFar;
        for (Iterator<Request> waiting = queue.iterator(); waiting.hasNext(); ) {
            Request next = waiting.next();
            if (weight > 0 && weight + next.weight > maxWeight) {
                break;
            } else if (wanted.test(next)) {
                waiting.remove();
                taken.add(next);
                weight += next.weight;
            }
        }
        return taken;
    }

    private void runBatch() {
        List<Request> batch = take(0, request -> true);
        long began = System.nanoTime();
        List<Outcome<R>> outcomes = run(batch);
        if (maxLingerNanos > 0) {
            expectBack(batch, began);
        }
        passTurn();
        complete(batch, outcomes);
    }

    private void passTurn() {
        Request next;
        synchronized (this) {
            next = queue.peek();
            turnTaken = next != null;
            if (next == null) {
                return;
            }
            next.hasTurn = true;
        }
        if (next.waits) {
            next.turn.complete(true);
        } else {
            threads.execute(this::runBatch);
        }
    }

    private List<Outcome<R>> run(List<Request> batch) {
        List<Q> contents = new ArrayList<>(batch.size());
        batch.forEach(request -> contents.add(request.content));
        try {
            List<Outcome<R>> outcomes = work.run(contents);
            if (outcomes.size() != batch.size()) {
                throw new IllegalStateException(batch.size() + " requests had " + outcomes.size() + " outcomes");
            }
            return outcomes;
        } catch (RuntimeException | Error e) {
            return Collections.nCopies(batch.size(), Outcome.failed(e));
        }
    }

    private void complete(List<Request> batch, List<Outcome<R>> outcomes) {
        for (int i = 0; i < batch.size(); i++) {
            batch.get(i).outcome.complete(outcomes.get(i));
            batch.get(i).turn.complete(false);
        }
    }

    private final class Request {
        final Q content;
        final long weight;
        final boolean waits;
        final CompletableFuture<Outcome<R>> outcome = new CompletableFuture<>();

        /** Wakes its caller: with true to run a batch, with false once there is an outcome. */
        final CompletableFuture<Boolean> turn = new CompletableFuture<>();

        boolean hasTurn;

        Request(Q content, long weight, boolean waits) {
            this.content = content;
            this.weight = weight;
            this.waits = waits;
        }
    }
}
