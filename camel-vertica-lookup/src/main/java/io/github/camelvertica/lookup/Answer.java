package io.github.camelvertica.lookup;

import io.github.camelvertica.document.MultipleMatchesException;
import io.github.camelvertica.document.Row;
import io.github.camelvertica.failure.StepException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * What the database says to one question. Its rows are shared, so they are copied before a route sees them.
 *
 * @param failure why this question alone could not be answered
 */
record Answer(List<Row> rows, @Nullable StepException failure) {
    static final int MAX_MATCHES = 100_000;
    static final Answer MISS = of(List.of());

    static Answer of(List<Row> rows) {
        return rows.size() <= MAX_MATCHES
                ? new Answer(rows, null)
                : failed(new MultipleMatchesException(
                        "More than " + MAX_MATCHES + " rows match, which is the most that a lookup gives one document.",
                        "Narrow the condition, or stream the rows with vertica-select."));
    }

    static Answer failed(StepException failure) {
        return new Answer(List.of(), failure);
    }

    /** The answer, or the exception that ended the wait for it. */
    static Answer await(CompletableFuture<Answer> pending) {
        try {
            return pending.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
