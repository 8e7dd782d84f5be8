package io.github.camelvertica.lookup.internal;

import io.github.camelvertica.internal.batch.Outcome;
import io.github.camelvertica.internal.batch.RequestBatcher;
import io.github.camelvertica.internal.jdbc.CachedMetadata;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.StepMetrics;
import io.github.camelvertica.internal.step.Step;
import io.github.camelvertica.internal.step.StepExchange;
import io.github.camelvertica.lookup.LookupEndpoint;
import io.github.camelvertica.lookup.internal.cache.LookupCache;
import io.github.camelvertica.lookup.internal.cache.Prefetched;
import io.github.camelvertica.lookup.internal.cache.PreloadedTable;
import io.github.camelvertica.lookup.internal.fetch.Fetcher;
import io.github.camelvertica.lookup.internal.plan.Lookup;
import io.github.camelvertica.lookup.internal.plan.LookupKey;
import io.github.camelvertica.lookup.internal.plan.LookupPlan;
import io.github.camelvertica.lookup.internal.plan.LookupResult;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** Finds the result for each key: in a prefetch, in the cache, or in the database, together with other callers' keys. */
public final class KeyResolver {
    /** Of one turn of the batcher, which the fetcher sends in as many queries as it must. */
    private static final int MAX_GATHERED = 10_000;

    /** How many results of each turn are weighed. */
    private static final int SAMPLE = 16;

    private record Request(LookupPlan plan, LookupKey key) {}

    private final Step step;
    private final SharedLookup shared;
    private final LookupCache cache;
    private final @Nullable Integer batchSize;
    private final RequestBatcher<Request, LookupResult> batcher;
    private final @Nullable Future<?> refreshes;
    /** It starts high and falls by halves, so that a few small results do not let in thousands of large ones. */
    private volatile long expectedBytes = 64 << 10;

    public KeyResolver(Step step, LookupEndpoint endpoint, Lookup lookup, LookupCache cache) {
        this.step = step;
        this.cache = cache;
        Database database = step.database();
        shared = endpoint.shared(lookup, SharedLookup.class, () -> new SharedLookup(lookup, database.dataSource()));
        batchSize = endpoint.getBatchSize();
        batcher = step.batcher(this::resolveGathered, MAX_GATHERED);
        refreshes = cache instanceof PreloadedTable table
                ? step.threads()
                        .repeat(
                                endpoint.getCacheTtl(),
                                () -> table.refresh(() -> fetcher(shared.plan().get(database), database)))
                : null;
    }

    CachedMetadata<LookupPlan> plan() {
        return shared.plan();
    }

    /** Null if only the database knows. A transaction sees what was prefetched for it, but no cache. */
    @Nullable
    LookupResult find(LookupKey key, LookupPlan plan, StepExchange call) {
        Exchange exchange = call.exchange();
        // A redelivery asks again, since it hopes for another result.
        LookupResult found = exchange.getProperty(shared.prefetchProperty()) instanceof Prefetched prefetched
                        && !Boolean.TRUE.equals(exchange.getIn().getHeader(Exchange.REDELIVERED))
                ? prefetched.find(key)
                : null;
        if (found == null && call.database().isShared()) {
            found = cache.find(key, plan);
            if (found != null) {
                step.metrics().add(StepMetrics.Counter.CACHE_HITS, 1);
            }
        }
        return found;
    }

    /** On this thread. */
    LookupResult resolve(LookupKey key, LookupPlan plan, Database database) {
        return gathers(plan, database)
                ? batcher.call(new Request(plan, key), 1)
                : resolveAll(List.of(key), plan, database).get(0);
    }

    /** Where keys cannot share a query, gathering them would only make their callers wait for each other. */
    boolean gathers(LookupPlan plan, Database database) {
        return database.isShared() && plan.batches() && batchSize(plan) > 1;
    }

    CompletableFuture<Outcome<LookupResult>> submit(LookupKey key, LookupPlan plan) {
        return batcher.submit(new Request(plan, key), 1);
    }

    /** What the result of a key that is submitted now is likely to keep in memory. */
    long expectedBytes() {
        return expectedBytes;
    }

    /** A result for each key, in their order. */
    List<LookupResult> resolveAll(List<LookupKey> keys, LookupPlan plan, Database database) {
        return cacheFor(database).inOrder(keys, fetcher(plan, database));
    }

    private LookupCache cacheFor(Database database) {
        return database.isShared() ? cache : LookupCache.NONE;
    }

    /** Keys of other types than the newest plan's are of another shape, and get a query of their own. */
    private List<Outcome<LookupResult>> resolveGathered(List<Request> requests) {
        List<LookupKey> keys = new ArrayList<>(requests.size());
        requests.forEach(request -> keys.add(request.key()));
        List<LookupResult> results =
                resolveAll(keys, requests.get(requests.size() - 1).plan(), step.database());
        List<Outcome<LookupResult>> outcomes = new ArrayList<>(keys.size());
        results.forEach(result -> outcomes.add(Outcome.of(result)));
        if (step.options().isPipelined()) {
            double average = results.stream()
                    .limit(SAMPLE)
                    .mapToLong(LookupResult::bytes)
                    .average()
                    .orElseThrow();
            expectedBytes = Math.max((long) average, expectedBytes / 2);
        }
        return outcomes;
    }

    /** Leaves results for the exchanges that are split from this one. */
    void prefetch(List<LookupKey> keys, LookupPlan plan, StepExchange call) {
        // Behind a data source that is not shared, each of those may see other data than this one.
        if (call.database().options().sharedDataSource()) {
            long version = plan.version.getAsLong();
            call.exchange()
                    .setProperty(
                            shared.prefetchProperty(),
                            new Prefetched(
                                    plan,
                                    version,
                                    cacheFor(call.database()).byKey(keys, fetcher(plan, call.database()))));
        }
    }

    private Fetcher fetcher(LookupPlan plan, Database database) {
        return new Fetcher(plan, database, batchSize(plan), step.threads());
    }

    private int batchSize(LookupPlan plan) {
        return batchSize == null ? plan.dialect.traits().keysPerQuery() : batchSize;
    }

    void stop() {
        if (refreshes != null) {
            refreshes.cancel(false);
        }
    }
}
