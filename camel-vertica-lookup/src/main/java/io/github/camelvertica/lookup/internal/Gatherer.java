package io.github.camelvertica.lookup.internal;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.lookup.internal.plan.LookupKey;
import io.github.camelvertica.lookup.internal.plan.LookupResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the questions of concurrent exchanges into batches. One is sent at once if no query is running, and otherwise
 * with all that came while that query ran, so a lone message never waits.
 */
final class Gatherer {
    /** Answers distinct questions. */
    @FunctionalInterface
    interface Source {
        void answer(List<LookupKey> questions, BiConsumer<LookupKey, LookupResult> answers);
    }

    private final Source source;
    private final Executor queryThreads;
    private Map<LookupKey, CompletableFuture<LookupResult>> waiting = new LinkedHashMap<>();
    private Map<LookupKey, CompletableFuture<LookupResult>> asked = Map.of();
    private boolean busy;
    private @Nullable RuntimeException stopped;

    Gatherer(Source source, Executor queryThreads) {
        this.source = source;
        this.queryThreads = queryThreads;
    }

    /** Returns at once. */
    CompletableFuture<LookupResult> ask(LookupKey question) {
        CompletableFuture<LookupResult> answer = enqueue(question);
        if (takeTurn()) {
            continueElsewhere();
        }
        return answer;
    }

    /** For a caller that would wait anyway. If no query is running it runs this one itself, which saves two thread switches. */
    LookupResult askAndWait(LookupKey question) {
        CompletableFuture<LookupResult> answer = enqueue(question);
        if (takeTurn() && sendWaiting()) {
            continueElsewhere();
        }
        return LookupResult.await(answer);
    }

    /** Fails every question that has no answer yet, and all that come later. */
    void stop(RuntimeException why) {
        List<CompletableFuture<LookupResult>> unanswered = new ArrayList<>();
        synchronized (this) {
            stopped = why;
            unanswered.addAll(asked.values());
            unanswered.addAll(waiting.values());
            waiting.clear();
        }
        unanswered.forEach(answer -> answer.completeExceptionally(why));
    }

    private synchronized CompletableFuture<LookupResult> enqueue(LookupKey question) {
        // Not joined to a query that is running: that began before this exchange, and may miss its writes.
        return stopped == null
                ? waiting.computeIfAbsent(question, unused -> new CompletableFuture<>())
                : CompletableFuture.failedFuture(stopped);
    }

    private synchronized boolean takeTurn() {
        boolean ours = !busy && !waiting.isEmpty();
        busy |= ours;
        return ours;
    }

    private void continueElsewhere() {
        try {
            queryThreads.execute(() -> {
                while (sendWaiting()) {
                    // More came during that query.
                }
            });
        } catch (RejectedExecutionException e) {
            stop(e);
        }
    }

    /** Whether more are waiting afterwards. If not, the turn is over. */
    private boolean sendWaiting() {
        Map<LookupKey, CompletableFuture<LookupResult>> batch;
        synchronized (this) {
            batch = waiting;
            asked = batch;
            waiting = new LinkedHashMap<>();
        }
        try {
            source.answer(
                    new ArrayList<>(batch.keySet()),
                    (question, answer) -> requireNonNull(batch.get(question)).complete(answer));
        } catch (RuntimeException | Error e) {
            batch.values().forEach(answer -> answer.completeExceptionally(e));
        }
        synchronized (this) {
            asked = Map.of();
            busy = !waiting.isEmpty();
            return busy;
        }
    }
}
