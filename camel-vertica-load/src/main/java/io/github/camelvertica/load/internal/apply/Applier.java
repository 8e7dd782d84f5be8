package io.github.camelvertica.load.internal.apply;

import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.jdbc.Blame;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.load.internal.Load;
import io.github.camelvertica.load.internal.LoadConnection;
import io.github.camelvertica.load.internal.LoadResult;
import io.github.camelvertica.load.internal.Progress;
import io.github.camelvertica.load.internal.Strategy;
import io.github.camelvertica.load.internal.input.Input;
import io.github.camelvertica.load.internal.input.Intake;
import io.github.camelvertica.load.internal.schema.Keys;
import io.github.camelvertica.load.internal.schema.Target;
import io.github.camelvertica.spi.ErrorKind;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.Traits;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes a load's rows by its strategy, in the cheapest way that suits them. */
final class Applier {
    private final Load load;
    private final Destination destination;
    private final Window.@Nullable Bounds bounds;
    private final LoadConnection connection;
    private final Progress progress;

    Applier(
            Load load,
            Destination destination,
            Window.@Nullable Bounds bounds,
            LoadConnection connection,
            Progress progress) {
        this.load = load;
        this.destination = destination;
        this.bounds = bounds;
        this.connection = connection;
        this.progress = progress;
    }

    /** Whether rows in memory have a cheaper way than others, which may also be that of several exchanges at once. */
    static boolean hasSmallPath(Load load, Target target, Keys keys) {
        return load.isDivisible() && keys.isOrderedInJava(target);
    }

    /** Writes one exchange's rows. */
    LoadResult load(Intake rows, Input input) throws SQLException {
        KeyRange range;
        if (rows.isSmall() && hasSmallPath(load, destination.target(), destination.keys())) {
            writeFew(rows.held(), false);
            range = KeyOrder.rangeOf(destination, rows.held());
        } else {
            range = write(rows, rows.held());
        }
        return new LoadResult(rows.count(), input.failed(), range.greatest());
    }

    /**
     * @param shared whether the rows are of several exchanges, which are tried one by one if this fails
     */
    void writeFew(List<@Nullable Object[]> rows, boolean shared) throws SQLException {
        if (rows.isEmpty()) {
            return;
        } else if (load.strategy() == Strategy.MERGE) {
            mergeFew(rows, shared);
        } else if (!new DirectAppend(destination, connection).insertAtOnce(rows)) {
            write(Loader.Rows.of(rows), rows);
        }
    }

    private void mergeFew(List<@Nullable Object[]> rows, boolean shared) throws SQLException {
        // Without a transaction, one exchange's documents must go in one statement, so they are combined either way.
        boolean stepwise = shared || connection.dialect().traits().has(Traits.Trait.TRANSACTIONS);
        SmallMerge merge = new SmallMerge(destination, rows, stepwise, connection);
        boolean needsOneStatement =
                merge.waveCount() > 1 && !connection.transaction().open();
        if (shared && (needsOneStatement || merge.waveCount() > connection.mostWaves())) {
            throw connection.refusal("These exchanges cannot be merged in one commit.", "Send them one by one.");
        } else if (needsOneStatement) {
            write(Loader.Rows.of(rows), rows);
        } else if (!merge.canUpsert()
                || connection.tryOut(merge::upsert, refusal -> mayPassUnderLock(refusal, shared)) != null) {
            merge.merge();
        }
    }

    /** The lock keeps other writers out, and a plain merge needs no index and makes no row that it does not store. */
    private static boolean mayPassUnderLock(StepException refusal, boolean shared) {
        return refusal instanceof StatementException refused
                && (refused.getKind() == ErrorKind.CONFLICT
                        || refused.getKind() == ErrorKind.INVALID_SQL
                        || (!shared && Blame.isDocuments(refused)));
    }

    /**
     * Writes any number of rows in constant memory.
     *
     * @param first the first few of them
     */
    private KeyRange write(Loader.Rows rows, List<@Nullable Object[]> first) throws SQLException {
        if (load.strategy() != Strategy.APPEND) {
            connection.begin();
        }
        DirectAppend direct = new DirectAppend(destination, connection);
        // Rows that differ in the defaults they take are staged, unless that could commit the caller's transaction.
        if (connection.transaction().open()
                && load.onlyAppends()
                && destination.keys().isOrderedInJava(destination.target())
                && !first.isEmpty()
                && (direct.areAlike(first) || (connection.isJoined() && !connection.canStageLate()))) {
            KeyOrder order = new KeyOrder(destination);
            direct.write(
                    sink -> rows.sendTo(row -> {
                        order.note(row);
                        sink.accept(row);
                    }),
                    first.get(0));
            return Objects.requireNonNull(order.range());
        }
        return throughStaging(StagedRows.of(destination, rows, connection));
    }

    private KeyRange throughStaging(StagedRows staged) throws SQLException {
        progress.applying();
        KeyRange range = staged.range();
        OldRows old = new OldRows(load, destination, bounds, range, connection);
        if (bounds != null && !old.strays(staged).isEmpty()) {
            throw bounds.outside();
        }
        if (old.areDeleted()) {
            old.replaceWith(staged.latest());
        } else if (!staged.isEmpty() && load.strategy() == Strategy.MERGE) {
            staged.merge();
        } else if (!staged.isEmpty()) {
            destination.writer().insert(staged.latest(), connection);
        }
        return range;
    }
}
