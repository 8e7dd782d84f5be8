package io.github.camelvertica.internal.step;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.camel.CommonOptions;
import io.github.camelvertica.camel.ExecutionMode;
import io.github.camelvertica.camel.VerticaConstants;
import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.Intent;
import io.github.camelvertica.internal.jdbc.RunOptions;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.StepMetrics;
import io.github.camelvertica.internal.jdbc.TableChanges;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.jdbc.StatementException;
import java.sql.SQLException;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.camel.AsyncCallback;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.support.service.ServiceHelper;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the producers share: execution modes, transactions, rejects, and failures that explain themselves. */
public abstract class VerticaProducer extends ObservedProducer {
    private static final Logger LOG = LoggerFactory.getLogger(VerticaProducer.class);

    private final VerticaEndpoint endpoint;
    private final @Nullable String rejectUri;
    private final AtomicBoolean poolEnlists = new AtomicBoolean();
    private volatile @Nullable Database database;
    private @Nullable RejectRoute rejectRoute;

    protected VerticaProducer(VerticaEndpoint endpoint, @Nullable String rejectUri) {
        super(endpoint);
        this.endpoint = endpoint;
        this.rejectUri = rejectUri;
    }

    /**
     * Does the step.
     *
     * @return true if it is done; false if it will call the callback later, on another thread
     */
    protected abstract boolean process(Exchange exchange, Database database, AsyncCallback later);

    /** Checks the SQL against the database, without writing, and gives the result's columns. */
    protected abstract Columns validate(Session session) throws SQLException;

    /** The words of the step's SQL in lower case, its tables among them. */
    protected abstract Set<String> names(Lexicon lexicon);

    /** Lets the step forget what it knows of types, if the failure casts doubt on it. */
    protected abstract void reconsider(Throwable failure);

    /** Acquires what the step needs in order to run. It is not called for a disabled step. */
    protected void begin(Database database) {}

    /** Whether statements are cancelled when the route stops. */
    protected boolean cancelsOnStop() {
        return true;
    }

    @Override
    protected void doStart() throws Exception {
        CommonOptions options = endpoint.getOptions();
        if (isDisabled()) {
            LOG.warn("Step '{}' is disabled. Each exchange will stop there.", endpoint.label());
            return;
        }
        Database started = new Database(
                endpoint.dataSource(),
                new RunOptions(
                        endpoint.label(),
                        options.getRetries(),
                        options.getRetryInterval(),
                        options.getQueryTimeout(),
                        options.getAutoCommit(),
                        true,
                        metrics));
        database = started;
        super.doStart();
        if (rejectUri != null && rejectRoute == null) {
            rejectRoute = new RejectRoute(endpoint.getCamelContext(), rejectUri);
        }
        ServiceHelper.startService(rejectRoute);

        begin(started);
        if (options.getExecutionMode() == ExecutionMode.ValidateAndExecute) {
            try {
                LOG.info(
                        "Step '{}' is valid. Its columns: {}",
                        endpoint.label(),
                        started.run(Intent.SINGLE, this::validate));
            } catch (RuntimeException e) {
                throw (RuntimeException) explain(e, true);
            }
        }
    }

    @Override
    protected void doStop() throws Exception {
        Database stopped = database;
        if (stopped != null && cancelsOnStop()) {
            stopped.stop();
        }
        ServiceHelper.stopService(rejectRoute);
        super.doStop();
    }

    @Override
    public final boolean process(Exchange exchange, AsyncCallback callback) {
        try {
            if (isDisabled()) {
                exchange.setRouteStop(true);
            } else if (!process(exchange, databaseFor(exchange), callback)) {
                return false;
            }
        } catch (RuntimeException | Error e) {
            // Camel only logs an Error that a producer throws, and the exchange would never end.
            fail(exchange, e);
        }
        callback.done(true);
        return true;
    }

    private Database databaseFor(Exchange exchange) {
        Database own = requireNonNull(database, "The producer is not started");
        return exchange.isTransacted()
                ? own.joining(
                        new RouteTransaction(exchange, endpoint.getOptions().getConnectionStrategy(), poolEnlists))
                : own;
    }

    protected final void fail(Exchange exchange, Throwable failure) {
        // The catalog needs a connection, which a transaction may leave none of.
        exchange.setException(explain(failure, !exchange.isTransacted()));
    }

    /** Names the step in a failure, and suggests what a wrong name was meant to be. */
    protected final Throwable explain(Throwable failure, boolean mayConnect) {
        reconsider(failure);
        if (!(failure instanceof StepException step)) {
            return failure;
        }
        Database own = database;
        StepException named = step.inStep(endpoint.label());
        return own != null
                        && mayConnect
                        && failure instanceof StatementException refused
                        && refused.getKind().blamesSql()
                ? Suggestions.forError(refused, names(own.dialect().lexicon()), own.dataSource())
                        .map(named::withDetail)
                        .orElse(named)
                : named;
    }

    /** A place for the failures of this exchange's documents. A single document that is rejected stops its route. */
    protected final Failures failures(Exchange exchange, boolean many) {
        RejectRoute route = rejectRoute;
        if (route == null) {
            return new Failures(null, many);
        }
        return new Failures(
                (document, cause) -> {
                    route.send(document, many, (StepException) explain(cause, false));
                    metrics.add(StepMetrics.Counter.REJECTS, 1);
                    if (!many) {
                        exchange.setRouteStop(true);
                    }
                },
                many);
    }

    /** Says that these tables may have changed, so that lookups forget them. Call it after any attempt to write. */
    protected final void recordWrite(Exchange exchange, Database written, Set<String> tables) {
        TableChanges changes = TableChanges.of(written.dataSource());
        changes.record(tables);
        if (written.isJoined()) {
            // Until the commit, other exchanges still read the old rows, and may cache them.
            RouteTransaction.afterItEnds(exchange, new Write(changes, tables));
        }
    }

    private record Write(TableChanges changes, Set<String> tables) implements Runnable {
        @Override
        public void run() {
            changes.record(tables);
        }
    }

    /** Runs the action when the exchange ends, in whichever way. */
    protected static void whenDone(Exchange exchange, Runnable action) {
        exchange.getExchangeExtension().addOnCompletion(new WhenDone(action));
    }

    /** Puts a result in the header that the options name, or else in the body. */
    protected static void deliver(Message message, Merge merge, @Nullable Object result) {
        if (merge.header() == null) {
            message.setBody(result);
        } else {
            message.setHeader(merge.header(), result);
        }
    }

    /** Sets both count headers, so that neither is left over from an earlier step. A count of -1 is unknown. */
    protected static void setCounts(Message message, long rows, long updated) {
        setCount(message, VerticaConstants.ROW_COUNT, rows);
        setCount(message, VerticaConstants.UPDATE_COUNT, updated);
    }

    private static void setCount(Message message, String header, long count) {
        if (count < 0) {
            message.removeHeader(header);
        } else {
            // An Integer, as camel-jdbc gives it.
            message.setHeader(header, count <= Integer.MAX_VALUE ? (Object) (int) count : (Object) count);
        }
    }

    protected final boolean missingAsNull() {
        return endpoint.getOptions().isMissingAsNull();
    }

    private boolean isDisabled() {
        return endpoint.getOptions().getExecutionMode() == ExecutionMode.Disabled;
    }
}
