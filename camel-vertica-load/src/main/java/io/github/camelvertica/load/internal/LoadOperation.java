package io.github.camelvertica.load.internal;

import io.github.camelvertica.internal.input.Body;
import io.github.camelvertica.internal.jdbc.CachedMetadata;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.Intent;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.StepMetrics;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.step.Operation;
import io.github.camelvertica.internal.step.ResultWriter;
import io.github.camelvertica.internal.step.Step;
import io.github.camelvertica.internal.step.StepExchange;
import io.github.camelvertica.internal.step.Write;
import io.github.camelvertica.internal.step.WriteRunner;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.load.LoadConstants;
import io.github.camelvertica.load.OnNewField;
import io.github.camelvertica.load.internal.apply.Description;
import io.github.camelvertica.load.internal.apply.LoadAttempt;
import io.github.camelvertica.load.internal.input.Input;
import io.github.camelvertica.load.internal.input.Intake;
import io.github.camelvertica.load.internal.input.RowConverter;
import io.github.camelvertica.load.internal.schema.Keys;
import io.github.camelvertica.load.internal.schema.Target;
import io.github.camelvertica.spi.TableColumn;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** Runs one load for each exchange. */
public final class LoadOperation implements Operation, Write<LoadResult> {

    private final Load load;
    private final Set<String> tables;
    private final CachedMetadata<Description> described;
    private final WriteRunner<LoadResult> runner;

    public LoadOperation(Step step, Load load) {
        this.load = load;
        tables = Set.of(load.table().key());
        described = new CachedMetadata<>(session -> new Description(load, new LoadConnection(session, load.label())));
        runner = new WriteRunner<>(step, this);
    }

    @Override
    public void run(StepExchange call) {
        call.read(Body.Use.EACH_OR_NONE);
        if (call.database().isJoined()) {
            // The body may be a stream on the transaction's connection, which can do one thing at a time.
            new Input(load, call).keep(new Progress(load.label()));
        }
        runner.run(call);
    }

    @Override
    public @Nullable Pending begin(StepExchange call) {
        call.read(Body.Use.EACH_OR_NONE);
        return runner.begin(call);
    }

    @Override
    public Set<String> tables() {
        return tables;
    }

    @Override
    public boolean canShare(StepExchange call) {
        if (!load.isDivisible()
                || (call.message().getBody() instanceof List<?> documents && documents.size() > Intake.FEW)) {
            return false;
        }
        Description known = load.incrementalKey() == null ? null : described.peek(call.database());
        return known == null || LoadAttempt.canShare(load, known.target());
    }

    /** A load opens a transaction when it finds that it needs more than one statement. */
    @Override
    public Intent intent(List<StepExchange> calls) {
        return Intent.SINGLE;
    }

    @Override
    public <T> T around(Database database, Supplier<T> attempt) {
        return database.dialect().loader().inTurn(database, load.table(), attempt);
    }

    @Override
    public List<LoadResult> write(List<StepExchange> calls, Session session) throws SQLException {
        LoadAttempt attempt =
                new LoadAttempt(load, described, new LoadConnection(session, load.label()), new Progress(load.label()));
        return calls.size() == 1
                ? List.of(attempt.run(new Input(load, calls.get(0))))
                : attempt.runTogether(
                        calls.stream().map(call -> new Input(load, call)).toList());
    }

    @Override
    public LoadResult resultOfNothing(StepExchange call) {
        return new LoadResult(0, call.failures().rejected(), null);
    }

    /** A load searches within its attempt, so this is for a refused commit. */
    @Override
    public boolean isolates(StepExchange call) {
        return new Input(load, call).rejects()
                && call.database().dialect().sessions().checkDeferred().isPresent();
    }

    @Override
    public boolean needsEveryDocument() {
        return load.strategy().deletesRows();
    }

    @Override
    public void deliver(StepExchange call, LoadResult result) {
        call.step().metrics().add(StepMetrics.Counter.ROWS_LOADED, result.loaded());
        Message message = call.message();
        Row counts = Row.copyOf(Map.of());
        counts.put("loaded", result.loaded());
        counts.put("rejected", result.rejected());
        call.body().skipped().ifPresent(skipped -> counts.put("skipped", skipped));
        message.setBody(counts);
        ResultWriter.counts(call, -1, result.loaded());
        if (result.greatestKey() == null) {
            message.removeHeader(LoadConstants.MAX_INCREMENTAL_KEY);
        } else {
            message.setHeader(LoadConstants.MAX_INCREMENTAL_KEY, result.greatestKey());
        }
    }

    @Override
    public Columns validate(Session session) throws SQLException {
        Target target = Target.describe(load, new LoadConnection(session, load.label()));
        if (!target.exists()) {
            return Columns.NONE;
        }
        Keys keys = Keys.of(load, target);
        if (load.onNewField() != OnNewField.add) {
            RowConverter.checkOptions(load, target);
        }
        if (load.strategy() == Strategy.DELETE_INSERT) {
            load.window().validate(target.column(keys.incremental()));
        }
        return new Columns(
                target.columns().stream().map(TableColumn::name).toList(),
                target.columns().stream().map(TableColumn::type).toList());
    }

    @Override
    public Set<String> names(Lexicon lexicon) {
        return SqlText.scan(load.table().sql(lexicon), lexicon).names();
    }

    @Override
    public List<CachedMetadata<?>> metadata() {
        return List.of(described);
    }
}
