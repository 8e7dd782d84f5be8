package io.github.camelvertica.load.internal;

import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs how far a long load has come. A short one logs nothing. */
public final class Progress {
    private static final Logger LOG = LoggerFactory.getLogger(Progress.class);
    private static final long INTERVAL = TimeUnit.SECONDS.toNanos(3);

    private final String label;
    private final LongSupplier clock;
    private final Consumer<String> log;
    private final long began;
    private String activity = "";
    private long activityBegan;
    private long latestReport;
    private long rows;

    Progress(String label) {
        this(label, System::nanoTime, LOG::info);
    }

    /** @param clock in nanoseconds */
    Progress(String label, LongSupplier clock, Consumer<String> log) {
        this.label = label;
        this.clock = clock;
        this.log = log;
        began = clock.getAsLong();
        latestReport = began;
    }

    /** Begins a pass over the rows, which is named by a past participle. */
    public void start(String done) {
        activity = done;
        activityBegan = clock.getAsLong();
        rows = 0;
    }

    public void count() {
        rows++;
        long now = clock.getAsLong();
        if (now - latestReport >= INTERVAL) {
            latestReport = now;
            report("has %s %,d rows, at %,d a second.", activity, rows, rate(rows, now - activityBegan));
        }
    }

    public void applying() {
        report("has staged %,d rows, and is applying them.", rows);
    }

    public void finish(LoadResult outcome) {
        long elapsed = clock.getAsLong() - began;
        report(
                "loaded %,d rows and rejected %,d in %.1f s, at %,d a second.",
                outcome.loaded(), outcome.rejected(), elapsed / 1e9, rate(outcome.loaded(), elapsed));
    }

    private static long rate(long count, long nanos) {
        return Math.round(count * 1e9 / Math.max(nanos, 1));
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is Error Prone's own, and not a dependency.
    private void report(String format, Object... arguments) {
        if (clock.getAsLong() - began >= INTERVAL) {
            log.accept("Step '" + label + "' " + String.format(Locale.ROOT, format, arguments));
        }
    }
}
