package io.github.camelvertica.lookup.internal.plan;

import io.github.camelvertica.document.MultipleMatchesException;
import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.value.Row;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * What the database says to one question. Its rows are shared, so they are copied before a route sees them.
 *
 * @param failure why this question alone could not be answered
 */
public record LookupResult(List<Row> rows, @Nullable StepException failure) {
    public static final int MAX_MATCHES = 100_000;
    public static final LookupResult MISS = of(List.of());

    public static LookupResult of(List<Row> rows) {
        return rows.size() <= MAX_MATCHES
                ? new LookupResult(rows, null)
                : failed(new MultipleMatchesException(
                        "More than " + MAX_MATCHES + " rows match, which is the most that a lookup gives one document.",
                        "Narrow the condition, or stream the rows with vertica-select."));
    }

    public static LookupResult failed(StepException failure) {
        return new LookupResult(List.of(), failure);
    }

    /** The answer, or the exception that ended the wait for it. */
    public static LookupResult await(CompletableFuture<LookupResult> pending) {
        try {
            return pending.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
