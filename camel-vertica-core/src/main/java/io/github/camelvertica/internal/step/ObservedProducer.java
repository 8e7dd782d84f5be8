package io.github.camelvertica.internal.step;

import io.github.camelvertica.internal.jdbc.StepMetrics;
import java.time.Instant;
import org.apache.camel.api.management.ManagedAttribute;
import org.apache.camel.api.management.ManagedResource;
import org.apache.camel.health.HealthCheck;
import org.apache.camel.health.HealthCheckHelper;
import org.apache.camel.health.WritableHealthCheckRepository;
import org.apache.camel.support.DefaultAsyncProducer;

/** Shows a step's metrics to operators: through JMX, Micrometer and Camel's health checks. */
@ManagedResource(description = "A step that uses a database")
public abstract class ObservedProducer extends DefaultAsyncProducer {
    private static final boolean HAS_MICROMETER =
            OptionalLibrary.hasClass("io.micrometer.core.instrument.MeterRegistry");

    protected final StepMetrics metrics;
    private final VerticaEndpoint endpoint;
    private Runnable removeHealthCheck = () -> {};

    ObservedProducer(VerticaEndpoint endpoint) {
        super(endpoint);
        this.endpoint = endpoint;
        metrics = endpoint.metrics();
    }

    @Override
    protected void doStart() throws Exception {
        VerticaComponent component = (VerticaComponent) endpoint.getComponent();
        String scheme = endpoint.getEndpointUri().split(":", 2)[0];
        if (HAS_MICROMETER) {
            Meters.register(endpoint, scheme);
        }
        WritableHealthCheckRepository checks = HealthCheckHelper.getHealthCheckRepository(
                endpoint.getCamelContext(), "producers", WritableHealthCheckRepository.class);
        if (checks != null && component.isHealthCheckProducerEnabled()) {
            HealthCheck check =
                    new StepHealthCheck("producer:" + scheme + ":" + endpoint.label(), metrics, Instant::now);
            checks.addHealthCheck(check);
            removeHealthCheck = () -> checks.removeHealthCheck(check);
        }
    }

    @Override
    protected void doStop() throws Exception {
        removeHealthCheck.run();
    }

    @ManagedAttribute(description = "The step's label. Steps of one scheme and label share their counters.")
    public String getLabel() {
        return endpoint.label();
    }

    @ManagedAttribute(description = "Statements sent")
    public long getQueries() {
        return metrics.get(StepMetrics.Counter.QUERIES);
    }

    @ManagedAttribute(description = "Retries")
    public long getRetries() {
        return metrics.get(StepMetrics.Counter.RETRIES);
    }

    @ManagedAttribute(description = "Documents rejected")
    public long getRejects() {
        return metrics.get(StepMetrics.Counter.REJECTS);
    }

    @ManagedAttribute(description = "Batches of keys asked for")
    public long getLookupBatches() {
        return metrics.get(StepMetrics.Counter.LOOKUP_BATCHES);
    }

    @ManagedAttribute(description = "Keys asked for")
    public long getLookupKeys() {
        return metrics.get(StepMetrics.Counter.LOOKUP_KEYS);
    }

    @ManagedAttribute(description = "Keys answered from memory")
    public long getCacheHits() {
        return metrics.get(StepMetrics.Counter.CACHE_HITS);
    }

    @ManagedAttribute(description = "Rows loaded")
    public long getRowsLoaded() {
        return metrics.get(StepMetrics.Counter.ROWS_LOADED);
    }
}
