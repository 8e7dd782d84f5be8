package io.github.camelvertica.internal.step;

import io.github.camelvertica.internal.jdbc.StepMetrics;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.camel.health.HealthCheck;
import org.apache.camel.health.HealthCheckResultBuilder;

/** A readiness check that reports what a step last saw. It sends nothing, since a query would keep a warehouse awake. */
final class StepHealthCheck implements HealthCheck {
    /** An instance that is not ready gets no messages, so nothing else would ever show that the database is back. */
    private static final Duration OUTAGE_LASTS = Duration.ofSeconds(30);

    private final String id;
    private final StepMetrics metrics;
    private final Supplier<Instant> clock;
    private volatile boolean enabled = true;

    StepHealthCheck(String id, StepMetrics metrics, Supplier<Instant> clock) {
        this.id = id;
        this.metrics = metrics;
        this.clock = clock;
    }

    @Override
    public Result call(Map<String, Object> options) {
        HealthCheckResultBuilder result = HealthCheckResultBuilder.on(this).up();
        StepMetrics.Outage outage = metrics.outage();
        if (outage != null && options.get(CHECK_KIND) != Kind.LIVENESS) {
            result.message(outage.kind().reason())
                    .detail(FAILURE_TIME, outage.at().toString());
            if (enabled && clock.get().isBefore(outage.at().plus(OUTAGE_LASTS))) {
                result.down();
            }
        }
        return result.build();
    }

    @Override
    public String getGroup() {
        return "camel";
    }

    @Override
    public String getId() {
        return id;
    }

    @Override
    public boolean isEnabled() {
        return enabled;
    }

    @Override
    public void setEnabled(boolean enabled) {
        this.enabled = enabled;
    }
}
