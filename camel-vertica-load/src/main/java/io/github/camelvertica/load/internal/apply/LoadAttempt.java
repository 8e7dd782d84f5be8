package io.github.camelvertica.load.internal.apply;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.internal.input.FieldNames;
import io.github.camelvertica.load.OnNewField;
import io.github.camelvertica.load.internal.Load;
import io.github.camelvertica.load.internal.LoadConnection;
import io.github.camelvertica.load.internal.LoadResult;
import io.github.camelvertica.load.internal.Progress;
import io.github.camelvertica.load.internal.Strategy;
import io.github.camelvertica.load.internal.input.Input;
import io.github.camelvertica.load.internal.input.Intake;
import io.github.camelvertica.load.internal.input.RowConverter;
import io.github.camelvertica.load.internal.schema.Keys;
import io.github.camelvertica.load.internal.schema.NewColumn;
import io.github.camelvertica.load.internal.schema.SchemaChange;
import io.github.camelvertica.load.internal.schema.SchemaInference;
import io.github.camelvertica.load.internal.schema.Target;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Loader;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One attempt at a load, on one connection, from describing the table to the commit. */
public final class LoadAttempt {
    private final Load load;
    private final LoadConnection connection;
    private final Input input;
    private final Progress progress;

    public LoadAttempt(Load load, LoadConnection connection, Input input, Progress progress) {
        this.load = load;
        this.connection = connection;
        this.input = input;
        this.progress = progress;
    }

    public LoadResult run() throws SQLException {
        if (!connection.isJoined() && !load.onlyAppends()) {
            begin();
        } else if (connection.isJoined() && load.strategy() != Strategy.APPEND) {
            connection.loader().checkLateLock(connection);
        }
        Target target = Target.describe(load, connection);
        if (input.isEmpty()) {
            load.refuseIfItEmptiesTheTable();
        }
        if (!target.exists() || load.onNewField() == OnNewField.add) {
            target = withEveryColumn(target);
        }
        LoadResult outcome = target.exists() ? loadInto(target) : withoutColumns();
        progress.finish(outcome);
        return outcome;
    }

    private void begin() throws SQLException {
        connection.updateIfAny(connection.loader().begin());
    }

    private Target withEveryColumn(Target target) throws SQLException {
        List<NewColumn> columns = SchemaInference.of(input, target, connection, progress);
        if (columns.isEmpty()) {
            return target;
        } else if (target.exists()) {
            // ALTER TABLE waits for the table's readers, and the body may be a stream from one.
            input.keep(progress);
        }
        if (!connection.isJoined()) {
            // Describing the table made this transaction a reader too, so two loads would wait for each other.
            connection.session().transaction().rollback();
            begin();
        }
        return new SchemaChange(load, connection).fit(target, columns);
    }

    /** No document has a field that could be a column, so there is no table to make. */
    private LoadResult withoutColumns() {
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

    private LoadResult loadInto(Target target) throws SQLException {
        Keys keys = Keys.of(load, target);
        Window.Bounds bounds = load.strategy() == Strategy.DELETE_INSERT
                ? load.window().boundsFor(target.column(keys.incremental()), input.envelope())
                : null;
        RowConverter converter = new RowConverter(load, target, keys, connection.tables());
        try (Intake rows = new Intake(load, input, converter, progress)) {
            if (connection.isJoined()) {
                // The reject route may use this connection too, and the route may catch a failure and commit.
                rows.readAhead();
            }
            Object greatestKey;
            if (load.onlyAppends() && connection.session().transaction().isOpen() && keys.isOrderedInJava(target)) {
                greatestKey = new DirectAppend(target, keys, connection).write(rows, input.firstFieldNames());
                input.settle();
                connection.session().transaction().commit();
            } else {
                greatestKey = throughStaging(target, keys, bounds, rows);
            }
            return new LoadResult(rows.count(), input.failed(), greatestKey);
        }
    }

    private @Nullable Object throughStaging(Target target, Keys keys, Window.@Nullable Bounds bounds, Intake rows)
            throws SQLException {
        StagedRows staged = new StagedRows(target, keys, connection);
        try (StagingTable staging = StagingTable.create(load.table(), staged.columns(), connection)) {
            staged.write(rows, staging.sql());
            input.settle();
            progress.applying();
            @Nullable Object[] range = staged.keyRange(staging.sql());
            BoundSql window = bounds == null ? null : bounds.condition(range[0], range[1], connection.sql());
            if (rows.count() > 0 || window != null || load.strategy() == Strategy.REPLACE) {
                apply(new DeduplicationSql(target, keys, staged, staging.sql(), connection.loader()), window);
            }
            staging.commit();
            return range[1];
        }
    }

    private void apply(DeduplicationSql winners, @Nullable BoundSql window) throws SQLException {
        Target target = winners.target();
        MergeSql transfer = new MergeSql(winners, load.table().table().sql(connection.lexicon()));
        Loader loader = connection.loader();
        if (load.strategy() == Strategy.MERGE) {
            connection.updateIfAny(winners.analyze());
        }
        Optional<String> lock = loader.lock(target.sql());
        if (lock.isPresent() && load.strategy() != Strategy.APPEND) {
            if (connection.commitsStaging()) {
                connection.session().transaction().commitScratchWork();
            }
            connection.update(lock.get());
        }
        switch (load.strategy()) {
            case APPEND -> connection.update(transfer.insert());
            case MERGE -> {
                for (String statement : transfer.merge()) {
                    connection.update(statement);
                }
            }
            case REPLACE, DELETE_INSERT ->
                loader.replace(target.sql(), window, transfer.columns(), transfer.query(), connection);
        }
    }
}
