package io.github.camelvertica.lookup;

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
    static final Answer MISS = of(List.of());

    static Answer of(List<Row> rows) {
        return new Answer(rows, null);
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
