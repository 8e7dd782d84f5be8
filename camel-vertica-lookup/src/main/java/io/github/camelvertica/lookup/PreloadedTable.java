package io.github.camelvertica.lookup;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.jdbc.Activity;
import io.github.camelvertica.jdbc.Intent;
import io.github.camelvertica.jdbc.Session;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.value.SqlType;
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
final class PreloadedTable implements Memory {
    private static final Logger LOG = LoggerFactory.getLogger(PreloadedTable.class);

    /**
     * @param absent the answer for any other key, if that is known without asking
     * @param usableUntil by {@code System.nanoTime}; reached only if refreshes fail
     */
    private record Snapshot(
            long version,
            List<SqlType> keyTypes,
            Map<Question, Answer> answers,
            @Nullable Answer absent,
            long loadedAt,
            long usableUntil) {
        boolean suits(LookupPlan plan) {
            return version == plan.version.getAsLong()
                    && System.nanoTime() - usableUntil < 0
                    && keyTypes.equals(plan.keyTypes);
        }

        @Nullable
        Answer find(Question question) {
            Answer answer = answers.get(question);
            return answer == null ? absent : answer;
        }
    }

    private final Retention retention;
    private final Memory others;
    private volatile @Nullable Snapshot snapshot;

    PreloadedTable(Retention retention, Matches matches) {
        this.retention = retention;
        others = new AnswerCache(retention, matches);
    }

    @Override
    public @Nullable Answer recall(Question question, LookupPlan plan) {
        Snapshot held = snapshot;
        if (held == null || !held.suits(plan)) {
            return null;
        }
        Answer answer = held.find(question);
        return answer != null ? answer : others.recall(question, plan);
    }

    @Override
    public void answer(List<Question> questions, Fetcher fetcher, BiConsumer<Question, Answer> answers) {
        Snapshot held = snapshot;
        if (held == null || !held.suits(fetcher.plan())) {
            held = loadUnlessDone(fetcher);
        }
        List<Question> unknown = new ArrayList<>();
        for (Question question : questions) {
            Answer answer = held.find(question);
            if (answer == null) {
                unknown.add(question);
            } else {
                answers.accept(question, answer);
            }
        }
        fetcher.count(Activity.Counter.CACHE_HITS, questions.size() - unknown.size());
        others.answer(unknown, fetcher, answers);
    }

    /** Reads the table again while the old rows go on answering. It does nothing until the table has been used. */
    synchronized void refresh(Supplier<Fetcher> fetcher) {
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
            Map<Question, Answer> answers = readAnswers(plan, session);
            Answer absent = null;
            if (plan.hasExactKeys()) {
                absent = plan.aggregates
                        ? Answer.of(Matched.readAll(plan.sql().ofNoRows(), plan, session))
                        : Answer.MISS;
            }
            long end = System.nanoTime();
            // Long enough for the next refresh to come and to take its time.
            long usableFor = 2 * (retention.hitTtl().toNanos() + end - start);
            return new Snapshot(version, plan.keyTypes, answers, absent, end, end + usableFor);
        });
    }

    private Map<Question, Answer> readAnswers(LookupPlan plan, Session session) throws SQLException {
        Map<Question, Answer> answers = new HashMap<>();
        Map<Object, Answer> byGroup = new HashMap<>();
        long rows = Matched.read(plan.sql().whole().limitedTo(retention.rows() + 1L), plan, session, (values, tags) -> {
            Answer answer = byGroup.computeIfAbsent(
                    requireNonNull(values[tags + plan.keyTypes.size()]), group -> Answer.of(new ArrayList<>(1)));
            try {
                Question keys = plan.keysIn(values, tags);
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
        answers.replaceAll((question, answer) -> Answer.of(answer.rows()));
        return answers;
    }
}
