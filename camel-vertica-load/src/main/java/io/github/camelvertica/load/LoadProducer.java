package io.github.camelvertica.load;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.camelvertica.camel.MessageEnvelope;
import io.github.camelvertica.camel.VerticaProducer;
import io.github.camelvertica.dialect.Loader;
import io.github.camelvertica.dialect.TableColumn;
import io.github.camelvertica.document.Columns;
import io.github.camelvertica.document.Row;
import io.github.camelvertica.jdbc.Activity;
import io.github.camelvertica.jdbc.Database;
import io.github.camelvertica.jdbc.Intent;
import io.github.camelvertica.jdbc.Session;
import io.github.camelvertica.sql.Lexicon;
import io.github.camelvertica.sql.SqlText;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.camel.AsyncCallback;
import org.apache.camel.Exchange;
import org.apache.camel.Message;

/** Runs one load for each exchange. */
final class LoadProducer extends VerticaProducer {
    /** For a database that cannot lock. A lock lives as long as a load holds it or waits for it. */
    private static final Cache<String, Lock> TURNS =
            Caffeine.newBuilder().weakValues().executor(Runnable::run).build();

    private final Load load;

    LoadProducer(LoadEndpoint endpoint, Load load) {
        super(endpoint, endpoint.getRejectUri());
        this.load = load;
    }

    @Override
    protected boolean process(Exchange exchange, Database database, AsyncCallback later) {
        Outcome outcome;
        try {
            outcome = inTurn(exchange, database);
        } finally {
            recordWrite(exchange, database, Set.of(load.table().key()));
        }
        activity.add(Activity.Counter.ROWS_LOADED, outcome.loaded());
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

    private Outcome inTurn(Exchange exchange, Database database) {
        if (!database.dialect().loader().quirks().contains(Loader.Quirk.LOCKED_IN_PROCESS)) {
            return run(exchange, database);
        }
        // Taken before the transaction begins, so that it sees the rows of the load before it.
        Lock turn = TURNS.get(load.table().key(), unused -> new ReentrantLock(true));
        turn.lock();
        try {
            return run(exchange, database);
        } finally {
            turn.unlock();
        }
    }

    private Outcome run(Exchange exchange, Database database) {
        Database.Work<Outcome> work = session -> {
            MessageEnvelope envelope = new MessageEnvelope(exchange.getMessage());
            try (Input input = new Input(load, envelope, many -> failures(exchange, many), session::forbidRetry)) {
                return new LoadAttempt(load, new LoadConnection(session, load.label()), input).run();
            }
        };
        if (database.isJoined()) {
            return database.run(Intent.TRANSACTION, work);
        }
        // The attempt commits. A second commit, after it has dropped its staging, could report a stored load as failed.
        return database.start(Intent.TRANSACTION, session -> {
            try {
                return work.run(session);
            } catch (SQLException e) {
                throw session.failure(e);
            } finally {
                session.close();
            }
        });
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
