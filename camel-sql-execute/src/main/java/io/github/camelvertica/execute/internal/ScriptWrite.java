package io.github.camelvertica.execute.internal;

import io.github.camelvertica.document.OnEmpty;
import io.github.camelvertica.document.StepException;
import io.github.camelvertica.execute.internal.batch.BatchWriter;
import io.github.camelvertica.execute.internal.batch.ChunkWriter;
import io.github.camelvertica.execute.internal.batch.EachWriter;
import io.github.camelvertica.execute.internal.batch.ManyDocuments;
import io.github.camelvertica.execute.internal.script.Results;
import io.github.camelvertica.execute.internal.script.Script;
import io.github.camelvertica.execute.internal.script.ScriptRun;
import io.github.camelvertica.execute.internal.script.ScriptStatement;
import io.github.camelvertica.internal.input.Body;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.jdbc.Intent;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.sql.Placeholder;
import io.github.camelvertica.internal.step.Operation;
import io.github.camelvertica.internal.step.ResultShape;
import io.github.camelvertica.internal.step.ResultWriter;
import io.github.camelvertica.internal.step.Step;
import io.github.camelvertica.internal.step.StepExchange;
import io.github.camelvertica.internal.step.Write;
import io.github.camelvertica.internal.step.WriteRunner;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.jdbc.StatementException;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a script in the transaction of one exchange, and gives its results. */
final class ScriptWrite implements Write<Results> {
    private static final Logger LOG = LoggerFactory.getLogger(ScriptWrite.class);

    private final Step step;
    private final Script script;
    private final ResultWriter writer;
    private final boolean withReports;
    private final List<Placeholder> placeholders;
    private final WriteRunner<Results> runner;
    private volatile boolean stopped;

    ScriptWrite(Step step, Script script, ResultWriter writer, boolean withReports) {
        this.step = step;
        this.script = script;
        this.writer = writer;
        this.withReports = withReports;
        placeholders = Stream.concat(script.placeholders().stream(), step.checkpointPlaceholders().stream())
                .toList();
        runner = new WriteRunner<>(step, this);
    }

    Script script() {
        return script;
    }

    void run(StepExchange call) {
        read(call);
        String outcome = "failed";
        try {
            runner.run(call);
            outcome = "succeeded";
        } finally {
            if (script.statements().stream().anyMatch(statement -> !statement.isQuery() && !statement.isChange())) {
                call.recordSchemaChange();
            }
            if (stopped) {
                LOG.warn(
                        "Step '{}' {} after its route had stopped, for exchange {}.",
                        step.label(),
                        outcome,
                        call.exchange().getExchangeId());
            }
        }
    }

    Operation.@Nullable Pending begin(StepExchange call) {
        read(call);
        return runner.begin(call);
    }

    /** A statement that neither needs nor replaces the body must not use up a stream. */
    private void read(StepExchange call) {
        Body.Use use = writer.useOf(call, placeholders);
        call.read(use == Body.Use.ONCE && !withReports ? Body.Use.ONCE_IF_KEPT : use);
    }

    void stop() {
        stopped = true;
    }

    @Override
    public Set<String> tables() {
        return script.written();
    }

    @Override
    public boolean canShare(StepExchange call) {
        return false;
    }

    /** A transaction costs a round trip, so one statement gets one only where that lets a failure undo it or a retry repeat it. */
    @Override
    public Intent intent(List<StepExchange> calls) {
        ScriptStatement only = script.only();
        Body body = calls.get(0).body();
        if (only == null || !body.canReadAgain() || body.isMany()) {
            return Intent.TRANSACTION;
        }
        ResultShape shape = writer.shape();
        boolean resultMayFailIt =
                only.givesRows() && (only.isChange() || shape.single() || shape.onEmpty() == OnEmpty.fail);
        boolean retried = step.options().getRetries() > 0 && (only.isChange() || only.isQuery());
        return resultMayFailIt || retried ? Intent.TRANSACTION : Intent.SINGLE;
    }

    @Override
    public List<Results> write(List<StepExchange> calls, Session session) throws SQLException {
        StepExchange call = calls.get(0);
        Results results = new Results(writer.shape(), withReports);
        if (call.body().isMany()) {
            writeMany(call, results, session);
        } else {
            for (Document document : call.body()) {
                writeOne(document, call, results, session);
            }
        }
        return List.of(results);
    }

    private void writeOne(Document document, StepExchange call, Results results, Session session) {
        ScriptRun run = new ScriptRun(script, session, results, call.missingAsNull());
        StepException failure;
        try {
            run.run(run.checked(document));
            run.finished();
            session.transaction().commit();
            return;
        } catch (SQLException e) {
            failure = run.explain(session.failure(e));
        } catch (StepException e) {
            failure = run.explain(e);
        }
        if (run.hasCommitted()
                || (session.transaction().isJoined()
                        && !session.transaction().hasSavepoints()
                        && failure instanceof StatementException)) {
            throw failure;
        }
        call.failures().add(document, failure);
        throw call.screened();
    }

    private void writeMany(StepExchange call, Results results, Session session) throws SQLException {
        ManyDocuments.Undo undo = ManyDocuments.Undo.of(script, session);
        boolean replays = undo == ManyDocuments.Undo.REPLAY;
        ScriptStatement only = script.only();
        ChunkWriter<?> chunks = only != null && BatchWriter.suits(only, session) && !withReports
                ? new BatchWriter(only, session, results, call.missingAsNull(), replays)
                : new EachWriter(
                        new ScriptRun(script, session, results, call.missingAsNull()),
                        results,
                        replays && call.failures().areRejected());
        new ManyDocuments<>(chunks, session, undo, call).write(call.body().iterator());
    }

    @Override
    public Results resultOfNothing(StepExchange call) {
        Results none = new Results(writer.shape(), withReports);
        none.addChanges(0);
        return none;
    }

    @Override
    public void checkOneCommit() {
        if (script.commits()) {
            throw new StatementException(
                    "A statement commits by itself, so the checkpoint cannot commit with the script.",
                    "Run that statement in a step of its own.");
        }
    }

    @Override
    public void deliver(StepExchange call, Results results) {
        if (call.isRejected()) {
            return;
        }
        // If every document was rejected, the driver was never asked.
        boolean givesRows = results.hasRows()
                || script.statements().get(script.statements().size() - 1).givesRows();
        if (givesRows || withReports) {
            // Nothing has run for those that a checkpoint skipped, so they go on as they came.
            results.outputs()
                    .addAll(
                            0,
                            call.body().hidden().stream()
                                    .map(document -> Row.copyOf(document.fields()))
                                    .toList());
        }
        call.body().hide(null);
        if (givesRows) {
            writer.rows(call, results.outputs());
        } else if (withReports) {
            call.message()
                    .setBody(
                            call.body().isMany()
                                    ? results.outputs()
                                    : results.outputs().get(0));
        } else {
            ResultWriter.passOn(call);
        }
        ResultWriter.counts(call, results.rowCount(), results.updateCount());
    }
}
