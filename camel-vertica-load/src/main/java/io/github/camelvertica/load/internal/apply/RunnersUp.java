package io.github.camelvertica.load.internal.apply;

import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.value.SizeEstimator;
import io.github.camelvertica.load.internal.input.Input;
import io.github.camelvertica.load.internal.input.Intake;
import io.github.camelvertica.load.internal.schema.Keys;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Where a load keeps one document of each key, and that one is refused, the next best takes its place. This finds those
 * that would be refused in their turn, which would otherwise each cost another attempt at the whole load.
 */
final class RunnersUp {
    /** Further keys are left to the next attempt. */
    private static final int MOST_KEYS = 20_000;

    /** Writes a row and undoes it. */
    @FunctionalInterface
    interface Trial {
        /** Null unless the row is sure to be refused. */
        @Nullable
        StepException refusalOf(@Nullable Object[] row) throws SQLException;
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    private record Candidate(Document document, @Nullable Object[] row) {}

    private final Destination destination;
    private final Keys keys;
    private final Set<Object> unwritten = new HashSet<>();
    private long latestIndex = -1;

    RunnersUp(Destination destination) {
        this.destination = destination;
        keys = destination.keys();
    }

    /** Notes the best document of a key, which will be {@link #written} or refused. */
    void expect(Document best, @Nullable Object[] row) {
        if (best.index() > latestIndex && unwritten.size() < MOST_KEYS) {
            unwritten.add(keyOf(row));
        }
        latestIndex = Math.max(latestIndex, best.index());
    }

    void written(List<@Nullable Object[]> rows) {
        if (!unwritten.isEmpty()) {
            rows.forEach(row -> unwritten.remove(keyOf(row)));
        }
    }

    /** Fails the superseded documents of each refused key, from the best down to the first that passes. */
    void fail(Input input, Predicate<Document> superseded, Intake.Converter converter, Trial trial)
            throws SQLException {
        if (unwritten.isEmpty()) {
            return;
        }
        for (Iterator<Document> documents = input.iterator(); documents.hasNext(); ) {
            Set<Object> passed = new HashSet<>();
            for (Candidate next : bestFirst(documents, superseded, converter)) {
                Object key = keyOf(next.row());
                StepException refusal = passed.contains(key) ? null : trial.refusalOf(next.row());
                if (refusal == null) {
                    passed.add(key);
                } else {
                    input.fail(next.document(), refusal);
                }
            }
        }
    }

    /** As many candidates as memory holds. */
    private List<Candidate> bestFirst(
            Iterator<Document> documents, Predicate<Document> superseded, Intake.Converter converter) {
        List<Candidate> candidates = new ArrayList<>();
        SizeEstimator size = new SizeEstimator();
        while (!size.isFull() && documents.hasNext()) {
            Document document = documents.next();
            @Nullable Object[] row = superseded.test(document) ? converter.rowOf(document) : null;
            if (row != null && unwritten.contains(keyOf(row))) {
                candidates.add(new Candidate(document, row));
                size.add(document.content());
            }
        }
        if (keys.isOrderedInJava(destination.target())) {
            candidates.sort((one, other) -> keys.compareVersions(one.row(), other.row()));
        }
        Collections.reverse(candidates);
        return candidates;
    }

    /** Not folded, so that two which are equal here are sure to be equal in the table. */
    private Object keyOf(@Nullable Object[] row) {
        return Waves.valuesAt(keys.primary(), row);
    }
}
