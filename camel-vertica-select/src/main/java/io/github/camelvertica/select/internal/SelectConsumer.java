package io.github.camelvertica.select.internal;

import io.github.camelvertica.camel.ExecutionMode;
import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.input.RowStream;
import io.github.camelvertica.internal.step.Operation;
import io.github.camelvertica.internal.step.Poll;
import io.github.camelvertica.internal.step.ResultShape;
import io.github.camelvertica.internal.step.Step;
import io.github.camelvertica.internal.step.StepExchange;
import io.github.camelvertica.internal.uri.UnaccountedRows;
import io.github.camelvertica.select.SelectEndpoint;
import io.github.camelvertica.select.internal.follow.Follower;
import io.github.camelvertica.select.internal.follow.Following;
import io.github.camelvertica.spi.BoundSql;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.ShutdownRunningTask;
import org.apache.camel.api.management.ManagedAttribute;
import org.apache.camel.api.management.ManagedResource;
import org.apache.camel.spi.ShutdownAware;
import org.apache.camel.support.ScheduledPollConsumer;
import org.apache.camel.support.UnitOfWorkHelper;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Polls a table, and sends one exchange for each poll that finds rows. With a checkpoint a poll lasts until its exchange
 * has ended and its position is stored, so no two polls overlap, and a graceful stop waits for that.
 */
@ManagedResource(description = "A consumer that polls a table")
public final class SelectConsumer extends ScheduledPollConsumer implements ShutdownAware {
    private static final Logger LOG = LoggerFactory.getLogger(SelectConsumer.class);

    private static final Duration STOP_CHECK = Duration.ofMillis(200);
    private static final Duration LEAST_PATIENCE = Duration.ofSeconds(1);
    private static final Duration WARNING_INTERVAL = Duration.ofMinutes(1);

    private final SelectEndpoint endpoint;
    private final Function<Step, Operation> operations;
    private final boolean follows;
    private volatile @Nullable Step step;
    private volatile boolean delivering;

    /** @param following null without a checkpoint */
    public SelectConsumer(
            SelectEndpoint endpoint,
            Processor processor,
            Select select,
            ResultShape shape,
            @Nullable Following following) {
        super(endpoint, processor);
        this.endpoint = endpoint;
        follows = following != null;
        operations = started -> new PollOperation(started, select, shape, following);
    }

    @Override
    protected void doStart() throws Exception {
        if (endpoint.getOptions().getExecutionMode() == ExecutionMode.Disabled) {
            LOG.warn("Step '{}' is disabled. It will poll nothing.", endpoint.label());
        } else {
            checkRoute();
            step = new Step(endpoint, "consumer", operations);
        }
        super.doStart();
    }

    private void checkRoute() {
        if (follows && getRouteId() != null) {
            UnaccountedRows.after(endpoint.getCamelContext(), getRouteId()).ifPresent(fate -> {
                throw new IllegalArgumentException(
                        "Step '" + endpoint.label() + "': A checkpoint cannot account for rows that " + fate);
            });
        }
    }

    @Override
    protected void doStop() throws Exception {
        Step stopped = step;
        step = null;
        if (stopped != null) {
            stopped.stop(true);
        }
        super.doStop();
    }

    /** Counts an exchange only if it succeeded, so that {@code greedy} does not repeat a failure without a pause. */
    @Override
    protected int poll() throws Exception {
        Step started = step;
        if (started == null) {
            return 0;
        }
        try {
            return poll(started, (PollOperation) started.operation()) ? 1 : 0;
        } catch (StepException e) {
            throw started.explain(e, true);
        } finally {
            delivering = false;
        }
    }

