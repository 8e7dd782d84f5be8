package io.github.camelvertica.lookup.internal.cache;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Policy;
import io.github.camelvertica.internal.jdbc.StepMetrics;
import io.github.camelvertica.lookup.Matches;
import io.github.camelvertica.lookup.internal.fetch.Fetcher;
import io.github.camelvertica.lookup.internal.plan.LookupKey;
import io.github.camelvertica.lookup.internal.plan.LookupPlan;
import io.github.camelvertica.lookup.internal.plan.LookupResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Keeps recent results, bounded by rows and by its component's {@link CacheBudget}. */
public final class ResultCache implements LookupCache, CacheBudget.Member {
    /** The key, the map's entry and the lists. */
    private static final int BYTES_PER_ENTRY = 250;

    /** From this many results on, they are put in on another thread, while their caller goes on. */
    private static final int MANY = 2_000;

    /** @param expiresAt by {@code System.nanoTime} */
    private record Kept(LookupResult result, long expiresAt, long bytes) {}

    /**
     * The results since one write. A query that was running during the next write fills a generation that nobody reads
     * any more, so no stale result gets in after the cache was cleared.
     *
     * @param filling the latest on another thread. Whoever would otherwise miss waits for it.
     */
    private record Generation(
            long version,
            Cache<LookupKey, Kept> kept,
            AtomicLong bytes,
            AtomicReference<CompletableFuture<?>> filling) {
        CompletableFuture<?> filled() {
            return requireNonNull(filling.get());
        }
    }

    private final CacheSettings settings;
    private final Matches matches;
    private final CacheBudget budget;
    private final AtomicReference<Generation> current;

    public ResultCache(CacheSettings settings, Matches matches, CacheBudget budget) {
        this.settings = settings;
        this.matches = matches;
        this.budget = budget;
        current = new AtomicReference<>(newGeneration(-1));
        budget.add(this);
    }

    @Override
    public @Nullable LookupResult find(LookupKey key, LookupPlan plan) {
        return find(key, plan.version.getAsLong());
    }

    @Nullable
    LookupResult find(LookupKey key, long version) {
        Generation generation = generation(version);
        CompletableFuture<?> filled = generation.filled();
        boolean whole = filled.isDone();
        LookupResult kept = find(key, generation, System.nanoTime());
        if (kept != null || whole) {
            return kept;
        }
        filled.join();
        return find(key, generation, System.nanoTime());
    }

    private static @Nullable LookupResult find(LookupKey key, Generation generation, long now) {
        Kept kept = generation.kept().getIfPresent(key);
        return kept == null || now - kept.expiresAt() >= 0 ? null : kept.result();
    }

    @Override
    public void resolve(List<LookupKey> keys, Fetcher fetcher, BiConsumer<LookupKey, LookupResult> results) {
        int hits = resolve(keys, fetcher.plan().version.getAsLong(), fetcher::fetch, fetcher.threads(), results);
        fetcher.count(StepMetrics.Counter.CACHE_HITS, hits);
    }

    /** Gives how many of the keys were here. */
    int resolve(
            List<LookupKey> keys,
            long version,
            BiConsumer<List<LookupKey>, BiConsumer<LookupKey, LookupResult>> fetch,
            Executor threads,
            BiConsumer<LookupKey, LookupResult> results) {
        Generation generation = generation(version);
        generation.filled().join();
        long now = System.nanoTime();
        List<LookupKey> absent = new ArrayList<>(keys.size());
        for (LookupKey key : keys) {
            LookupResult kept = find(key, generation, now);
            if (kept == null) {
                absent.add(key);
            } else {
                results.accept(key, kept);
            }
        }
        if (absent.isEmpty()) {
            return keys.size();
        }
        List<Map.Entry<LookupKey, LookupResult>> fetched = new ArrayList<>();
        fetch.accept(absent, (key, result) -> {
            // To keep more of one list than there is room for would only push out the results before them.
            if (fetched.size() < settings.rows()) {
                fetched.add(Map.entry(key, result));
            }
            results.accept(key, result);
        });
        Runnable fill = () -> {
            fetched.forEach(entry -> keep(entry.getKey(), entry.getValue(), generation, now));
            budget.enforce();
        };
        if (fetched.size() < MANY) {
            fill.run();
        } else {
            // A filling that fails, as for lack of memory, must not fail each caller that waits for it afterwards.
            generation.filling().set(CompletableFuture.runAsync(fill, threads).handle((filled, failure) -> true));
        }
        return keys.size() - absent.size();
    }

    private void keep(LookupKey key, LookupResult result, Generation generation, long askedAt) {
        Duration lifetime = result.rows().isEmpty() ? settings.missTtl() : settings.hitTtl();
        if (result.failure() == null
                && !(matches == Matches.one && result.rows().size() > 1)
                && !lifetime.isZero()) {
            Kept kept = new Kept(result, askedAt + lifetime.toNanos(), BYTES_PER_ENTRY + key.bytes() + result.bytes());
            Kept replaced = generation.kept().asMap().put(key, kept);
            generation.bytes().addAndGet(kept.bytes() - (replaced == null ? 0 : replaced.bytes()));
        }
    }

    @Override
    public long bytes() {
        return requireNonNull(current.get()).bytes().get();
    }

    @Override
    public boolean shrink(long bytes) {
        Generation generation = requireNonNull(current.get());
        long[] chosen = {0};
        List<Policy.CacheEntry<LookupKey, Kept>> coldest = generation
                .kept()
                .policy()
                .eviction()
                .orElseThrow()
                .coldest(entries -> entries.takeWhile(
                                entry -> (chosen[0] += entry.getValue().bytes())
                                                - entry.getValue().bytes()
                                        < bytes)
                        .toList());
        for (Policy.CacheEntry<LookupKey, Kept> entry : coldest) {
            if (generation.kept().asMap().remove(entry.getKey(), entry.getValue())) {
                generation.bytes().addAndGet(-entry.getValue().bytes());
            }
        }
        return !coldest.isEmpty();
    }

    private Generation generation(long version) {
        Generation generation = requireNonNull(current.get());
        return generation.version() >= version
                ? generation
                : requireNonNull(
                        current.updateAndGet(latest -> latest.version() >= version ? latest : newGeneration(version)));
    }

    private Generation newGeneration(long version) {
        AtomicLong bytes = new AtomicLong();
        Cache<LookupKey, Kept> kept = Caffeine.newBuilder()
                .maximumWeight(settings.rows())
                .weigher((LookupKey key, Kept value) ->
                        Math.max(value.result().rows().size(), 1))
                .evictionListener((key, value, cause) ->
                        bytes.addAndGet(-requireNonNull(value).bytes()))
                .executor(Runnable::run)
                .build();
        return new Generation(version, kept, bytes, new AtomicReference<>(CompletableFuture.completedFuture(true)));
    }
}
