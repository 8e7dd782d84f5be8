package io.github.camelvertica.lookup.internal;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.internal.jdbc.CachedMetadata;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.StepMetrics;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.lookup.LookupEndpoint;
import io.github.camelvertica.lookup.internal.cache.CacheSettings;
import io.github.camelvertica.lookup.internal.cache.LookupCache;
import io.github.camelvertica.lookup.internal.cache.Prefetched;
import io.github.camelvertica.lookup.internal.cache.PreloadedTable;
import io.github.camelvertica.lookup.internal.cache.ResultCache;
import io.github.camelvertica.lookup.internal.fetch.Fetcher;
import io.github.camelvertica.lookup.internal.plan.Lookup;
import io.github.camelvertica.lookup.internal.plan.LookupKey;
import io.github.camelvertica.lookup.internal.plan.LookupPlan;
import io.github.camelvertica.lookup.internal.plan.LookupResult;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.camel.Exchange;
import org.apache.camel.spi.ExecutorServiceManager;
import org.jspecify.annotations.Nullable;

/** What a started lookup runs on: its plan, its memory and its threads. */
final class LookupEngine {
    private final SharedLookup shared;
    private final LookupCache memory;
    private final @Nullable Integer batchSize;
    private final ExecutorServiceManager threads;
    private final List<ExecutorService> pools = new ArrayList<>();
    private final Executor queryThreads;
    private final Gatherer gatherer;
    private final Lanes lanes;

    LookupEngine(LookupEndpoint endpoint, Lookup lookup, Database database) {
        shared = endpoint.shared(lookup, SharedLookup.class, () -> new SharedLookup(lookup, database.dataSource()));
        batchSize = endpoint.getBatchSize();
        CacheSettings retention = endpoint.retention();
        memory = retention == null
                ? LookupCache.NONE
                : endpoint.shared(
                        List.of(lookup, retention),
                        LookupCache.class,
                        () -> retention.preload()
                                ? new PreloadedTable(retention, lookup.matches())
                                : new ResultCache(retention, lookup.matches()));

        threads = endpoint.getCamelContext().getExecutorServiceManager();
        queryThreads = kept(threads.newCachedThreadPool(endpoint, "VerticaLookupQuery"));
        gatherer = new Gatherer(
                (questions, answers) -> memory.answer(questions, fetcher(plan(database), database), answers),
                queryThreads);
        lanes = new Lanes(kept(threads.newCachedThreadPool(endpoint, "VerticaLookup")));
        if (memory instanceof PreloadedTable table) {
            long period = endpoint.getCacheTtl().toNanos();
            ScheduledFuture<?> unused = kept(threads.newSingleThreadScheduledExecutor(endpoint, "VerticaPreload"))
                    .scheduleWithFixedDelay(
                            () -> table.refresh(() -> fetcher(plan(database), database)),
                            period,
                            period,
                            TimeUnit.NANOSECONDS);
        }
    }

    private <T extends ExecutorService> T kept(T pool) {
        pools.add(pool);
        return pool;
    }

    CachedMetadata<LookupPlan> plan() {
        return shared.plan();
    }

    LookupPlan plan(Database database) {
        return shared.plan().get(database);
    }

    /** The answers to distinct questions, on this thread. A transaction neither reads nor fills the shared memory. */
    void answer(
            List<LookupKey> questions,
            LookupPlan plan,
            Database database,
            BiConsumer<LookupKey, LookupResult> answers) {
        (database.isJoined() ? LookupCache.NONE : memory).answer(questions, fetcher(plan, database), answers);
    }

    /** Leaves answers for the exchanges that are split from this one. */
    void leave(Prefetched prefetched, Exchange exchange) {
        exchange.setProperty(shared.prefetchProperty(), prefetched);
    }

    /**
     * Answers one document's question: from a prefetch, from memory, or together with those of other exchanges.
     *
     * @param question null for a document that has its answer without one
     * @param known the answer, if the question is null
     * @param later takes the answer on another thread, if it is not returned
     */
    @Nullable
    LookupResult answerOne(
            @Nullable LookupKey question,
            LookupResult known,
            LookupPlan plan,
            Exchange exchange,
            Database database,
            Consumer<CompletableFuture<LookupResult>> later) {
        LookupResult prefetched = question == null ? null : prefetched(question, exchange);
        if (prefetched != null) {
            return prefetched;
        }
        if (database.isJoined() || batchSize(plan) == 1) {
            LookupResult[] only = {known};
            answer(
                    question == null ? List.of() : List.of(question),
                    plan,
                    database,
                    (asked, answer) -> only[0] = answer);
            return only[0];
        }
        LookupResult ready = question == null ? known : memory.recall(question, plan);
        if (question != null && ready != null) {
            database.options().metrics().add(StepMetrics.Counter.CACHE_HITS, 1);
        }
        if (ready != null && lanes.isClear()) {
            return ready;
        } else if (ready == null && lanes.shouldWait()) {
            return gatherer.askAndWait(requireNonNull(question));
        }
        lanes.add(
                () -> ready == null ? gatherer.ask(requireNonNull(question)) : CompletableFuture.completedFuture(ready),
                later,
                // One batch is on its way while the next gathers.
                (int) Math.min(2L * batchSize(plan), Integer.MAX_VALUE));
        return null;
    }

    /** A redelivery asks again, since it hopes for another answer. */
    private @Nullable LookupResult prefetched(LookupKey question, Exchange exchange) {
        return exchange.getProperty(shared.prefetchProperty()) instanceof Prefetched prefetched
                        && !Boolean.TRUE.equals(exchange.getIn().getHeader(Exchange.REDELIVERED))
                ? prefetched.find(question)
                : null;
    }

    private Fetcher fetcher(LookupPlan plan, Database database) {
        return new Fetcher(plan, database, batchSize(plan), queryThreads);
    }

    private int batchSize(LookupPlan plan) {
        return batchSize == null ? plan.dialect.traits().keysPerQuery() : batchSize;
    }

    /** Fails the exchanges that are still waiting for an answer. */
    void stop() {
        gatherer.stop(StatementException.stopped());
        pools.forEach(threads::shutdown);
    }
}
