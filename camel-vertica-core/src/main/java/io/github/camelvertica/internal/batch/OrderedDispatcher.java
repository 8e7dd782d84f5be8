package io.github.camelvertica.internal.batch;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Continues pending work on other threads, in the order in which it was sent.
 *
 * <p>Each sender has a lane, whose continuations run one at a time. The sender is the thread that first gave the work to
 * any dispatcher: whatever a continuation sends on to another dispatcher counts as that thread's too, so the order holds
 * across several. A lane exists exactly while it has a continuation that is waiting or running. A full lane holds its
 * sender back. Work that comes back to a dispatcher from one of its own continuations must not be dispatched again,
 * since its lane would then wait for itself.
 */
public final class OrderedDispatcher {
    private static final Logger LOG = LoggerFactory.getLogger(OrderedDispatcher.class);

    /** How the work that this thread is continuing came here. */
    private static final ThreadLocal<@Nullable Origin> RUNNING = new ThreadLocal<>();

    private record Origin(
            Thread sender,
            OrderedDispatcher through,
            @Nullable Origin upstream) {}

    private record Waiting(CompletableFuture<?> ready, long bytes, Runnable continuation, Origin origin) {}

    private final Executor threads;
    private final int maxItems;
    private final long maxBytes;
    private final Map<Thread, Lane> lanes = new HashMap<>();

    /** The limits are those of each lane. */
    public OrderedDispatcher(Executor threads, int maxItems, long maxBytes) {
        this.threads = threads;
        this.maxItems = maxItems;
        this.maxBytes = maxBytes;
    }

    /** Whether this thread is running one of this dispatcher's continuations, or something that follows from one. */
    public boolean isReentered() {
        for (Origin origin = RUNNING.get(); origin != null; origin = origin.upstream()) {
            if (origin.through() == this) {
                return true;
            }
        }
        return false;
    }

    /** Whether all the sender's earlier work has gone on, so that its next may go on at once without overtaking. */
    public synchronized boolean isClear() {
        return !lanes.containsKey(sender());
    }

    public synchronized void awaitClear() throws InterruptedException {
        while (!isClear()) {
            wait();
        }
    }

    /** A sender whose lane is full waits until it is half empty, so that it wakes once for many. */
    public synchronized void awaitRoom() throws InterruptedException {
        Lane lane = lanes.get(sender());
        if (lane != null && (lane.queue.size() >= maxItems || lane.bytes >= maxBytes)) {
            lane.holdsSenderBack = true;
            while (lane.holdsSenderBack) {
                wait();
            }
        }
    }

    /**
     * Runs the continuation once the work is ready and the sender's earlier work has gone on.
     *
     * @param bytes what it keeps in memory until then
     */
    public void dispatch(CompletableFuture<?> ready, long bytes, Runnable continuation) {
        Thread sender = sender();
        Lane opened;
        synchronized (this) {
            opened = lanes.containsKey(sender) ? null : new Lane(sender);
            Lane lane = opened == null ? requireNonNull(lanes.get(sender)) : opened;
            lanes.put(sender, lane);
            lane.queue.add(new Waiting(ready, bytes, continuation, new Origin(sender, this, RUNNING.get())));
            lane.bytes += bytes;
        }
        if (opened != null) {
            opened.resumeAfter(ready);
        }
    }

    /** The thread whose work this one is doing: itself, unless it runs a continuation. */
    public static Thread sender() {
        Origin origin = RUNNING.get();
        return origin == null ? Thread.currentThread() : origin.sender();
    }

    /** While a lane exists, it is running or is set to run when its first work is ready. */
    private final class Lane {
        private final Thread sender;
        private final Queue<Waiting> queue = new ArrayDeque<>();
        private long bytes;
        private boolean holdsSenderBack;

        Lane(Thread sender) {
            this.sender = sender;
        }

        @SuppressWarnings("FutureReturnValueIgnored") // The action cannot fail.
        void resumeAfter(CompletableFuture<?> ready) {
            ready.whenComplete((result, failure) -> threads.execute(this::run));
        }

        private void run() {
            Origin outer = RUNNING.get();
            try {
                for (Waiting next = takeReady(); next != null; next = takeReady()) {
                    RUNNING.set(next.origin());
                    try {
                        next.continuation().run();
                    } catch (RuntimeException | Error e) {
                        LOG.error("An exchange could not be continued", e);
                    }
                }
            } finally {
                RUNNING.set(outer);
            }
        }

        /** Null if the lane is empty, and so removed, or must wait, and so set to resume. */
        private @Nullable Waiting takeReady() {
            Waiting first;
            synchronized (OrderedDispatcher.this) {
                first = queue.peek();
                if (first == null) {
                    lanes.remove(sender);
                    OrderedDispatcher.this.notifyAll();
                    return null;
                } else if (first.ready().isDone()) {
                    queue.remove();
                    bytes -= first.bytes();
                    if (holdsSenderBack && queue.size() <= maxItems / 2 && bytes <= maxBytes / 2) {
                        holdsSenderBack = false;
                        OrderedDispatcher.this.notifyAll();
                    }
                    return first;
                }
            }
            resumeAfter(first.ready());
            return null;
        }
    }
}