    private boolean poll(Step started, PollOperation operation) throws Exception {
        Follower follower = operation.follower();
        Follower.Next next = follower == null ? null : follower.next();
        if (follower != null && next != null && next.range().condition() == null) {
            follower.passEmpty(next);
            return false;
        }
        // Not from the consumer's pool, since the exchange may be handed on and outlive this poll.
        Exchange exchange = endpoint.createExchange();
        exchange.getExchangeExtension().setFromRouteId(getRouteId());
        PollOperation.Rows rows =
                read(started, operation, next == null ? null : next.range().condition(), exchange);
        if (!rows.any()) {
            if (follower != null && next != null) {
                follower.passEmpty(next);
            }
            return false;
        }
        forceConsumerAsReady();
        if (follower == null || next == null) {
            getProcessor().process(exchange);
            return !exchange.isFailed();
        }
        Poll poll = new Poll(follower.store(), next.move(), rows::areReadToTheirEnd);
        boolean passed = deliver(exchange, poll);
        if (passed) {
            follower.pass(next, poll.isMoved());
        }
        return passed;
    }

    private static PollOperation.Rows read(
            Step started, PollOperation operation, @Nullable BoundSql range, Exchange exchange) {
        PollOperation.Rows rows = null;
        try {
            StepExchange call = started.open(exchange);
            call.awaitPendingWrites();
            rows = operation.read(call, range);
            return rows;
        } finally {
            if (rows == null || !rows.any()) {
                // No route will end this exchange.
                UnitOfWorkHelper.doneSynchronizations(
                        exchange, exchange.getExchangeExtension().handoverCompletions());
            }
        }
    }

    /** Whether the position may move past the rows. */
    private boolean deliver(Exchange exchange, Poll poll) throws Exception {
        delivering = true;
        Object body = exchange.getMessage().getBody();
        poll.attachTo(exchange);
        getProcessor().process(exchange);
        boolean succeeded = false;
        try {
            succeeded = hasSucceeded(poll);
        } finally {
            // It may have gone with a copy that will never end, and a forced stop interrupts the wait for that.
            if (!succeeded && body instanceof RowStream rows) {
                rows.close();
            }
        }
        if (!succeeded) {
            if (!poll.isMoved()) {
                LOG.warn(
                        "Step '{}' leaves its position as it is, because exchange {} did not succeed.",
                        endpoint.label(),
                        exchange.getExchangeId());
            }
            return false;
        } else if (!poll.isReadToItsEnd()) {
            LOG.warn(
                    "Step '{}' leaves its position as it is, because the route did not read the stream to its end."
                            + " Split or load the body, or set outputType=SelectList.",
                    endpoint.label());
            return false;
        }
        return true;
    }

    private boolean hasSucceeded(Poll poll) throws InterruptedException, ExecutionException {
        long start = System.nanoTime();
        // The first warning comes when the next poll would have.
        long warnAfter = Math.max(getTimeUnit().toNanos(getDelay()), LEAST_PATIENCE.toNanos());
        while (true) {
            try {
                return poll.succeeded().get(STOP_CHECK.toMillis(), TimeUnit.MILLISECONDS);
            } catch (TimeoutException stillRunning) {
                if (step == null) {
                    return false;
                }
                long waited = System.nanoTime() - start;
                Optional<String> queue = poll.waitsIn();
                if (waited >= warnAfter && queue.isPresent()) {
                    warnAfter = waited + WARNING_INTERVAL.toNanos();
                    LOG.warn(
                            "Step '{}' has polled nothing for {} s, because no route has taken its last exchange from {}."
                                    + " If that queue has dropped the exchange, restart the route '{}' to get its rows again.",
                            endpoint.label(),
                            TimeUnit.NANOSECONDS.toSeconds(waited),
                            queue.get(),
                            getRouteId());
                }
            }
        }
    }

    @Override
    public boolean deferShutdown(ShutdownRunningTask task) {
        return false;
    }

    @Override
    public int getPendingExchangesSize() {
        return delivering ? 1 : 0;
    }

    @Override
    public void prepareShutdown(boolean suspendOnly, boolean forced) {
        // A poll that is under way ends by itself, or is cancelled when the consumer stops.
    }

    @ManagedAttribute(description = "Seconds since the time up to which every committed row has been delivered")
    public double getPositionAge() {
        Step started = step;
        return started == null ? Double.NaN : started.metrics().positionAge();
    }
}
