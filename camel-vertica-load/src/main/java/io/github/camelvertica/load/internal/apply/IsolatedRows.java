package io.github.camelvertica.load.internal.apply;

import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.jdbc.Blame;
import io.github.camelvertica.internal.jdbc.TableRules;
import io.github.camelvertica.internal.step.isolation.ConstraintCheck;
import io.github.camelvertica.internal.step.isolation.IsolatedWriter;
import io.github.camelvertica.internal.step.isolation.Isolation;
import io.github.camelvertica.internal.step.isolation.SeenKeys;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.load.internal.Load;
import io.github.camelvertica.load.internal.LoadConnection;
import io.github.camelvertica.load.internal.LoadResult;
import io.github.camelvertica.load.internal.Progress;
import io.github.camelvertica.load.internal.Strategy;
import io.github.camelvertica.load.internal.input.Input;
import io.github.camelvertica.load.internal.input.Intake;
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
    private final RunnersUp runnersUp;
    private @Nullable OldRows old;

    /** Whether the load has so many documents that those of one key may be combined. */
    private boolean large;

    private List<@Nullable Object[]> latest = List.of();

    /** How often the latest write has changed the table, and how often those that stand have. */
    private long latestWrites;

    private long keptWrites;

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
        runnersUp = new RunnersUp(destination);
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
        large = whole.loaded() > Intake.FEW;
        setUp();
        search();
        input.checkRejects();
        if (input.call().hasPendingFailures()) {
            runnersUp.fail(
                    input,
                    document -> superseded.get(Math.toIntExact(document.index())),
                    converter,
                    this::refusalAlone);
            throw input.call().attempts().screened();
        }
        return whole;
    }

    private void search() throws SQLException {
        try {
            new Isolation<>(input.call(), this, connection.session()).write();
        } catch (StatementException e) {
            // Waiting would not help, since the same search would come to the same limit.
            throw e.getKind() == ErrorKind.OVERLOADED && keptWrites + latestWrites > connection.mostWrites()
                    ? connection.refusal(
                            "The search for the documents that "
                                    + connection.dialect().name()
                                    + " refuses takes more writes than it allows in one transaction.",
                            "Send fewer documents in each exchange.")
                    : e;
        }
    }

    private @Nullable StepException refusalAlone(@Nullable Object[] row) throws SQLException {
        StepException refusal;
        try {
            connection.transaction().undoingAlways(() -> {
                write(List.<@Nullable Object[]>of(row));
                return row;
            });
            return null;
        } catch (SQLException e) {
            refusal = connection.session().failure(e);
        } catch (StepException e) {
            refusal = e;
        }
        if (!Blame.isDocuments(refusal)) {
            throw refusal;
        }
        return isFinal(refusal) ? refusal : null;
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
            if (merges && !connection.canStageLate()) {
                // Where DDL commits, staging must be there before the first write.
                StagedRows.of(destination, sink -> {}, connection);
            }
        } else {
            StagedRows staged = StagedRows.of(destination, rows, connection);
            range = staged.range();
            old = new OldRows(load, destination, bounds, range, connection);
            BitSet beyond = old.strays(staged);
            BitSet best = merges ? null : staged.latestPlaces();
            for (int place = 0, index = indexes.nextSetBit(0);
                    index >= 0;
                    place++, index = indexes.nextSetBit(index + 1)) {
                outside.set(index, beyond.get(place));
                superseded.set(index, best != null && !best.get(place) && !beyond.get(place));
            }
        }
        return new LoadResult(rows.count(), input.failed(), range.greatest());
    }

    private void setUp() throws SQLException {
        if (merges) {
            connection.lock(destination.table());
        } else if (old != null && old.areDeleted()) {
            old.delete();
        }
    }

    @Override
    public @Nullable Object @Nullable [] prepare(Document document) {
        int index = Math.toIntExact(document.index());
        if (bounds != null && outside.get(index)) {
            throw bounds.outside();
        }
        if (Input.isStandIn(document) || superseded.get(index)) {
            return null;
        }
        @Nullable Object[] row = converter.rowOf(document);
        if (!superseded.isEmpty()) {
            runnersUp.expect(document, row);
        }
        return row;
    }

    @Override
    public void write(List<@Nullable Object[]> rows) throws SQLException {
        if (connection.transaction().isOwn() && connection.transaction().holdsNothing()) {
            // The search has rolled the transaction back.
            connection.resume();
            setUp();
        }
        latest = rows;
        latestWrites = 1;
        DirectAppend append = new DirectAppend(destination, connection);
        if (merges) {
            merge(rows);
        } else if (!append.insertAtOnce(rows)) {
            append.write(Loader.Rows.of(rows), rows.get(0));
        }
    }

    private void merge(List<@Nullable Object[]> rows) throws SQLException {
        SmallMerge merge = new SmallMerge(destination, rows, true, connection);
        if (large && keptWrites + merge.waveCount() > connection.mostWaves()) {
            // Combining writes to staging twice.
            latestWrites = 2;
            StagedRows.of(destination, Loader.Rows.of(rows), connection).merge();
        } else {
            latestWrites = merge.waveCount();
            merge.merge();
        }
    }

    @Override
    public void keep() {
        keptWrites += latestWrites;
        runnersUp.written(latest);
    }

    @Override
    public void forget() {
        keptWrites = 0;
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
