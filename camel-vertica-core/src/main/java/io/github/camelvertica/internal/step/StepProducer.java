package io.github.camelvertica.internal.step;

import io.github.camelvertica.camel.ExecutionMode;
import io.github.camelvertica.internal.jdbc.StepMetrics;
import org.apache.camel.AsyncCallback;
import org.apache.camel.Exchange;
import org.apache.camel.Route;
import org.apache.camel.api.management.ManagedAttribute;
import org.apache.camel.api.management.ManagedOperation;
import org.apache.camel.api.management.ManagedResource;
import org.apache.camel.support.DefaultAsyncProducer;
import org.apache.camel.support.ExchangeHelper;
import org.apache.camel.support.service.ServiceHelper;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a {@link Step} for each exchange that a route sends to an endpoint. */
@ManagedResource(description = "A step that uses a database")
public final class StepProducer extends DefaultAsyncProducer {
    private static final Logger LOG = LoggerFactory.getLogger(StepProducer.class);

    private final VerticaEndpoint endpoint;
    private volatile @Nullable Step step;
    private volatile @Nullable Pipeline pipeline;

    /** The route that sends to it, if any has. */
    private volatile @Nullable Route route;

    StepProducer(VerticaEndpoint endpoint) {
        super(endpoint);
        this.endpoint = endpoint;
    }

    @Override
    protected void doStart() {
        if (isDisabled()) {
            LOG.warn("Step '{}' is disabled. Each exchange will stop there.", endpoint.label());
            return;
        } else if (endpoint.isSkippedWithoutDataSource()) {
            return;
        }
        Step started = new Step(endpoint, "producer", endpoint::operation);
        pipeline = endpoint.getOptions().isPipelined()
                ? new Pipeline(started, (VerticaComponent) endpoint.getComponent())
                : null;
        step = started;
    }

    @Override
    protected void doStop() {
        Step stopped = step;
        if (stopped != null) {
            stopped.stop(isRouteStopping());
        }
    }

    /**
     * Camel also stops a producer that falls out of the cache of a {@code toD}, while exchanges still use it. The
     * route's consumer is then running, or at most suspended by a throttling policy.
     */
    private boolean isRouteStopping() {
        Route sender = route;
        return endpoint.getCamelContext().isStopping()
                || (sender != null && ServiceHelper.isStopped(sender.getConsumer()));
    }

    @Override
    public boolean process(Exchange exchange, AsyncCallback callback) {
        try {
            if (isDisabled()) {
                exchange.setRouteStop(true);
                Poll.cutShort(exchange);
            } else if (!runOrBegin(exchange, callback)) {
                return false;
            }
        } catch (RuntimeException | Error e) {
            // Camel only logs an Error that a producer throws, and the exchange would never end.
            exchange.setException(e);
        }
        callback.done(true);
        return true;
    }

    /** False if the callback will be called later, on another thread. */
    @SuppressWarnings("ReferenceEquality") // Written only when it changes, since many threads read it.
    private boolean runOrBegin(Exchange exchange, AsyncCallback callback) {
        Step started = step;
        if (started == null) {
            // An exchange that was not skipped after all learns here what is missing.
            endpoint.dataSource();
            throw new IllegalStateException("The producer is not started");
        }
        Route sender = ExchangeHelper.getRoute(exchange);
        if (sender != route) {
            route = sender;
        }
        StepExchange call = started.open(exchange);
        Pipeline ordered = pipeline;
        if (ordered != null) {
            return ordered.process(call, callback);
        }
        call.run();
        return true;
    }

    private boolean isDisabled() {
        return endpoint.getOptions().getExecutionMode() == ExecutionMode.Disabled;
    }

    private long count(StepMetrics.Counter counter) {
        Step started = step;
        return started == null ? 0 : started.metrics().get(counter);
    }

    @ManagedOperation(
            description = "Clears what every lookup has cached, preloaded or prefetched of this step's tables")
    public void clearCache() {
        Step started = step;
        if (started != null) {
            started.database().changes().record(started.names());
        }
    }

    @ManagedAttribute(description = "The step's label. Steps of one scheme and label share their counters.")
    public String getLabel() {
        return endpoint.label();
    }

    @ManagedAttribute(description = "Statements sent")
    public long getQueries() {
        return count(StepMetrics.Counter.QUERIES);
    }

    @ManagedAttribute(description = "Retries")
    public long getRetries() {
        return count(StepMetrics.Counter.RETRIES);
    }

    @ManagedAttribute(description = "Documents rejected")
    public long getRejects() {
        return count(StepMetrics.Counter.REJECTS);
    }

    @ManagedAttribute(description = "Batches of keys asked for")
    public long getLookupBatches() {
        return count(StepMetrics.Counter.LOOKUP_BATCHES);
    }

    @ManagedAttribute(description = "Keys asked for")
    public long getLookupKeys() {
        return count(StepMetrics.Counter.LOOKUP_KEYS);
    }

    @ManagedAttribute(description = "Keys answered from memory")
    public long getCacheHits() {
        return count(StepMetrics.Counter.CACHE_HITS);
    }

    @ManagedAttribute(description = "Rows loaded")
    public long getRowsLoaded() {
        return count(StepMetrics.Counter.ROWS_LOADED);
    }
}
