package io.github.camelvertica.load.internal.apply;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.input.FieldNames;
import io.github.camelvertica.internal.jdbc.Blame;
import io.github.camelvertica.internal.jdbc.CachedMetadata;
import io.github.camelvertica.internal.step.isolation.DeferredRefusals;
import io.github.camelvertica.load.internal.Load;
import io.github.camelvertica.load.internal.LoadConnection;
import io.github.camelvertica.load.internal.LoadResult;
import io.github.camelvertica.load.internal.Progress;
import io.github.camelvertica.load.internal.Strategy;
import io.github.camelvertica.load.internal.input.Input;
import io.github.camelvertica.load.internal.input.Intake;
import io.github.camelvertica.load.internal.schema.Keys;
import io.github.camelvertica.load.internal.schema.SchemaChange;
import io.github.camelvertica.load.internal.schema.SchemaInference;
import io.github.camelvertica.load.internal.schema.SchemaNeeds;
import io.github.camelvertica.load.internal.schema.Target;
import io.github.camelvertica.spi.Traits;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One attempt at a load, or at the loads of several exchanges, on one connection. It commits nothing but a lone statement. */
public final class LoadAttempt {
    private final Load load;
    private final CachedMetadata<Description> described;
    private final LoadConnection connection;
    private final Progress progress;
    private boolean altered;

    public LoadAttempt(Load load, CachedMetadata<Description> described, LoadConnection connection, Progress progress) {
        this.load = load;
        this.described = described;
        this.connection = connection;
        this.progress = progress;
    }

    /** Whether the documents of several exchanges can go into this table as if they were those of one. */
    public static boolean canShare(Load load, Target target) {
        return target.exists() && Applier.hasSmallPath(load, target, Keys.of(load, target));
    }

    /** Loads small exchanges as one. Whatever one of them needs for itself fails them all, and they are then run alone. */
    public List<LoadResult> runTogether(List<Input> inputs) throws SQLException {
        Description description = describe();
        if (!canShare(load, description.target())
                || description.destination(connection.session()).writer().acceptsForwardReferences()) {
            throw connection.refusal("These exchanges cannot be loaded together.", "Send them one by one.");
        }
        Destination destination = description.destination(connection.session());
        List<@Nullable Object[]> rows = new ArrayList<>();
        List<LoadResult> results = new ArrayList<>(inputs.size());
        for (Input input : inputs) {
            Intake intake = new Intake(load, input, document -> rowOf(document, destination, null), progress, true);
            intake.finish();
            rows.addAll(intake.held());
            results.add(new LoadResult(
                    intake.count(),
                    input.failed(),
                    KeyOrder.rangeOf(destination, intake.held()).greatest()));
        }
        new Applier(load, destination, null, connection, progress).writeFew(rows, true);
        return results;
    }

    public LoadResult run(Input input) throws SQLException {
        if (input.isEmpty()) {
            load.refuseIfItEmptiesTheTable();
        }
        Description description = withEveryColumn(describe(), input);
        LoadResult outcome = description.target().exists()
                ? loadInto(description.destination(connection.session()), input)
                : withoutColumns(input);
        progress.finish(outcome);
        return outcome;
    }

    private Description describe() throws SQLException {
        if (connection.transaction().isOpen() && load.strategy() != Strategy.APPEND) {
            connection.begin();
        }
        if (load.strategy().deletesRows()) {
            return new Description(load, connection);
        }
        Description description = described.get(connection.session());
        if (!description.target().exists()) {
            described.invalidate();
        }
        return description;
    }

    private Description withEveryColumn(Description found, Input input) throws SQLException {
        Target target = found.target();
        if (target.exists() && !load.mayAlterTable()) {
            return found;
        }
        SchemaNeeds needs = SchemaInference.of(load, input, target, connection.tables(), progress);
        if (needs.isEmpty()) {
            return found;
        } else if (target.exists()) {
            // ALTER TABLE waits for the table's readers, and the body may be a stream from one.
            input.keep(progress);
        }
        if (!connection.isJoined()) {
            // Describing the table may have made this transaction a reader too, so two loads would wait for each other.
            connection.startAgain();
            connection.begin();
        }
        altered = true;
        connection.transaction().atClose(input::recordSchemaChange);
        return new Description(load, new SchemaChange(load, connection).fit(target, needs));
    }

