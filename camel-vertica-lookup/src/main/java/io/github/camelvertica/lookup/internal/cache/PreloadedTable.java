package io.github.camelvertica.lookup.internal.cache;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.internal.jdbc.Intent;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.StepMetrics;
import io.github.camelvertica.internal.value.SizeEstimator;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.lookup.Matches;
import io.github.camelvertica.lookup.internal.fetch.Fetcher;
import io.github.camelvertica.lookup.internal.fetch.Matched;
import io.github.camelvertica.lookup.internal.plan.LookupKey;
import io.github.camelvertica.lookup.internal.plan.LookupPlan;
import io.github.camelvertica.lookup.internal.plan.LookupResult;
import io.github.camelvertica.spi.ErrorKind;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Holds every key's result. Where the database may find keys equal that Java does not, it says which rows belong
 * together, and a key that is not here is still asked of it.
 */
public final class PreloadedTable implements LookupCache, CacheBudget.Member {
    private static final Logger LOG = LoggerFactory.getLogger(PreloadedTable.class);

    /**
     * @param absent the answer for any other key, if that is known without asking
     * @param usableUntil by {@code System.nanoTime}; reached only if refreshes fail
     */
    private record Snapshot(
            long version,
            List<SqlType> keyTypes,
            Map<LookupKey, LookupResult> results,
            @Nullable LookupResult absent,
            long bytes,
            long loadedAt,
            long usableUntil) {
        boolean suits(LookupPlan plan) {
            return version == plan.version.getAsLong()
                    && System.nanoTime() - usableUntil < 0
                    && keyTypes.equals(plan.keyTypes);
        }

        @Nullable
        LookupResult find(LookupKey key) {
            LookupResult result = results.get(key);
            return result == null ? absent : result;
        }
    }

    private final CacheSettings settings;
    private final CacheBudget budget;
    private final LookupCache others;
    private final Lock loading = new ReentrantLock();
    private volatile @Nullable Snapshot snapshot;

    public PreloadedTable(CacheSettings settings, Matches matches, CacheBudget budget) {
        this.budget = budget;
        this.settings = settings;
        others = new ResultCache(settings, matches, budget);
        budget.add(this);
    }

    @Override
    public @Nullable LookupResult find(LookupKey key, LookupPlan plan) {
        Snapshot held = snapshot;
        if (held == null || !held.suits(plan)) {
            return null;
        }
        LookupResult result = held.find(key);
        return result != null ? result : others.find(key, plan);
    }

    @Override
    public void resolve(List<LookupKey> keys, Fetcher fetcher, BiConsumer<LookupKey, LookupResult> results) {
        Iterator<LookupResult> ordered = inOrder(keys, fetcher).iterator();
        keys.forEach(key -> results.accept(key, ordered.next()));
    }

    /** To find a key twice costs less here than to learn that it repeats. */
    @Override
    public List<LookupResult> inOrder(List<LookupKey> keys, Fetcher fetcher) {
        Snapshot held = snapshot;
        if (held == null || !held.suits(fetcher.plan())) {
            held = loadUnlessDone(fetcher);
        }
        @Nullable LookupResult[] found = new LookupResult[keys.size()];
        List<LookupKey> unknown = new ArrayList<>();
        for (int i = 0; i < found.length; i++) {
            found[i] = held.find(keys.get(i));
            if (found[i] == null) {
                unknown.add(keys.get(i));
            }
        }
        fetcher.count(StepMetrics.Counter.CACHE_HITS, keys.size() - unknown.size());
        Iterator<LookupResult> asked = others.inOrder(unknown, fetcher).iterator();
        List<LookupResult> results = new ArrayList<>(found.length);
        for (LookupResult result : found) {
            results.add(result == null ? asked.next() : result);
        }
        return results;
    }

    /** Reads the table again while the old rows go on answering. It does nothing until the table has been used. */
    public void refresh(Supplier<Fetcher> fetcher) {
        Snapshot held = snapshot;
        // Each producer that shares this table has a timer of its own.
        if (held != null
                && System.nanoTime() - held.loadedAt() >= settings.hitTtl().toNanos() / 2
                && loading.tryLock()) {
            try {
                load(fetcher.get());
            } catch (RuntimeException e) {
                LOG.warn("A preloaded table could not be refreshed. {}", e.getMessage());
            } finally {
                loading.unlock();
            }
        }
    }

