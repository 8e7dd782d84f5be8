package io.github.camelvertica.lookup.internal.cache;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import io.github.camelvertica.internal.jdbc.StepMetrics;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.lookup.Matches;
import io.github.camelvertica.lookup.internal.fetch.Fetcher;
import io.github.camelvertica.lookup.internal.plan.LookupKey;
import io.github.camelvertica.lookup.internal.plan.LookupPlan;
import io.github.camelvertica.lookup.internal.plan.LookupResult;
import io.github.camelvertica.spi.ErrorKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Keeps recent answers, bounded by rows. Exchanges that ask the same question at once share one query. */
public final class ResultCache implements LookupCache {
    /**
     * The answers since one write. A query that was running during the next write fills a generation that nobody reads
     * any more, so no stale answer gets in after the cache was cleared.
     */
    private record Generation(
            long version,
            Cache<LookupKey, LookupResult> kept,
            Map<LookupKey, CompletableFuture<LookupResult>> loading) {}

    /** A query of ours that other callers may wait for. */
    private record Load(LookupKey question, CompletableFuture<LookupResult> answer) {}

    private final CacheSettings retention;
    private final Matches matches;
    private final AtomicReference<Generation> current;

    public ResultCache(CacheSettings retention, Matches matches) {
        this.retention = retention;
        this.matches = matches;
        current = new AtomicReference<>(newGeneration(-1));
    }

    @Override
    public @Nullable LookupResult recall(LookupKey question, LookupPlan plan) {
        return generation(plan).kept().getIfPresent(question);
    }

    @Override
    public void answer(List<LookupKey> questions, Fetcher fetcher, BiConsumer<LookupKey, LookupResult> answers) {
        Generation generation = generation(fetcher.plan());
        List<LookupKey> ours = new ArrayList<>(questions.size());
        List<Load> announced = new ArrayList<>();
        Map<LookupKey, CompletableFuture<LookupResult>> others = new HashMap<>();
        for (LookupKey question : questions) {
            LookupResult kept = generation.kept().getIfPresent(question);
            if (kept != null) {
                answers.accept(question, kept);
                continue;
            } else if (announced.size() >= retention.rows()) {
                // To keep more would only push out the answers before them.
                ours.add(question);
                continue;
            }
            Load load = new Load(question, new CompletableFuture<>());
            CompletableFuture<LookupResult> running = generation.loading().putIfAbsent(question, load.answer());
            if (running == null) {
                ours.add(question);
                announced.add(load);
            } else {
                others.put(question, running);
            }
        }
        fetcher.count(StepMetrics.Counter.CACHE_HITS, questions.size() - ours.size());
        // Ours first, so that two callers never wait for each other.
        load(ours, announced, generation, fetcher, answers);
        List<LookupKey> abandoned = new ArrayList<>();
        others.forEach((question, running) -> {
            try {
                answers.accept(question, LookupResult.await(running));
            } catch (StatementException e) {
                // The other step's timeout or stop is not ours.
                if (e.getKind() != ErrorKind.TIMED_OUT && e.getKind() != ErrorKind.STOPPED) {
                    throw e;
                }
                abandoned.add(question);
            }
        });
        if (!abandoned.isEmpty()) {
            fetcher.fetch(abandoned, answers);
        }
    }

    private void load(
            List<LookupKey> questions,
            List<Load> announced,
            Generation generation,
            Fetcher fetcher,
            BiConsumer<LookupKey, LookupResult> answers) {
        try {
            fetcher.fetch(questions, (question, answer) -> {
                // If it is another caller's, this answer is as good for them: it is of the same generation.
                CompletableFuture<LookupResult> awaited = generation.loading().get(question);
                if (awaited != null) {
                    if (!lifetime(answer).isZero()) {
                        generation.kept().put(question, answer);
                    }
                    generation.loading().remove(question, awaited);
                    awaited.complete(answer);
                }
                answers.accept(question, answer);
            });
        } catch (RuntimeException | Error e) {
            for (Load load : announced) {
                generation.loading().remove(load.question(), load.answer());
                load.answer().completeExceptionally(e);
            }
            throw e;
        }
    }

    private Duration lifetime(LookupResult answer) {
        if (answer.failure() != null || (matches == Matches.one && answer.rows().size() > 1)) {
            return Duration.ZERO;
        }
        return answer.rows().isEmpty() ? retention.missTtl() : retention.hitTtl();
    }

    private Generation generation(LookupPlan plan) {
        long version = plan.version.getAsLong();
        Generation generation = requireNonNull(current.get());
        return generation.version() >= version
                ? generation
                : requireNonNull(
                        current.updateAndGet(latest -> latest.version() >= version ? latest : newGeneration(version)));
    }

    private Generation newGeneration(long version) {
        Caffeine<LookupKey, LookupResult> kept = Caffeine.newBuilder()
                .maximumWeight(retention.rows())
                .weigher((LookupKey question, LookupResult answer) ->
                        Math.max(answer.rows().size(), 1))
                .executor(Runnable::run);
        // One lifetime for all is much cheaper to keep track of.
        if (retention.missTtl().isZero()) {
            kept.expireAfterWrite(retention.hitTtl());
        } else {
            kept.expireAfter(Expiry.writing((LookupKey question, LookupResult answer) -> lifetime(answer)));
        }
        return new Generation(version, kept.build(), new ConcurrentHashMap<>());
    }
}
