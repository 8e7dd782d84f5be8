package io.github.camelvertica.internal.jdbc;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a step runs its statements.
 *
 * @param autoCommit null to follow the connection
 * @param sharedDataSource whether every caller sees the same data through the data source
 * @param metrics where the step counts what it does
 */
public record RunOptions(
        String label,
        int retries,
        Duration retryInterval,
        @Nullable Duration queryTimeout,
        @Nullable Boolean autoCommit,
        boolean sharedDataSource,
        StepMetrics metrics) {

    /** With counters of its own. */
    public RunOptions(
            String label,
            int retries,
            Duration retryInterval,
            @Nullable Duration queryTimeout,
            @Nullable Boolean autoCommit) {
        this(label, retries, retryInterval, queryTimeout, autoCommit, true, new StepMetrics());
    }

    public static RunOptions defaults(String label) {
        return new RunOptions(label, 0, Duration.ZERO, null, null);
    }
}