    /** No document has a field that could be a column, so there is no table to make. */
    private LoadResult withoutColumns(Input input) {
        input.forEach(document -> {
            try {
                boolean unsplit = FieldNames.areUnsplit(document.fields());
                input.fail(
                        document,
                        new DocumentException(
                                "The table does not exist, and no field can be a column of a new one."
                                        + (unsplit ? " " + FieldNames.UNSPLIT : ""),
                                "Give the documents fields, or create the table."));
            } catch (DocumentException e) {
                input.fail(document, e);
            }
        });
        input.settle();
        return new LoadResult(0, input.failed(), null);
    }

    private LoadResult loadInto(Destination destination, Input input) throws SQLException {
        Window.Bounds bounds = load.strategy() == Strategy.DELETE_INSERT
                ? load.window()
                        .boundsFor(destination.columns().get(destination.keys().incremental()), input.envelope())
                : null;
        boolean ordered = load.strategy() == Strategy.MERGE
                && destination.writer().refusesByOrder()
                && input.isMany()
                && connection.transaction().canUndo();
        if (ordered) {
            input.call().body().keep();
        }
        Intake.Converter converter = document -> rowOf(document, destination, bounds);
        Intake intake = new Intake(load, input, converter, progress, false);
        if (intake.isSmall() || input.isDoomed() || connection.isJoined()) {
            // In the caller's transaction the reject route may use this connection too, so it must come first.
            intake.readRest();
            if (!altered && input.call().hasPendingFailures()) {
                // Even there the attempt can end for now, so that no reject is sent while it is this load's turn.
                throw input.call().attempts().screened();
            }
            intake.finish();
            intake = intake.isSmall() ? intake : new Intake(load, input, converter, progress, false);
        }
        Applier applier = new Applier(load, destination, bounds, connection, progress);
        if (!input.canReadAgain() || !(input.rejects() || ordered)) {
            return applier.load(intake, input);
        }
        LoadResult result = tryWhole(applier, intake, input);
        return result != null
                ? result
                : new IsolatedRows(load, destination, bounds, input, converter, connection).load(progress);
    }

    /** Null if the database refused the load, which has been undone and is to be searched for the documents at fault. */
    private @Nullable LoadResult tryWhole(Applier applier, Intake rows, Input input) throws SQLException {
        boolean canSearch = connection.dialect().traits().has(Traits.Trait.TRANSACTIONS);
        // A lone document is to blame, unless it may have been the delete of the old rows that was refused.
        boolean isLone = !input.isMany() && !load.strategy().deletesRows();
        AtomicReference<LoadResult> result = new AtomicReference<>();
        StepException refusal = connection.tryOut(
                () -> {
                    result.set(applier.load(rows, input));
                    if (input.call().attempts().isIsolating()) {
                        DeferredRefusals.check(connection.session());
                    }
                },
                // Without a reject route, a search can only show that the documents pass one after another.
                refused -> Blame.isDocuments(refused)
                        && (input.rejects() || IsolatedRows.dependsOnOrder(refused))
                        && (isLone || canSearch));
        if (refusal != null && isLone) {
            input.forEach(document -> input.fail(document, refusal));
            throw input.call().attempts().screened();
        }
        return refusal == null ? result.get() : null;
    }

    private @Nullable Object[] rowOf(Document document, Destination destination, Window.@Nullable Bounds bounds) {
        if (load.deleteWhen() != null && load.deleteWhen().holdsFor(document)) {
            return Deletion.of(destination.converter().convertKeys(document));
        }
        @Nullable Object[] row = destination.converter().convert(document);
        if (bounds != null) {
            bounds.check(Objects.requireNonNull(row[destination.keys().incremental()]));
        }
        return row;
    }
}
