package io.github.camelvertica.internal.step;

import io.github.camelvertica.camel.CommonOptions;
import io.github.camelvertica.camel.ExecutionMode;
import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.batch.OrderedDispatcher;
import io.github.camelvertica.internal.batch.RequestBatcher;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.Intent;
import io.github.camelvertica.internal.jdbc.OuterTransaction;
import io.github.camelvertica.internal.jdbc.RunOptions;
import io.github.camelvertica.internal.jdbc.StepMetrics;
import io.github.camelvertica.internal.sql.Placeholder;
import io.github.camelvertica.internal.uri.RoutePosition;
import io.github.camelvertica.jdbc.StatementException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import javax.sql.DataSource;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A started producer or consumer: its database, its metrics, and what it does about a failure. All that belongs to one
 * scheme is in its {@link Operation}. It owns no thread and no connection, so it still works after it has been stopped.
 */
public final class Step {
    private static final Logger LOG = LoggerFactory.getLogger(Step.class);

    /** How long a caller waits behind a batch of other callers, before it starts one beside it. */
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private final Map<Object, RoutePosition> positions = new ConcurrentHashMap<>();
    private final VerticaEndpoint endpoint;
    private final VerticaComponent component;
    private final Observation observation;
    private final Database database;
    private final CallerTransactions transactions;
    private final @Nullable RejectRoute rejectRoute;
    private final Operation operation;
    private volatile @Nullable Set<String> names;
    private volatile @Nullable Suggestion suggestion;

    /** The latest one, since it takes queries, and the exchanges of one batch all fail for the same cause. */
    private record Suggestion(@Nullable Throwable cause, Optional<String> sentence) {}

    /**
     * Starts a step. It opens no connection, unless the execution mode is to validate.
     *
     * @param role {@code producer} or {@code consumer}
     * @param operations may use all of the step but its operation
     */
    public Step(VerticaEndpoint endpoint, String role, Function<Step, Operation> operations) {
        this.endpoint = endpoint;
        component = (VerticaComponent) endpoint.getComponent();
        CommonOptions options = endpoint.getOptions();
        DataSource dataSource = endpoint.dataSource();
        transactions = new CallerTransactions(endpoint.getCamelContext(), dataSource, options.getConnectionStrategy());
        // A consumer has no documents, so the default of its component is not for it.
        rejectRoute = options.getRejectUri() == null || role.equals("consumer")
                ? null
                : new RejectRoute(component, options.getRejectUri());
        boolean shared = endpoint.isDataSourceShared();
        observation = component.observe(endpoint, role);
        database = new Database(
                dataSource,
                new RunOptions(
                        endpoint.label(),
                        options.getRetries(),
                        options.getRetryInterval(),
                        options.getQueryTimeout(),
                        options.getAutoCommit(),
                        shared,
                        observation.metrics()));
        try {
            operation = operations.apply(this);
            if (options.getExecutionMode() == ExecutionMode.ValidateAndExecute) {
                validate();
            }
        } catch (RuntimeException e) {
            component.release(observation);
            throw e;
        }
    }

    private void validate() {
        try {
            LOG.info("Step '{}' is valid. Its columns: {}", label(), database.run(Intent.SINGLE, operation::validate));
        } catch (RuntimeException e) {
            operation.stop();
            throw explain(e, true);
        }
    }

    /** @param cancel whether the route is stopping, so that running reads end and nothing more starts */
    public void stop(boolean cancel) {
        if (cancel) {
            cancel();
        }
        operation.stop();
        component.release(observation);
    }

    void cancel() {
        if (operation.cancelsOnStop()) {
            database.stop();
        }
    }

    /** Takes up an exchange, on the thread that sent it. The caller {@linkplain StepExchange#runToItsEnd runs it to its end}. */
    public StepExchange open(Exchange exchange) {
        OuterTransaction outer = transactions.of(exchange);
        return new StepExchange(this, exchange, outer == null ? database : database.joining(outer));
    }

    /** Whether the exchange or its thread is in a transaction, on this database or another. */
    boolean isInTransaction(Exchange exchange) {
        return transactions.isActive(exchange);
    }

    /** Waits for the pipelined writes that this thread's sender has pending on this one's tables, so that it sees them. */
    void awaitPendingWrites(@Nullable Object except) {
        if (database.changes().hasPendingWrites() && !WriteRunner.isWritingForOthers()) {
            database.changes()
                    .awaitPendingWrites(
                            OrderedDispatcher.sender(),
                            names(),
                            except,
                            options().getQueryTimeout());
        }
    }

    Set<String> names() {
        Set<String> known = names;
        if (known == null) {
            known = operation.names(database.dialect().lexicon());
            names = known;
        }
        return known;
    }

    /**
     * A copy of the failure for one exchange, which names the step.
     *
     * @param mayConnect whether the catalog may be read, to suggest what a wrong name was meant to be
     */
    public RuntimeException explain(RuntimeException failure, boolean mayConnect) {
        if (!(failure instanceof StepException ours)) {
            return failure;
        }
        StepException named = ours.inStep(label());
        if (!mayConnect
                || !(failure instanceof StatementException refused)
                || !refused.getKind().blamesSql()) {
            return named;
        }
        Suggestion latest = suggestion;
        if (latest == null || !Objects.equals(latest.cause(), refused.getCause())) {
            latest = new Suggestion(refused.getCause(), Suggestions.forError(refused, names(), database.dataSource()));
            suggestion = latest;
        }
        return latest.sentence().map(named::withDetail).orElse(named);
    }

    public String label() {
        return database.options().label();
    }

    /** Outside any transaction. An exchange has {@link StepExchange#database its own}. */
    public Database database() {
        return database;
    }

    public StepMetrics metrics() {
        return observation.metrics();
    }

    public CommonOptions options() {
        return endpoint.getOptions();
    }

    /** A batcher of this step's concurrent requests. */
    public <Q, R> RequestBatcher<Q, R> batcher(RequestBatcher.Work<Q, R> work, long maxWeight) {
        return batcher(work, maxWeight, Duration.ZERO);
    }

    <Q, R> RequestBatcher<Q, R> batcher(RequestBatcher.Work<Q, R> work, long maxWeight, Duration maxLinger) {
        Duration timeout = options().getQueryTimeout();
        return new RequestBatcher<>(
                work,
                maxWeight,
                threads(),
                timeout == null || timeout.compareTo(PATIENCE) > 0 ? PATIENCE : timeout,
                maxLinger);
    }

    /** The placeholders that the step's checkpoint reads from each document. */
    public List<Placeholder> checkpointPlaceholders() {
        return endpoint.checkpointPlaceholders();
    }

    CheckpointOptions.@Nullable Parsed checkpoint() {
        return endpoint.checkpoint();
    }

    public boolean hasCheckpoint() {
        return checkpoint() != null;
    }

    public StepThreads threads() {
        return component.threads();
    }

    public Operation operation() {
        return operation;
    }

    @Nullable
    RejectRoute rejectRoute() {
        return rejectRoute;
    }

    /** Where this step stands in the route that the exchange comes from. */
    RoutePosition positionIn(Exchange exchange) {
        String route = String.valueOf(exchange.getFromRouteId());
        String node = exchange.getExchangeExtension().getHistoryNodeId();
        return positions.computeIfAbsent(
                Arrays.asList(route, node), unused -> new RoutePosition(exchange.getContext(), route, node));
    }
}
