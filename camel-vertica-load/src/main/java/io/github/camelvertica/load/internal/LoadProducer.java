package io.github.camelvertica.load.internal;

import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.Intent;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.StepMetrics;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.step.MessageEnvelope;
import io.github.camelvertica.internal.step.VerticaProducer;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.load.LoadConstants;
import io.github.camelvertica.load.LoadEndpoint;
import io.github.camelvertica.load.internal.apply.LoadAttempt;
import io.github.camelvertica.load.internal.input.Input;
import io.github.camelvertica.load.internal.schema.Keys;
import io.github.camelvertica.load.internal.schema.Target;
import io.github.camelvertica.spi.TableColumn;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.camel.AsyncCallback;
import org.apache.camel.Exchange;
import org.apache.camel.Message;

/** Runs one load for each exchange. */
public final class LoadProducer extends VerticaProducer {

    private final Load load;

    public LoadProducer(LoadEndpoint endpoint, Load load) {
        super(endpoint, endpoint.getRejectUri());
        this.load = load;
    }

    @Override
    protected boolean process(Exchange exchange, Database database, AsyncCallback later) {
        LoadResult outcome;
        try {
            outcome = database.isJoined() ? insideRoutesTransaction(exchange, database) : alone(exchange, database);
        } finally {
            recordWrite(exchange, database, Set.of(load.table().key()));
        }
        metrics.add(StepMetrics.Counter.ROWS_LOADED, outcome.loaded());
        Message message = exchange.getMessage();
        Row result = Row.copyOf(Map.of());
        result.put("loaded", outcome.loaded());
        result.put("rejected", outcome.rejected());
        message.setBody(result);
        setCounts(message, -1, outcome.loaded());
        if (outcome.greatestKey() == null) {
            message.removeHeader(LoadConstants.MAX_INCREMENTAL_KEY);
        } else {
            message.setHeader(LoadConstants.MAX_INCREMENTAL_KEY, outcome.greatestKey());
        }
        return true;
    }

    private LoadResult insideRoutesTransaction(Exchange exchange, Database database) {
        // No retry follows, so there is none to forbid.
        try (Input input = inputOf(exchange, () -> {})) {
            Progress progress = new Progress(load.label());
            // The body may be a stream on the transaction's connection, which can do one thing at a time.
            input.keep(progress);
            return inTurn(
                    database, () -> database.run(Intent.TRANSACTION, session -> attempt(session, input, progress)));
        }
    }

    /** The attempt commits. A second commit, after it has dropped its staging, could report a stored load as failed. */
    private LoadResult alone(Exchange exchange, Database database) {
        return inTurn(
                database,
                () -> database.start(Intent.TRANSACTION, session -> {
                    try (Input input = inputOf(exchange, session.transaction()::forbidRetry)) {
                        return attempt(session, input, new Progress(load.label()));
                    } catch (SQLException e) {
                        throw session.failure(e);
                    } finally {
                        session.transaction().close();
                    }
                }));
    }

    private Input inputOf(Exchange exchange, Runnable forbidRetry) {
        return new Input(
                load, new MessageEnvelope(exchange.getMessage()), many -> failures(exchange, many), forbidRetry);
    }

    private LoadResult attempt(Session session, Input input, Progress progress) throws SQLException {
        return new LoadAttempt(load, new LoadConnection(session, load.label()), input, progress).run();
    }

    private LoadResult inTurn(Database database, Supplier<LoadResult> work) {
        return database.dialect().loader().inTurn(database, load.table(), work);
    }

    @Override
    protected Columns validate(Session session) throws SQLException {
        Target target = Target.describe(load, new LoadConnection(session, load.label()));
        if (!target.exists()) {
            return Columns.NONE;
        }
        Keys keys = Keys.of(load, target);
        if (load.strategy() == Strategy.DELETE_INSERT) {
            load.window().validate(target.column(keys.incremental()));
        }
        return new Columns(
                target.columns().stream().map(TableColumn::name).toList(),
                target.columns().stream().map(TableColumn::type).toList());
    }

    @Override
    protected Set<String> names(Lexicon lexicon) {
        return SqlText.scan(load.table().sql(lexicon), lexicon).names();
    }

    /** Nothing is remembered: a load that trusted an old description could round a value or ignore a new column. */
    @Override
    protected void reconsider(Throwable failure) {}
}
