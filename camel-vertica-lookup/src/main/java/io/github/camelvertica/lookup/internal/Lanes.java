package io.github.camelvertica.lookup.internal;

import io.github.camelvertica.lookup.internal.plan.LookupResult;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Continues waiting exchanges, off the query's thread. Those that one thread sent go on one at a time and in the order
 * in which it sent them, so a route keeps its order and its degree of concurrency. A lane that is full holds its sender
 * back. No lane waits for itself, so none can deadlock.
 */
final class Lanes {
    private static final Logger LOG = LoggerFactory.getLogger(Lanes.class);

    /** After this many exchanges that each had its lane to itself, their senders are taken to be waiting for them. */
    private static final int LONE_STREAK = 16;

    /** How often one is still let go, in case its sender has more to send. */
    private static final long PROBE_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    /** The lane that this thread is running, of whichever lookup. It is the sender of whatever the thread sends. */
    private static final ThreadLocal<@Nullable Sender> RUNNING = new ThreadLocal<>();

    /** A lane as a sender. By value, so that it stays the same when the lane empties and fills again. */
    private record Sender(Lanes owner, Object upstream) {}

    private record Waiting(CompletableFuture<LookupResult> answer, Runnable continuation) {}

    private final Executor threads;
    private final Map<Object, Lane> lanes = new ConcurrentHashMap<>();
    private int lone;
    private long nextProbe = System.nanoTime();

    Lanes(Executor threads) {
        this.threads = threads;
    }

    /** Whether this thread's earlier exchanges have all gone on, so that the next may go on at once without overtaking. */
    boolean isClear() {
        return lanes.isEmpty() || !lanes.containsKey(sender());
    }

    /** Whether the caller had better wait for its answer than be continued on another thread. */
    boolean shouldWait() {
        // A loop or a sequential split comes back from our own lane, and would open a new lane each time round.
        for (Object sender = sender(); sender instanceof Sender lane; sender = lane.upstream()) {
            if (lane.owner() == this) {
                return true;
            }
        }
        synchronized (this) {
            long now = System.nanoTime();
            if (lone >= LONE_STREAK && now - nextProbe < 0 && isClear()) {
                return true;
            }
            nextProbe = now + PROBE_NANOS;
            return false;
        }
    }

    /** Runs the continuation once there is an answer and the lane's earlier exchanges have gone on. */
    void add(
            Supplier<CompletableFuture<LookupResult>> ask,
            Consumer<CompletableFuture<LookupResult>> continuation,
            int capacity) {
        Object sender = sender();
        awaitRoom(sender, capacity);
        CompletableFuture<LookupResult> answer = ask.get();
        Lane lane;
        synchronized (this) {
            boolean exists = lanes.containsKey(sender);
            lane = lanes.computeIfAbsent(sender, Lane::new);
            lone = lane.queue.isEmpty() ? Math.min(lone + 1, LONE_STREAK) : 0;
            lane.queue.add(new Waiting(answer, () -> continuation.accept(answer)));
            if (exists) {
                return;
            }
        }
        lane.resumeAfter(answer);
    }

    private synchronized void awaitRoom(Object sender, int capacity) {
        try {
            for (Lane lane = lanes.get(sender);
                    lane != null && lane.queue.size() >= capacity;
                    lane = lanes.get(sender)) {
                lane.wakeAt = capacity / 2;
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RejectedExecutionException("Interrupted while earlier lookups were pending", e);
        }
    }

    private static Object sender() {
        Sender lane = RUNNING.get();
        return lane == null ? Thread.currentThread() : lane;
    }

    /** While a lane exists, it is running or is set to run when its first answer comes. */
    private final class Lane {
        private final Object sender;
        private final Queue<Waiting> queue = new ArrayDeque<>();

        /** The length at which its sender, who is held back, goes on; -1 if it is not. */
        private int wakeAt = -1;

        Lane(Object sender) {
            this.sender = sender;
        }

        @SuppressWarnings("FutureReturnValueIgnored") // The action cannot fail.
        void resumeAfter(CompletableFuture<LookupResult> answer) {
            answer.whenComplete((result, failure) -> {
                try {
                    threads.execute(this::run);
                } catch (RejectedExecutionException stopping) {
                    run();
                }
            });
        }

        private void run() {
            Sender outer = RUNNING.get();
            RUNNING.set(new Sender(Lanes.this, sender));
            try {
                for (Waiting next = takeReady(); next != null; next = takeReady()) {
                    try {
                        next.continuation().run();
                    } catch (RuntimeException | Error e) {
                        LOG.error("An exchange could not be continued after its lookup", e);
                    }
                }
            } finally {
                RUNNING.set(outer);
            }
        }

        /** Null if the lane is empty, and so removed, or must wait, and so set to resume. */
        private @Nullable Waiting takeReady() {
            Waiting first;
            synchronized (Lanes.this) {
                first = queue.peek();
                if (first == null) {
                    lanes.remove(sender);
                    return null;
                } else if (first.answer().isDone()) {
                    queue.remove();
                    if (queue.size() <= wakeAt) {
                        wakeAt = -1;
                        Lanes.this.notifyAll();
                    }
                    return first;
                }
            }
            resumeAfter(first.answer());
            return null;
        }
    }
}
