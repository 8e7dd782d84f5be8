package io.github.camelvertica.internal.step;

import io.github.camelvertica.internal.jdbc.StepMetrics;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.health.HealthCheck;
import org.apache.camel.health.HealthCheckHelper;
import org.apache.camel.health.WritableHealthCheckRepository;

/** Shows the steps of one scheme and label to operators, through Micrometer and a health check, while any of them runs. */
final class Observation {
    private static final boolean HAS_MICROMETER =
            OptionalLibrary.hasClass("io.micrometer.core.instrument.MeterRegistry");

    private final String label;
    private final StepMetrics metrics = new StepMetrics();
    private final List<Runnable> removals = new ArrayList<>();
    private int steps;

    /** @param checked whether it has a health check. A consumer has Camel's own. */
    Observation(VerticaEndpoint endpoint, boolean checked) {
        label = endpoint.label();
        String scheme = endpoint.getEndpointUri().split(":", 2)[0];
        if (HAS_MICROMETER) {
            removals.add(Meters.register(endpoint, scheme, metrics));
        }
        WritableHealthCheckRepository checks = HealthCheckHelper.getHealthCheckRepository(
                endpoint.getCamelContext(), "producers", WritableHealthCheckRepository.class);
        if (checks != null && checked) {
            HealthCheck check = new StepHealthCheck("producer:" + scheme + ":" + label, metrics, Instant::now);
            checks.addHealthCheck(check);
            removals.add(() -> checks.removeHealthCheck(check));
        }
    }

    String label() {
        return label;
    }

    StepMetrics metrics() {
        return metrics;
    }

    void addStep() {
        steps++;
    }

    /** True if that was the last, so that nothing is shown any more. */
    boolean removeStep() {
        if (--steps == 0) {
            removals.forEach(Runnable::run);
        }
        return steps == 0;
    }
}
