package io.github.camelvertica.lookup.internal.plan;

import io.github.camelvertica.document.MultipleMatchesException;
import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.internal.value.SizeEstimator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the database says to one key. Its rows are shared, so they are copied before a route sees them.
 *
 * @param failure why this key alone could not be answered
 */
public record LookupResult(List<Row> rows, @Nullable StepException failure) {
    public static final int MAX_MATCHES = 100_000;
    public static final LookupResult MISS = of(List.of());

    public static LookupResult of(List<Row> rows) {
        if (rows.size() == 1) {
            // This list has no array, so a cached result is smaller and one step nearer.
            return new LookupResult(List.of(rows.get(0)), null);
        }
        return rows.size() <= MAX_MATCHES ? new LookupResult(rows, null) : failed(tooManyMatches());
    }

    public static MultipleMatchesException tooManyMatches() {
        return new MultipleMatchesException(
                "More than " + MAX_MATCHES + " rows match, which is the most that a lookup gives one document.",
                "Narrow the condition, or stream the rows with vertica-select.");
    }

    public static LookupResult failed(StepException failure) {
        return new LookupResult(List.of(), failure);
    }

    /** Roughly what it keeps in memory. */
    public long bytes() {
        SizeEstimator size = new SizeEstimator(Integer.MAX_VALUE);
        rows.forEach(size::add);
        return size.bytes();
    }
}
