package io.github.camelvertica.lookup.internal.fetch;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.internal.batch.Bisector;
import io.github.camelvertica.internal.jdbc.Blame;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.Intent;
import io.github.camelvertica.internal.jdbc.StepMetrics;
import io.github.camelvertica.internal.sql.Placeholder;
import io.github.camelvertica.internal.support.Slices;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.lookup.internal.plan.LookupKey;
import io.github.camelvertica.lookup.internal.plan.LookupPlan;
import io.github.camelvertica.lookup.internal.plan.LookupResult;
import io.github.camelvertica.lookup.internal.plan.LookupSql;
import io.github.camelvertica.spi.ErrorKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks the database, in as few queries as it can. A key that the database refuses fails alone. Anything else that
 * goes wrong, such as an outage, is thrown at once.
 */
public final class Fetcher {
    private static final Logger LOG = LoggerFactory.getLogger(Fetcher.class);

    private final LookupPlan plan;
    private final LookupSql sql;
    private final Database database;
    private final int batchSize;
    private final Executor threads;

    public Fetcher(LookupPlan plan, Database database, int batchSize, Executor threads) {
        this.threads = threads;
        this.plan = plan;
        this.sql = plan.sql();
        this.database = database;
        this.batchSize = batchSize;
    }

    public LookupPlan plan() {
        return plan;
    }

    public Database database() {
        return database;
    }

    /** Gives each of these distinct keys its result. */
    public void fetch(List<LookupKey> keys, BiConsumer<LookupKey, LookupResult> results) {
        count(StepMetrics.Counter.LOOKUP_KEYS, keys.size());
        List<List<LookupKey>> batches = new ArrayList<>();
        byShape(keys).forEach(alike -> addBatches(alike, batches));
        count(StepMetrics.Counter.LOOKUP_BATCHES, batches.size());
        if (batches.size() > 1 && batchSize > 1 && database.isShared()) {
            new ParallelFetch(batches, this::ask, results).askWith(threads).forEach(batch -> ask(batch, results));
        } else {
            batches.forEach(batch -> ask(batch, results));
        }
    }

    private void addBatches(List<LookupKey> alike, List<List<LookupKey>> batches) {
        int size = alike.size() < 2 ? 1 : Math.max(1, Math.min(batchSize, new KeyBatch(plan, alike).capacity()));
        // In order, each batch reads its own stretch of an index or of sorted storage.
        List<LookupKey> ordered = size > 1 && alike.size() > size ? LookupKey.sorted(alike) : alike;
        batches.addAll(Slices.ofSize(ordered, size));
    }

    public void count(StepMetrics.Counter counter, long amount) {
        database.options().metrics().add(counter, amount);
    }

    private static Collection<List<LookupKey>> byShape(List<LookupKey> keys) {
        if (keys.stream().allMatch(key -> key.hasShapeOf(keys.get(0)))) {
            return List.of(keys);
        }
        return keys.stream()
                .collect(Collectors.groupingBy(LookupKey::shape, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    private void ask(List<LookupKey> keys, BiConsumer<LookupKey, LookupResult> results) {
        Bisector.bisect(keys, part -> tryTogether(part, results), (key, refusal) -> {});
    }

    /** Null if each key has its result now. */
    private @Nullable RuntimeException tryTogether(List<LookupKey> keys, BiConsumer<LookupKey, LookupResult> results) {
        if (keys.size() == 1 || !plan.batches()) {
            keys.forEach(key -> results.accept(key, askAlone(key)));
            return null;
        }
        // Without it, keys that each match much of the table would fill the heap, though none could use its rows.
        long mostRows = LookupResult.MAX_MATCHES + 2L * batchSize;
        List<List<Row>> rows;
        try {
            rows = database.run(Intent.SINGLE, session -> new KeyBatch(plan, keys).ask(sql, mostRows, session));
        } catch (DocumentException | ConversionException unsendable) {
            return unsendable;
        } catch (StatementException e) {
            if (!mayBeOfSomeKeys(e) && !e.getKind().blamesSql()) {
                throw e;
            } else if (keys.size() > 2 || e.getKind() == ErrorKind.TOO_LARGE) {
                return e;
            }
            askPairAlone(keys, e, results);
            return null;
        }
        for (int i = 0; i < rows.size(); i++) {
            results.accept(keys.get(i), LookupResult.of(rows.get(i)));
        }
        return rows.isEmpty() ? LookupResult.tooManyMatches() : null;
    }

    private boolean mayBeOfSomeKeys(StatementException e) {
        return !database.isDoomed() && (Blame.isDocuments(e) || e.getKind() == ErrorKind.TOO_LARGE);
    }

    /** If two keys are refused together and neither alone, it is the batch that the database cannot take. */
    private void askPairAlone(
            List<LookupKey> pair, StatementException refusal, BiConsumer<LookupKey, LookupResult> results) {
        boolean bothFine = true;
        for (LookupKey key : pair) {
            LookupResult result = askAlone(key);
            bothFine &= result.failure() == null;
            results.accept(key, result);
        }
        if (bothFine) {
            LOG.warn(
                    "Step '{}' runs one query for each key, because its SQL cannot be batched. {}",
                    database.options().label(),
                    refusal.getReason());
            plan.stopBatching();
        }
    }

    private LookupResult askAlone(LookupKey key) {
        try {
            return LookupResult.of(
                    database.run(Intent.SINGLE, session -> Matched.readAll(sql.single(key), plan, session)));
        } catch (DocumentException e) {
            return LookupResult.failed(e);
        } catch (ConversionException e) {
            return LookupResult.failed(new InvalidValueException(placeholders(), e.getMessage()));
        } catch (StatementException e) {
            StatementException refusal = plan.control().confirm(e, database);
            ErrorKind kind = refusal.getKind();
            if (kind == ErrorKind.UNREADABLE) {
                return LookupResult.failed(refusal);
            } else if (mayBeOfSomeKeys(refusal)) {
                return LookupResult.failed(
                        new InvalidValueException(placeholders(), "was refused by the database", refusal));
            } else if (plan.hasUntypedValues() && kind.blamesSql()) {
                // The SQL may suit the types of other callers' values, so only this key's exchange fails.
                return LookupResult.failed(refusal);
            }
            throw refusal;
        }
    }

    private String placeholders() {
        return plan.placeholders.stream().map(Placeholder::text).distinct().collect(joining(" or "));
    }

    public Executor threads() {
        return threads;
    }
}
