package io.github.camelvertica.load.internal.apply;

import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.jdbc.Blame;
import io.github.camelvertica.internal.jdbc.TableRules;
import io.github.camelvertica.internal.step.isolation.ConstraintCheck;
import io.github.camelvertica.internal.step.isolation.IsolatedWriter;
import io.github.camelvertica.internal.step.isolation.Isolation;
import io.github.camelvertica.internal.step.isolation.SeenKeys;
import io.github.camelvertica.load.internal.Load;
import io.github.camelvertica.load.internal.LoadConnection;
import io.github.camelvertica.load.internal.LoadResult;
import io.github.camelvertica.load.internal.Progress;
import io.github.camelvertica.load.internal.Strategy;
import io.github.camelvertica.load.internal.input.Input;
import io.github.camelvertica.load.internal.input.Intake;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.ErrorKind;
import io.github.camelvertica.spi.Loader;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Writes a load that the database has refused, a chunk at a time, so that an {@link Isolation} can find the documents at
 * fault. A merge's chunks are merged. For the other strategies the old rows are deleted first, and the chunks appended.
 */
final class IsolatedRows implements IsolatedWriter<@Nullable Object[]> {

    private final Load load;
    private final Destination destination;
    private final Window.@Nullable Bounds bounds;
    private final Input input;
    private final Intake.Converter converter;
    private final LoadConnection connection;
    private final boolean merges;

    /** By the documents' indexes. */
    private final BitSet superseded = new BitSet();

    private final BitSet outside = new BitSet();
    private @Nullable BoundSql window;

    IsolatedRows(
            Load load,
            Destination destination,
            Window.@Nullable Bounds bounds,
            Input input,
            Intake.Converter converter,
            LoadConnection connection) {
        this.load = load;
        this.destination = destination;
        this.bounds = bounds;
        this.input = input;
        this.converter = converter;
        this.connection = connection;
        merges = load.strategy() == Strategy.MERGE;
    }

    /** If no document is at fault, all are written when it returns. Otherwise the attempt ends, to be made without them. */
    LoadResult load(Progress progress) throws SQLException {
        if (load.strategy() == Strategy.APPEND) {
            connection.transaction().open();
        } else {
            connection.begin();
        }
        // Those that the refused write had met, which the survey would otherwise add a second time.
        input.settle();
        LoadResult whole = survey(progress);
        setUp();
        new Isolation<>(input.call(), this, connection.session()).write();
        input.checkRejects();
        if (input.call().hasPendingFailures()) {
            throw input.call().attempts().screened();
        }
        return whole;
    }

    /** Learns what takes all the rows to know: the range of their incremental keys, and which of one key is kept. */
    private LoadResult survey(Progress progress) throws SQLException {
        BitSet indexes = new BitSet();
        Intake rows = new Intake(
                load,
                input,
                document -> {
                    indexes.set(Math.toIntExact(document.index()));
                    return converter.rowOf(document);
                },
                progress,
                false);
        KeyRange range;
        if (Applier.hasSmallPath(load, destination.target(), destination.keys())) {
            KeyOrder order = new KeyOrder(destination);
            rows.sendTo(order::note);
            range = Objects.requireNonNull(order.range());
            if (merges) {
                // Where DDL commits, staging must be there before the first write.
                StagedRows.of(destination, sink -> {}, connection);
            }
        } else {
            StagedRows staged = StagedRows.of(destination, rows, connection);
            range = staged.range();
            window = bounds == null ? null : bounds.condition(range.least(), range.greatest(), connection.sql());
            BitSet beyond = window == null ? new BitSet() : staged.outside(window);
            BitSet latest = merges ? null : staged.latestPlaces();
            for (int place = 0, index = indexes.nextSetBit(0);
                    index >= 0;
                    place++, index = indexes.nextSetBit(index + 1)) {
                outside.set(index, beyond.get(place));
                superseded.set(index, latest != null && !latest.get(place));
            }
        }
        return new LoadResult(rows.count(), input.failed(), range.greatest());
    }

    private void setUp() throws SQLException {
        if (load.strategy() != Strategy.APPEND) {
            connection.lock(destination.table());
        }
        if (load.strategy() == Strategy.REPLACE || window != null) {
            destination.writer().delete(window, connection);
        }
    }

    @Override
    public @Nullable Object @Nullable [] prepare(Document document) {
        int index = Math.toIntExact(document.index());
        if (bounds != null && outside.get(index)) {
            throw bounds.outside();
        }
        return Input.isStandIn(document) || superseded.get(index) ? null : converter.rowOf(document);
    }

    @Override
    public void write(List<@Nullable Object[]> rows) throws SQLException {
        if (connection.transaction().isOwn() && connection.transaction().holdsNothing()) {
            // The search has rolled the transaction back.
            connection.resume();
            setUp();
        }
        DirectAppend append = new DirectAppend(destination, connection);
        if (merges) {
            new SmallMerge(destination, rows, connection).merge();
        } else if (destination.writer().prefersValues(rows, connection.dialect())) {
            append.insertAtOnce(rows);
        } else {
            append.write(Loader.Rows.of(rows), rows.get(0), () -> {});
        }
    }

    @Override
    public int chunkSize() {
        return merges ? Intake.FEW : USUAL_CHUNK;
    }

    /** After a rollback the rows that a load deletes are back, and must not be taken for duplicates. */
    @Override
    public Optional<ConstraintCheck<@Nullable Object[]>> constraints() throws SQLException {
        if (!input.call().failures().areRejected()) {
            return Optional.empty();
        }
        TableRules rules = TableRules.read(load.table(), connection.session());
        List<ConstraintCheck.Column> columns = destination.columns().stream()
                .map(column -> new ConstraintCheck.Column(column.name(), column.type()))
                .toList();
        return merges
                ? MergeCheck.of(rules, columns, destination, connection)
                : Optional.of(new ConstraintCheck<>(
                        load.strategy().deletesRows() ? rules.withoutUniques() : rules,
                        columns,
                        row -> row,
                        connection.session()));
    }

    @Override
    public Predicate<@Nullable Object[]> standsAlone() {
        if (!merges) {
            return row -> true;
        }
        Waves waves = new Waves(destination);
        SeenKeys seen = new SeenKeys();
        return row -> seen.add(waves.keyOf(row));
    }

    /** In a merge, an earlier document may also give up a unique value. */
    @Override
    public boolean isFinal(StepException refusal) throws SQLException {
        return merges ? !dependsOnOrder(refusal) : IsolatedWriter.super.isFinal(refusal);
    }

    static boolean dependsOnOrder(StepException refusal) {
        return Blame.isOfKind(refusal, ErrorKind.DUPLICATE_KEY, ErrorKind.MISSING_REFERENCE);
    }

    /** With nowhere to send it, the first refusal ends the search. */
    @Override
    public void confirm(StepException refusal) {
        if (!input.call().failures().areRejected()) {
            throw refusal;
        }
        input.checkRejects();
    }
}
