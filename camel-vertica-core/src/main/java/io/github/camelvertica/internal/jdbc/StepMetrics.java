package io.github.camelvertica.internal.jdbc;

import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.ErrorKind;
import java.time.Instant;
import java.util.Arrays;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** What a step has done, and whether it last reached its database. It holds no keys and no SQL. */
public final class StepMetrics {
    public enum Counter {
        QUERIES("Statements that were sent. A JDBC batch or a COPY is one."),
        RETRIES("Attempts after a transient failure."),
        REJECTS("Documents that were sent to rejectUri."),
        LOOKUP_BATCHES("Batches of keys that a lookup asked for."),
        LOOKUP_KEYS("Keys in those batches."),
        CACHE_HITS("Keys that were answered from a cache or a preloaded table."),
        ROWS_LOADED("Rows that loads have stored.");

        private final String description;

        Counter(String description) {
            this.description = description;
        }

        public String description() {
            return description;
        }
    }

    /** The latest failure to reach the database, if nothing has reached it since. */
    public record Outage(ErrorKind kind, Instant at) {}

    private final LongAdder[] counts = new LongAdder[Counter.values().length];
    private volatile @Nullable Outage outage;
    private volatile @Nullable Long positionAsOf;

    public StepMetrics() {
        Arrays.setAll(counts, unused -> new LongAdder());
    }

    @SuppressWarnings("EnumOrdinal") // Only as an index.
    private LongAdder of(Counter counter) {
        return counts[counter.ordinal()];
    }

    public void add(Counter counter, long amount) {
        of(counter).add(amount);
    }

    public long get(Counter counter) {
        return of(counter).sum();
    }

    public @Nullable Outage outage() {
        return outage;
    }

    /** Says that a consumer has delivered all that was committed before this time, by {@code System.nanoTime}. */
    public void positionAsOf(long time) {
        positionAsOf = time;
    }

    /** Seconds since that time; not a number unless the step is a consumer with a checkpoint. */
    public double positionAge() {
        Long time = positionAsOf;
        return time == null ? Double.NaN : (System.nanoTime() - time) / 1e9;
    }

    void reached() {
        // Read first: a write on every statement would have the threads fight over this field.
        if (outage != null) {
            outage = null;
        }
    }

    void failed(StatementException failure) {
        switch (failure.getKind()) {
            case UNREACHABLE, CONNECTION_LOST, LOGIN, UNTRUSTED ->
                outage = new Outage(failure.getKind(), Instant.now());
            default -> {}
        }
    }
}
