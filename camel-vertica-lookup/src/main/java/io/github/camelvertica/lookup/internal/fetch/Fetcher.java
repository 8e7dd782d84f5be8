package io.github.camelvertica.lookup.internal.fetch;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.Intent;
import io.github.camelvertica.internal.jdbc.StepMetrics;
import io.github.camelvertica.internal.sql.Placeholder;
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
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks the database, in as few queries as it can. A question that the database refuses fails alone. Anything else that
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

    /** Gives each of these distinct questions its answer. */
    public void fetch(List<LookupKey> questions, BiConsumer<LookupKey, LookupResult> answers) {
        count(StepMetrics.Counter.LOOKUP_KEYS, questions.size());
        List<List<LookupKey>> batches = new ArrayList<>();
        byShape(questions).forEach(alike -> addBatches(alike, batches));
        count(StepMetrics.Counter.LOOKUP_BATCHES, batches.size());
        if (batches.size() > 1 && batchSize > 1 && !database.isJoined()) {
            new ParallelFetch(batches, this::ask, answers).askWith(threads).forEach(batch -> ask(batch, answers));
        } else {
            batches.forEach(batch -> ask(batch, answers));
        }
    }

    private void addBatches(List<LookupKey> alike, List<List<LookupKey>> batches) {
        int size = alike.size() < 2 ? 1 : Math.max(1, Math.min(batchSize, new KeyBatch(plan, alike).capacity()));
        // In order, each batch reads its own stretch of an index or of sorted storage.
        List<LookupKey> ordered = size > 1 && alike.size() > size
                ? alike.stream().sorted(LookupKey::compare).toList()
                : alike;
        for (int start = 0; start < ordered.size(); start += size) {
            batches.add(ordered.subList(start, start + Math.min(size, ordered.size() - start)));
        }
    }

    public void count(StepMetrics.Counter counter, long amount) {
        database.options().metrics().add(counter, amount);
    }

    private static Collection<List<LookupKey>> byShape(List<LookupKey> questions) {
        if (questions.stream().allMatch(question -> question.hasShapeOf(questions.get(0)))) {
            return List.of(questions);
        }
        return questions.stream()
                .collect(Collectors.groupingBy(LookupKey::shape, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    private void ask(List<LookupKey> questions, BiConsumer<LookupKey, LookupResult> answers) {
        if (questions.size() == 1 || !plan.batches()) {
            questions.forEach(question -> answers.accept(question, askAlone(question)));
            return;
        }
        // Without it, keys that each match much of the table would fill the heap, though none could use its rows.
        long mostRows = LookupResult.MAX_MATCHES + 2L * batchSize;
        List<List<Row>> rows;
        try {
            rows = database.run(Intent.SINGLE, session -> new KeyBatch(plan, questions).ask(sql, mostRows, session));
        } catch (DocumentException | ConversionException unsendable) {
            askInHalves(questions, answers);
            return;
        } catch (StatementException e) {
            recover(e, questions, answers);
            return;
        }
        if (rows.isEmpty()) {
            askInHalves(questions, answers);
            return;
        }
        for (int i = 0; i < rows.size(); i++) {
            answers.accept(questions.get(i), LookupResult.of(rows.get(i)));
        }
    }

    private void recover(StatementException e, List<LookupKey> questions, BiConsumer<LookupKey, LookupResult> answers) {
        if (e.getKind().blamesDocument() || e.getKind() == ErrorKind.TOO_LARGE) {
            askInHalves(questions, answers);
            return;
        } else if (!e.getKind().blamesSql()) {
            throw e;
        }
        LookupResult first = askAlone(questions.get(0));
        if (first.failure() instanceof StatementException) {
            // It is their types that the SQL cannot take, and they all have the same.
            questions.forEach(question -> answers.accept(question, first));
            return;
        }
        if (first.failure() == null) {
            LOG.warn(
                    "Step '{}' runs one query for each key, because its SQL cannot be batched. {}",
                    database.options().label(),
                    e.getReason());
            plan.stopBatching();
        }
        answers.accept(questions.get(0), first);
        askInHalves(questions.subList(1, questions.size()), answers);
    }

    private void askInHalves(List<LookupKey> questions, BiConsumer<LookupKey, LookupResult> answers) {
        int middle = questions.size() / 2;
        if (middle > 0) {
            ask(questions.subList(0, middle), answers);
        }
        ask(questions.subList(middle, questions.size()), answers);
    }

    private LookupResult askAlone(LookupKey question) {
        try {
            return LookupResult.of(
                    database.run(Intent.SINGLE, session -> Matched.readAll(sql.single(question), plan, session)));
        } catch (DocumentException e) {
            return LookupResult.failed(e);
        } catch (ConversionException e) {
            return LookupResult.failed(new InvalidValueException(placeholders(), e.getMessage()));
        } catch (StatementException e) {
            ErrorKind kind = e.getKind();
            if (kind.blamesDocument() || kind == ErrorKind.TOO_LARGE) {
                return LookupResult.failed(new InvalidValueException(placeholders(), "was refused by the database", e));
            } else if (plan.hasUntypedValues()
                    && (kind == ErrorKind.INVALID_SQL || kind == ErrorKind.UNTYPED_PARAMETER)) {
                return LookupResult.failed(e);
            }
            throw e;
        }
    }

    private String placeholders() {
        return plan.placeholders.stream().map(Placeholder::text).distinct().collect(joining(" or "));
    }
}
