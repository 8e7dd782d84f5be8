package io.github.camelvertica.internal.step;

import io.github.camelvertica.internal.batch.OrderedDispatcher;
import io.github.camelvertica.internal.uri.RoutePosition;
import io.github.camelvertica.internal.value.SizeEstimator;
import io.github.camelvertica.jdbc.StatementException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.AsyncCallback;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** With {@code pipelined=true}: lets a sender go on while its exchanges are pending, and continues them in order. */
final class Pipeline {
    private static final Logger LOG = LoggerFactory.getLogger(Pipeline.class);

    /** For each sender. One batch can be on its way while the next gathers. */
    private static final int MAX_PENDING = 10_000;

    static final long MAX_PENDING_BYTES = 16L << 20;

    private final Step step;
    private final VerticaComponent component;
    private volatile @Nullable OrderedDispatcher known;

    /** By the route that the exchange began in. */
    private final Map<String, Boolean> suitsRoute = new ConcurrentHashMap<>();

    Pipeline(Step step, VerticaComponent component) {
        this.step = step;
        this.component = component;
    }

    /** One for each place in a route, since the producers of a {@code toD} must keep one order between them. */
    private OrderedDispatcher dispatcherFor(Exchange exchange) {
        OrderedDispatcher dispatcher = known;
        if (dispatcher == null) {
            Object place =
                    Objects.requireNonNullElse(exchange.getExchangeExtension().getHistoryNodeId(), step.label());
            dispatcher = component.shared(
                    List.of(OrderedDispatcher.class, place),
                    OrderedDispatcher.class,
                    () -> new OrderedDispatcher(step.threads(), MAX_PENDING, MAX_PENDING_BYTES));
            known = dispatcher;
        }
        return dispatcher;
    }

    /** True if the step is done; false if the callback will be called later, on another thread. */
    boolean process(StepExchange call, AsyncCallback callback) {
        OrderedDispatcher dispatcher = dispatcherFor(call.exchange());
        // A lane may be waiting for this very thread: it is continuing an exchange of this step, or sending the reject
        // of a pending write. It then does the step itself.
        boolean mayWait = !dispatcher.isReentered() && !RejectRoute.holdsUpWrites(call.exchange());
        Operation.Pending pending;
        try {
            pending = mayWait && mayLeaveThread(call.exchange()) ? begin(call, dispatcher) : null;
            if (pending == null && mayWait) {
                dispatcher.awaitClear();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            call.runToItsEnd(() -> {
                throw StatementException.stopped();
            });
            return true;
        }
        if (pending == null) {
            call.run();
            return true;
        } else if (pending.ready().isDone() && dispatcher.isClear()) {
            call.runToItsEnd(pending.finish());
            return true;
        }
        Runnable finish = pending.finish();
        dispatcher.dispatch(pending.ready(), pending.bytes() + bytesBesideBody(call.exchange()), () -> {
            call.runToItsEnd(finish);
            callback.done(false);
        });
        return false;
    }

    /** A failure waits its turn too. */
    private Operation.@Nullable Pending begin(StepExchange call, OrderedDispatcher dispatcher)
            throws InterruptedException {
        dispatcher.awaitRoom();
        try {
            return step.operation().begin(call);
        } catch (RuntimeException e) {
            // Not by its documents, since reading them may be what failed.
            long bytes = bytesOf(call.message().getBody());
            return new Operation.Pending(CompletableFuture.completedFuture(true), bytes, () -> {
                throw e;
            });
        }
    }

    /** Where a route keeps what it has looked up, or the body that it began with. */
    private static long bytesBesideBody(Exchange exchange) {
        Message message = exchange.getMessage();
        return bytesOf(
                message.hasHeaders() ? message.getHeaders() : null,
                exchange.hasProperties() ? exchange.getProperties() : null,
                exchange.hasVariables() ? exchange.getVariables() : null);
    }

    private static long bytesOf(@Nullable Object... values) {
        SizeEstimator size = new SizeEstimator(MAX_PENDING_BYTES);
        size.add(values);
        return size.bytes();
    }

    private boolean mayLeaveThread(Exchange exchange) {
        String route = exchange.getFromRouteId();
        return !step.isInTransaction(exchange)
                && (route == null || suitsRoute.computeIfAbsent(route, unused -> suitsRouteOf(exchange)));
    }

    /** False, with a warning, where letting the next message run ahead would change what the route does. */
    private boolean suitsRouteOf(Exchange exchange) {
        String route = exchange.getFromRouteId();
        RoutePosition position = step.positionIn(exchange);
        if (position.isRepeatedInOrder()) {
            // The next message's first part would come before this one's second.
            LOG.warn(
                    "Step '{}' is not pipelined in route {}, since it is inside a loop or a sequential split. Give it the whole list instead.",
                    step.label(),
                    route);
            return false;
        }
        // The next message would read the table before this one has written to it, and nothing could tell.
        Optional<String> table = position.tableReadBeforeAndWrittenAfter();
        table.ifPresent(name -> LOG.warn(
                "Step '{}' is not pipelined in route {}, which reads {} before it and may write to that table after it.",
                step.label(),
                route,
                name));
        return table.isEmpty();
    }
}
