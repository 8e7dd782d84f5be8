package io.github.camelvertica.execute.internal;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.document.OnEmpty;
import io.github.camelvertica.document.StepException;
import io.github.camelvertica.execute.internal.batch.DocumentWriter;
import io.github.camelvertica.execute.internal.batch.PlainInsert;
import io.github.camelvertica.execute.internal.script.Results;
import io.github.camelvertica.execute.internal.script.Script;
import io.github.camelvertica.execute.internal.script.ScriptRun;
import io.github.camelvertica.execute.internal.script.ScriptStatement;
import io.github.camelvertica.execute.internal.script.SqlFaults;
import io.github.camelvertica.internal.input.Body;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.input.Documents;
import io.github.camelvertica.internal.jdbc.Blame;
import io.github.camelvertica.internal.jdbc.Intent;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.Transaction;
import io.github.camelvertica.internal.sql.Placeholder;
import io.github.camelvertica.internal.step.Operation;
import io.github.camelvertica.internal.step.ResultShape;
import io.github.camelvertica.internal.step.ResultWriter;
import io.github.camelvertica.internal.step.Step;
import io.github.camelvertica.internal.step.StepExchange;
import io.github.camelvertica.internal.step.Write;
import io.github.camelvertica.internal.step.WriteRunner;
import io.github.camelvertica.internal.step.isolation.DeferredRefusals;
import io.github.camelvertica.internal.step.isolation.Isolation;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.SqlCall;
import io.github.camelvertica.spi.Traits;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a script in the transaction of one exchange, and gives its results. */
final class ScriptWrite implements Write<Results> {
    private static final Logger LOG = LoggerFactory.getLogger(ScriptWrite.class);

    /** Longer lists gain little from a shared commit, and would have to take turns. */
    private static final int MOST_SHARED = 200;

    private final Step step;
    private final Script script;
    private final Dialect dialect;
    private final @Nullable PlainInsert insert;
    private final ResultWriter writer;
    private final boolean withReports;
    private final List<Placeholder> placeholders;
    private final WriteRunner<Results> runner;
    private volatile boolean stopped;

    ScriptWrite(Step step, Script script, Dialect dialect, ResultWriter writer, boolean withReports) {
        this.step = step;
        this.script = script;
        this.dialect = dialect;
        insert = withReports ? null : PlainInsert.of(script);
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
            if (script.changesTables()) {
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
        Body body = call.read(use == Body.Use.ONCE && !withReports ? Body.Use.ONCE_IF_KEPT : use);
        if (dialect.traits().has(Traits.Trait.TRANSACTIONS) && !dialect.traits().has(Traits.Trait.SAVEPOINTS)) {
            // One refusal undoes the earlier documents too, which are then read again.
            body.keep();
        }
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
        return insert != null
                && insert.canShare()
                && !commitsEachStatement()
                && (!call.body().isMany()
                        || (call.message().getBody() instanceof Collection<?> list && list.size() <= MOST_SHARED));
    }

    private boolean commitsEachStatement() {
        return Boolean.TRUE.equals(step.options().getAutoCommit());
    }

    /** Whether the documents are tried in one go, before any search for a bad one. */
    private boolean goesAsOneStatement(List<StepExchange> calls) {
        StepExchange first = calls.get(0);
        return insert != null
                && (calls.size() > 1
                        || (first.body().isMany()
                                && !first.attempts().isIsolating()
                                && !first.database().isJoined()))
                && insert.isOneStatement(calls, dialect);
    }

    /** A transaction costs a round trip, so one statement gets one only where that lets a failure undo it or a retry repeat it. */
    @Override
    public Intent intent(List<StepExchange> calls) {
        ScriptStatement only = script.only();
        StepExchange call = calls.get(0);
        if (only == null
                || !call.body().canReadAhead()
                || call.attempts().isIsolating()
                || script.cleanup().isNeeded()
                || ((calls.size() > 1 || call.body().isMany()) && !goesAsOneStatement(calls))) {
            return Intent.TRANSACTION;
        }
        ResultShape shape = writer.shape();
        boolean resultMayFailIt = only.givesRows()
                && (only.isChange()
                        || shape.single()
                        || shape.mapping().changesRows()
                        || shape.onEmpty() == OnEmpty.fail);
        boolean retried = step.options().getRetries() > 0 && (only.isChange() || only.isQuery());
        return resultMayFailIt || retried ? Intent.TRANSACTION : Intent.SINGLE;
    }

    @Override
    public List<Results> write(List<StepExchange> calls, Session session) throws SQLException {
        if (insert != null && (calls.size() > 1 || goesAsOneStatement(calls))) {
            return insertTogether(insert, calls, session);
        }
        StepExchange call = calls.get(0);
        Results results = new Results(writer.shape(), withReports);
        script.cleanup().around(session, () -> {
            if (call.body().isMany()) {
                script.cleanup().checkFitForMany();
                new Isolation<>(call, DocumentWriter.of(script, session, results, call.missingAsNull()), session)
                        .write();
            } else {
                for (Document document : call.body()) {
                    writeOne(document, call, results, session);
                }
            }
        });
        return List.of(results);
    }

    private List<Results> insertTogether(PlainInsert plain, List<StepExchange> calls, Session session)
            throws SQLException {
        if (!session.transaction().isOpen() && !goesAsOneStatement(calls)) {
            throw new StatementException(
                    "These exchanges do not fit one statement.", "They are written in smaller groups.");
        }
        try {
            return Arrays.stream(plain.write(calls, changed(0), session))
                    .mapToObj(this::changed)
                    .toList();
        } catch (DocumentException e) {
            throw calls.size() > 1 ? e : calls.get(0).attempts().isolate();
        }
    }

    private Results changed(long rows) {
        Results results = new Results(writer.shape(), withReports);
        results.addChanges(rows);
        return results;
    }

    private void writeOne(Document document, StepExchange call, Results results, Session session) throws SQLException {
        Transaction transaction = session.transaction();
        ScriptRun run = new ScriptRun(script, session, call.missingAsNull());
        boolean mayReject = call.failures().areRejected();
        SqlCall<Results> whole = () -> {
            run.run(script.only() == null ? run.checked(document) : document, results);
            if (call.attempts().isIsolating()) {
                DeferredRefusals.check(session);
            }
            return results;
        };
        StepException failure;
        try {
            if (mayReject && transaction.isJoined()) {
                transaction.undoingOnFailure(whole);
            } else {
                whole.call();
            }
            return;
        } catch (SQLException e) {
            failure = session.failure(e);
        } catch (StepException e) {
            failure = e;
        }
        if (!mayReject || transaction.isPastUndoing() || !Blame.isDocuments(failure)) {
            throw failure;
        }
        transaction.rollback();
        run.confirm(failure, new SqlFaults(script, session));
        call.failures().add(document, failure);
        throw call.attempts().screened();
    }

    @Override
    public Results resultOfNothing(StepExchange call) {
        return changed(0);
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
        boolean givesRows = results.hasRows() || script.last().givesRows();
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
            writer.rows(call, results.outputs(), results.columns());
        } else if (withReports) {
            call.message()
                    .setBody(
                            call.body().isMany()
                                    ? results.outputs()
                                    : results.outputs().get(0));
        } else if (call.body().isMany()
                && call.body().isSingleUse()
                && !call.failures().areRejected()) {
            // Also where it was kept, so that a route runs alike on every database.
            call.message().setBody(Documents.usedUp());
        } else {
            ResultWriter.passOn(call);
        }
        ResultWriter.counts(call, results.rowCount(), results.updateCount());
    }
}
