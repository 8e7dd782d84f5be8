package io.github.camelvertica.lookup.internal.fetch;

import io.github.camelvertica.internal.jdbc.Blame;
import io.github.camelvertica.lookup.internal.plan.LookupKey;
import io.github.camelvertica.lookup.internal.plan.LookupResult;
import io.github.camelvertica.spi.ErrorKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Asks for batches on two threads, so that the database works on one while the rows of another are read. */
final class ParallelFetch {
    private final Queue<List<LookupKey>> unasked;
    private final BiConsumer<List<LookupKey>, BiConsumer<LookupKey, LookupResult>> ask;
    private final BiConsumer<LookupKey, LookupResult> results;
    private @Nullable RuntimeException failure;

    /** @param results is called by one thread at a time */
    ParallelFetch(
            List<List<LookupKey>> batches,
            BiConsumer<List<LookupKey>, BiConsumer<LookupKey, LookupResult>> ask,
            BiConsumer<LookupKey, LookupResult> results) {
        unasked = new ArrayDeque<>(batches);
        this.ask = ask;
        this.results = results;
    }

    /** Returns, when both threads have ended, the batches that found no free connection and are left to the caller. */
    List<List<LookupKey>> askWith(Executor threads) {
        AtomicBoolean begun = new AtomicBoolean();
        CompletableFuture<Void> second = CompletableFuture.runAsync(
                () -> {
                    if (!begun.getAndSet(true)) {
                        work();
                    }
                },
                threads);
        try {
            work();
        } finally {
            // If the pool had no thread free, there is nothing to wait for.
            if (begun.getAndSet(true)) {
                second.join();
            }
        }
        if (failure != null) {
            throw failure;
        }
        return List.copyOf(unasked);
    }

    private void work() {
        for (List<LookupKey> batch = next(); batch != null; batch = next()) {
            List<Map.Entry<LookupKey, LookupResult>> answered = new ArrayList<>(batch.size());
            try {
                ask.accept(batch, (key, result) -> answered.add(Map.entry(key, result)));
            } catch (RuntimeException e) {
                giveUp(batch, e);
                return;
            }
            synchronized (results) {
                answered.forEach(entry -> results.accept(entry.getKey(), entry.getValue()));
            }
        }
    }

    private synchronized @Nullable List<LookupKey> next() {
        return failure == null ? unasked.poll() : null;
    }

    private synchronized void giveUp(List<LookupKey> batch, RuntimeException e) {
        // The other thread may be what holds the pool's last connection.
        if (Blame.isOfKind(e, ErrorKind.POOL_EXHAUSTED)) {
            unasked.add(batch);
        } else if (failure == null) {
            failure = e;
        }
    }
}
