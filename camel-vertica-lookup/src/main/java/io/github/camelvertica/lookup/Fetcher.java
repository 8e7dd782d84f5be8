package io.github.camelvertica.lookup;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.dialect.ErrorKind;
import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.document.Row;
import io.github.camelvertica.jdbc.Activity;
import io.github.camelvertica.jdbc.Database;
import io.github.camelvertica.jdbc.Intent;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.sql.Placeholder;
import io.github.camelvertica.value.ConversionException;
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
final class Fetcher {
    private static final Logger LOG = LoggerFactory.getLogger(Fetcher.class);

    private final LookupPlan plan;
    private final LookupSql sql;
    private final Database database;
    private final int batchSize;
    private final Executor threads;

    Fetcher(LookupPlan plan, Database database, int batchSize, Executor threads) {
        this.threads = threads;
        this.plan = plan;
        this.sql = plan.sql();
        this.database = database;
        this.batchSize = batchSize;
    }

    LookupPlan plan() {
        return plan;
    }

    Database database() {
        return database;
    }

    /** Gives each of these distinct questions its answer. */
    void fetch(List<Question> questions, BiConsumer<Question, Answer> answers) {
        count(Activity.Counter.LOOKUP_KEYS, questions.size());
        List<List<Question>> batches = new ArrayList<>();
        byShape(questions).forEach(alike -> addBatches(alike, batches));
        count(Activity.Counter.LOOKUP_BATCHES, batches.size());
        if (batches.size() > 1 && batchSize > 1 && !database.isJoined()) {
            new Overlap(batches, this::ask, answers).askWith(threads).forEach(batch -> ask(batch, answers));
        } else {
            batches.forEach(batch -> ask(batch, answers));
        }
    }

    private void addBatches(List<Question> alike, List<List<Question>> batches) {
        int size = alike.size() < 2 ? 1 : Math.max(1, Math.min(batchSize, new Batch(plan, alike).capacity()));
        // In order, each batch reads its own stretch of an index or of sorted storage.
        List<Question> ordered = size > 1 && alike.size() > size
                ? alike.stream().sorted(Question::compare).toList()
                : alike;
        for (int start = 0; start < ordered.size(); start += size) {
            batches.add(ordered.subList(start, start + Math.min(size, ordered.size() - start)));
        }
    }

    void count(Activity.Counter counter, long amount) {
        database.options().activity().add(counter, amount);
    }

    private static Collection<List<Question>> byShape(List<Question> questions) {
        if (questions.stream().allMatch(question -> question.hasShapeOf(questions.get(0)))) {
            return List.of(questions);
        }
        return questions.stream()
                .collect(Collectors.groupingBy(Question::shape, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    private void ask(List<Question> questions, BiConsumer<Question, Answer> answers) {
        if (questions.size() == 1 || !plan.batches()) {
            questions.forEach(question -> answers.accept(question, askAlone(question)));
            return;
        }
        // Without it, keys that each match much of the table would fill the heap, though none could use its rows.
        long mostRows = Answer.MAX_MATCHES + 2L * batchSize;
        List<List<Row>> rows;
        try {
            rows = database.run(Intent.SINGLE, session -> new Batch(plan, questions).ask(sql, mostRows, session));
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
            answers.accept(questions.get(i), Answer.of(rows.get(i)));
        }
    }

    private void recover(StatementException e, List<Question> questions, BiConsumer<Question, Answer> answers) {
        if (e.getKind().blamesDocument() || e.getKind() == ErrorKind.TOO_LARGE) {
            askInHalves(questions, answers);
            return;
        } else if (!e.getKind().blamesSql()) {
            throw e;
        }
        Answer first = askAlone(questions.get(0));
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

    private void askInHalves(List<Question> questions, BiConsumer<Question, Answer> answers) {
        int middle = questions.size() / 2;
        if (middle > 0) {
            ask(questions.subList(0, middle), answers);
        }
        ask(questions.subList(middle, questions.size()), answers);
    }

    private Answer askAlone(Question question) {
        try {
            return Answer.of(
                    database.run(Intent.SINGLE, session -> Matched.readAll(sql.single(question), plan, session)));
        } catch (DocumentException e) {
            return Answer.failed(e);
        } catch (ConversionException e) {
            return Answer.failed(new InvalidValueException(placeholders(), e.getMessage()));
        } catch (StatementException e) {
            ErrorKind kind = e.getKind();
            if (kind.blamesDocument() || kind == ErrorKind.TOO_LARGE) {
                return Answer.failed(new InvalidValueException(placeholders(), "was refused by the database", e));
            } else if (plan.hasUntypedValues()
                    && (kind == ErrorKind.INVALID_SQL || kind == ErrorKind.UNTYPED_PARAMETER)) {
                return Answer.failed(e);
            }
            throw e;
        }
    }

    private String placeholders() {
        return plan.placeholders.stream().map(Placeholder::text).distinct().collect(joining(" or "));
    }
}
