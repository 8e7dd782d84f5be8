package io.github.camelvertica.lookup.internal.cache;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.internal.jdbc.Intent;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.StepMetrics;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.lookup.Matches;
import io.github.camelvertica.lookup.internal.fetch.Fetcher;
import io.github.camelvertica.lookup.internal.fetch.Matched;
import io.github.camelvertica.lookup.internal.plan.LookupKey;
import io.github.camelvertica.lookup.internal.plan.LookupPlan;
import io.github.camelvertica.lookup.internal.plan.LookupResult;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Holds every key's answer. Where the database may find keys equal that Java does not, it says which rows belong
 * together, and a key that is not here is still asked of it.
 */
public final class PreloadedTable implements LookupCache {
    private static final Logger LOG = LoggerFactory.getLogger(PreloadedTable.class);

    /**
     * @param absent the answer for any other key, if that is known without asking
     * @param usableUntil by {@code System.nanoTime}; reached only if refreshes fail
     */
    private record Snapshot(
            long version,
            List<SqlType> keyTypes,
            Map<LookupKey, LookupResult> answers,
            @Nullable LookupResult absent,
            long loadedAt,
            long usableUntil) {
        boolean suits(LookupPlan plan) {
            return version == plan.version.getAsLong()
                    && System.nanoTime() - usableUntil < 0
                    && keyTypes.equals(plan.keyTypes);
        }

        @Nullable
        LookupResult find(LookupKey question) {
            LookupResult answer = answers.get(question);
            return answer == null ? absent : answer;
        }
    }

    private final CacheSettings retention;
    private final LookupCache others;
    private volatile @Nullable Snapshot snapshot;

    public PreloadedTable(CacheSettings retention, Matches matches) {
        this.retention = retention;
        others = new ResultCache(retention, matches);
    }

    @Override
    public @Nullable LookupResult recall(LookupKey question, LookupPlan plan) {
        Snapshot held = snapshot;
        if (held == null || !held.suits(plan)) {
            return null;
        }
        LookupResult answer = held.find(question);
        return answer != null ? answer : others.recall(question, plan);
    }

    @Override
    public void answer(List<LookupKey> questions, Fetcher fetcher, BiConsumer<LookupKey, LookupResult> answers) {
        Snapshot held = snapshot;
        if (held == null || !held.suits(fetcher.plan())) {
            held = loadUnlessDone(fetcher);
        }
        List<LookupKey> unknown = new ArrayList<>();
        for (LookupKey question : questions) {
            LookupResult answer = held.find(question);
            if (answer == null) {
                unknown.add(question);
            } else {
                answers.accept(question, answer);
            }
        }
        fetcher.count(StepMetrics.Counter.CACHE_HITS, questions.size() - unknown.size());
        others.answer(unknown, fetcher, answers);
    }

    /** Reads the table again while the old rows go on answering. It does nothing until the table has been used. */
    public synchronized void refresh(Supplier<Fetcher> fetcher) {
        Snapshot held = snapshot;
        // Each producer that shares this table has a timer of its own.
        if (held != null
                && System.nanoTime() - held.loadedAt() >= retention.hitTtl().toNanos() / 2) {
            try {
                snapshot = load(fetcher.get());
            } catch (RuntimeException e) {
                LOG.warn("A preloaded table could not be refreshed. {}", e.getMessage());
            }
        }
    }

    private synchronized Snapshot loadUnlessDone(Fetcher fetcher) {
        Snapshot held = snapshot;
        if (held == null || !held.suits(fetcher.plan())) {
            held = load(fetcher);
            snapshot = held;
        }
        return held;
    }

    private Snapshot load(Fetcher fetcher) {
        LookupPlan plan = fetcher.plan();
        long version = plan.version.getAsLong();
        long start = System.nanoTime();
        return fetcher.database().run(Intent.SINGLE, session -> {
            Map<LookupKey, LookupResult> answers = readAnswers(plan, session);
            LookupResult absent = null;
            if (plan.hasExactKeys()) {
                absent = plan.aggregates
                        ? LookupResult.of(Matched.readAll(plan.sql().ofNoRows(), plan, session))
                        : LookupResult.MISS;
            }
            long end = System.nanoTime();
            // Long enough for the next refresh to come and to take its time.
            long usableFor = 2 * (retention.hitTtl().toNanos() + end - start);
            return new Snapshot(version, plan.keyTypes, answers, absent, end, end + usableFor);
        });
    }

    private Map<LookupKey, LookupResult> readAnswers(LookupPlan plan, Session session) throws SQLException {
        Map<LookupKey, LookupResult> answers = new HashMap<>();
        Map<Object, LookupResult> byGroup = new HashMap<>();
        long rows = Matched.read(plan.sql().whole().limitedTo(retention.rows() + 1L), plan, session, (values, tags) -> {
            LookupResult answer = byGroup.computeIfAbsent(
                    requireNonNull(values[tags + plan.keyTypes.size()]), group -> LookupResult.of(new ArrayList<>(1)));
            try {
                LookupKey keys = plan.keysIn(values, tags);
                if (plan.canMatch(keys)) {
                    answers.put(keys, answer);
                }
            } catch (InvalidValueException unaskable) {
                // Such as a decimal NaN: no document can have this key either.
            }
            return answer.rows();
        });
        if (rows > retention.rows()) {
            throw new StatementException(
                    plan.lookup.table() + " has more than the " + retention.rows()
                            + " rows that cacheSize lets preload hold.",
                    "Raise cacheSize, or turn preload off.");
        }
        // Only now is it known whether a key has too many rows.
        answers.replaceAll((question, answer) -> LookupResult.of(answer.rows()));
        return answers;
    }
}
