package io.github.camelvertica.execute.internal;

import io.github.camelvertica.document.OnEmpty;
import io.github.camelvertica.document.StepException;
import io.github.camelvertica.execute.ExecuteEndpoint;
import io.github.camelvertica.execute.internal.batch.BatchWriter;
import io.github.camelvertica.execute.internal.batch.ChunkWriter;
import io.github.camelvertica.execute.internal.batch.EachWriter;
import io.github.camelvertica.execute.internal.batch.ManyDocuments;
import io.github.camelvertica.execute.internal.script.Results;
import io.github.camelvertica.execute.internal.script.Script;
import io.github.camelvertica.execute.internal.script.ScriptRun;
import io.github.camelvertica.execute.internal.script.ScriptStatement;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.input.Documents;
import io.github.camelvertica.internal.jdbc.Blame;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.Intent;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.step.Failures;
import io.github.camelvertica.internal.step.MessageEnvelope;
import io.github.camelvertica.internal.step.QueryProducer;
import io.github.camelvertica.internal.uri.SqlSource;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.jdbc.StatementException;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.camel.AsyncCallback;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the script for each document of the body. */
public final class ExecuteProducer extends QueryProducer {
    private static final Logger LOG = LoggerFactory.getLogger(ExecuteProducer.class);

    private final ExecuteEndpoint endpoint;
    private final SqlSource source;
    private Script.Shared shared;

    public ExecuteProducer(ExecuteEndpoint endpoint, SqlSource source) {
        super(endpoint, endpoint.getRejectUri());
        this.endpoint = endpoint;
        this.source = source;
        shared = new Script.Shared(source);
    }

    @Override
    protected void begin(Database database) {
        shared = endpoint.shared(source, Script.Shared.class, () -> new Script.Shared(source));
    }

    @Override
    protected boolean cancelsOnStop() {
        return endpoint.getQueuedQueries().equals("cancel") && super.cancelsOnStop();
    }

    @Override
    protected boolean process(Exchange exchange, Database database, AsyncCallback later) {
        Script script = shared.script().get(database);
        if (database.isJoined() && script.commits()) {
            throw new StatementException(
                    "A statement would commit the route's transaction, as DDL does on "
                            + database.dialect().name() + ".",
                    "Run it outside transacted().");
        } else if (database.isJoined() && script.changesSession()) {
            throw new StatementException(
                    "A statement would change a setting of the route's connection, for its later users too.",
                    "Use SET LOCAL where the database has it, or run the script outside transacted().");
        }
        ScriptStatement only = script.only();
        if (endpoint.streams()
                && only != null
                && only.isQuery()
                && !only.changesSession()
                && !endpoint.isUseResultQuery()
                && endpoint.getRejectUri() == null) {
            stream(
                    exchange,
                    database,
                    script.placeholders(),
                    (document, session) -> session.stream(only.bind(document, missingAsNull(), session)));
            return true;
        }
        String outcome = "failed";
        try {
            execute(script, exchange, database);
            outcome = "succeeded";
        } finally {
            recordWrite(exchange, database, script.written());
            if (isStoppingOrStopped()) {
                LOG.warn(
                        "Step '{}' {} after its route had stopped, for exchange {}.",
                        endpoint.label(),
                        outcome,
                        exchange.getExchangeId());
            }
        }
        return true;
    }