    private Snapshot loadUnlessDone(Fetcher fetcher) {
        awaitOtherLoad(fetcher.database().options().queryTimeout());
        try {
            Snapshot held = snapshot;
            return held != null && held.suits(fetcher.plan()) ? held : load(fetcher);
        } finally {
            loading.unlock();
        }
    }

    /** Takes the lock. The load that holds it may be another step's, with a longer timeout or none. */
    private void awaitOtherLoad(@Nullable Duration timeout) {
        try {
            if (!loading.tryLock(timeout == null ? Long.MAX_VALUE : timeout.toNanos(), TimeUnit.NANOSECONDS)) {
                throw StatementException.of(ErrorKind.TIMED_OUT, null, false);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw StatementException.stopped();
        }
    }

    @Override
    public long bytes() {
        Snapshot held = snapshot;
        return held == null ? 0 : held.bytes();
    }

    /** Rows that nothing refreshes any more do not count, since they go with their endpoint. */
    @Override
    public long pinnedBytes() {
        Snapshot held = snapshot;
        return held == null || System.nanoTime() - held.usableUntil() >= 0 ? 0 : held.bytes();
    }

    @Override
    public boolean shrink(long bytes) {
        return false;
    }

    private Snapshot load(Fetcher fetcher) {
        LookupPlan plan = fetcher.plan();
        long version = plan.version.getAsLong();
        long start = System.nanoTime();
        Snapshot loaded = fetcher.database().run(Intent.STREAM, session -> {
            SizeEstimator size = new SizeEstimator(budget.roomFor(this));
            Map<LookupKey, LookupResult> results = readResults(plan, size, session);
            LookupResult absent = null;
            if (plan.hasExactKeys()) {
                absent = plan.aggregates
                        ? LookupResult.of(Matched.readAll(plan.sql().ofNoRows(), plan, session))
                        : LookupResult.MISS;
            }
            long end = System.nanoTime();
            // Long enough for the next refresh to come and to take its time.
            long usableFor = 2 * (settings.hitTtl().toNanos() + end - start);
            return new Snapshot(version, plan.keyTypes, results, absent, size.bytes(), end, end + usableFor);
        });
        synchronized (budget) {
            // Another table may have been read at the same time.
            if (loaded.bytes() > budget.roomFor(this)) {
                throw tooLarge(plan);
            }
            snapshot = loaded;
        }
        budget.enforce();
        return loaded;
    }

    private Map<LookupKey, LookupResult> readResults(LookupPlan plan, SizeEstimator size, Session session)
            throws SQLException {
        Map<LookupKey, LookupResult> results = new HashMap<>();
        Map<Object, LookupResult> byGroup = new HashMap<>();
        long rows = Matched.read(
                plan.sql().whole().limitedTo(settings.rows() + 1L).inPieces(), plan, session, (values, tags) -> {
                    size.add(values);
                    if (size.isFull()) {
                        throw tooLarge(plan);
                    }
                    LookupResult result = byGroup.computeIfAbsent(
                            requireNonNull(values[tags + plan.keyTypes.size()]),
                            group -> LookupResult.of(new ArrayList<>(1)));
                    try {
                        LookupKey key = plan.keysIn(values, tags);
                        if (plan.canMatch(key)) {
                            results.put(key, result);
                        }
                    } catch (InvalidValueException unaskable) {
                        // Such as a decimal NaN: no document can have this key either.
                    }
                    return result.rows();
                });
        if (rows > settings.rows()) {
            throw new StatementException(
                    plan.lookup.table() + " has more than the " + settings.rows()
                            + " rows that cacheSize lets preload hold.",
                    "Raise cacheSize, or turn preload off.");
        }
        // Only now is it known whether a key has too many rows.
        results.replaceAll((key, result) -> LookupResult.of(result.rows()));
        return results;
    }

    private StatementException tooLarge(LookupPlan plan) {
        return new StatementException(
                plan.lookup.table() + " needs more than the " + budget.roomFor(this)
                        + " bytes that cacheMemory leaves for it to preload.",
                "Raise the component's cacheMemory, choose fewer outputFields, or turn preload off.");
    }
}
