package io.github.camelvertica.jdbc;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a step runs its statements.
 *
 * @param autoCommit null to follow the connection
 */
public record RunOptions(
        String label,
        int retries,
        Duration retryInterval,
        @Nullable Duration queryTimeout,
        @Nullable Boolean autoCommit) {
    public static RunOptions defaults(String label) {
        return new RunOptions(label, 0, Duration.ZERO, null, null);
    }
}