    private void execute(Script script, Exchange exchange, Database database) {
        MessageEnvelope envelope = new MessageEnvelope(exchange.getMessage());
        boolean forEach = envelope.runsForEach(script.placeholders());
        // A statement that neither needs nor replaces the body must not use up a stream.
        boolean unread = !forEach && envelope.isSingleUse() && !endpoint.isUseResultQuery();
        Results results = new Results(shape, endpoint.isUseResultQuery());
        boolean many;
        try (Documents documents =
                unread ? Documents.only(envelope, Map.of()) : read(envelope, script.placeholders())) {
            many = documents.isMany();
            if (many) {
                executeMany(script, documents, envelope, results, exchange, database);
            } else if (!executeOne(script, documents.next(), results, exchange, database)) {
                return;
            }
        }
        // If every document was rejected, the driver was never asked.
        if (results.hasRows()
                || script.statements().get(script.statements().size() - 1).givesRows()) {
            deliver(exchange, results.outputs(), many);
        } else if (results.wantsReports()) {
            exchange.getMessage()
                    .setBody(many ? results.outputs() : results.outputs().get(0));
        } else if (many && envelope.isSingleUse()) {
            exchange.getMessage().setBody(Documents.usedUp());
        }
        setCounts(exchange.getMessage(), results.rowCount(), results.updateCount());
    }

    /** False if the document was rejected. */
    private boolean executeOne(
            Script script, Document document, Results results, Exchange exchange, Database database) {
        AtomicReference<@Nullable ScriptRun> latest = new AtomicReference<>();
        try {
            database.run(intentOf(script, database), session -> {
                ScriptRun run = new ScriptRun(script, session, results, missingAsNull());
                latest.set(run);
                results.clear();
                run.run(run.checked(document));
                run.finished();
                return results;
            });
            return true;
        } catch (StepException e) {
            ScriptRun run = latest.get();
            if (run == null) {
                throw e;
            }
            StepException explained = run.explain(e);
            if (!Blame.isDocuments(e) || run.hasCommitted() || database.isDoomed()) {
                throw explained;
            }
            Failures failures = failures(exchange, false);
            failures.add(document, explained);
            failures.settle();
            return false;
        }
    }

    /** A transaction costs a round trip, so one statement gets one only where that lets a failure undo it or a retry repeat it. */
    private Intent intentOf(Script script, Database database) {
        ScriptStatement only = script.only();
        if (only == null) {
            return Intent.TRANSACTION;
        }
        boolean resultMayFailIt =
                only.givesRows() && (only.isChange() || shape.single() || shape.onEmpty() == OnEmpty.fail);
        boolean retried = database.options().retries() > 0 && (only.isChange() || only.isQuery());
        return resultMayFailIt || retried ? Intent.TRANSACTION : Intent.SINGLE;
    }

    private void executeMany(
            Script script,
            Documents opened,
            MessageEnvelope envelope,
            Results results,
            Exchange exchange,
            Database database) {
        AtomicBoolean firstAttempt = new AtomicBoolean(true);
        database.run(Intent.TRANSACTION, session -> {
            results.clear();
            Failures failures = failures(exchange, true);
            ManyDocuments.Undo undo = ManyDocuments.Undo.of(script, session);
            boolean replays = undo == ManyDocuments.Undo.REPLAY;
            ScriptStatement only = script.only();
            ChunkWriter<?> writer = only != null && BatchWriter.suits(only, session) && !results.wantsReports()
                    ? new BatchWriter(only, session, results, missingAsNull(), replays)
                    : new EachWriter(
                            new ScriptRun(script, session, results, missingAsNull()),
                            results,
                            replays && failures.areRejected());
            if (envelope.isSingleUse()) {
                session.transaction().forbidRetry();
            }
            try (Documents documents = firstAttempt.getAndSet(false) ? opened : Documents.of(envelope)) {
                new ManyDocuments<>(writer, session, undo, failures).write(documents);
            } finally {
                if (failures.anySent()) {
                    // A second attempt would send them again, and might even write one of them.
                    session.transaction().forbidRetry();
                }
            }
            return results;
        });
    }

    @Override
    protected Columns validate(Session session) throws SQLException {
        return shared.script().get(session).validate(session);
    }

    @Override
    protected Set<String> names(Lexicon lexicon) {
        return source.scan(lexicon).names();
    }

    @Override
    protected void reconsider(Throwable failure) {
        shared.script().invalidate();
    }
}
