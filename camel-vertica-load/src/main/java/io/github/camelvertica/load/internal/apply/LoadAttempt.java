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
import io.github.camelvertica.spi.TableWriter;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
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
        try {
            return attempt();
        } finally {
            connection.dropScratchTables();
        }
    }

    private LoadResult attempt() throws SQLException {
        if (load.strategy() != Strategy.APPEND) {
            begin();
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
        connection.loader().begin(connection);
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
        Destination destination = Destination.of(load, target, connection);
        Keys keys = destination.keys();
        Window.Bounds bounds = load.strategy() == Strategy.DELETE_INSERT
                ? load.window().boundsFor(target.column(keys.incremental()), input.envelope())
                : null;
        RowConverter converter = new RowConverter(load, target, keys, connection.tables());
        try (Intake rows = new Intake(load, input, converter, progress)) {
            if (connection.isJoined()) {
                // The reject route may use this connection too, and the route may catch a failure and commit.
                rows.readAhead();
            }
            KeyRange range =
                    load.onlyAppends() && connection.session().transaction().isOpen() && keys.isOrderedInJava(target)
                            ? directly(destination, rows)
                            : throughStaging(destination, bounds, rows);
            connection.session().transaction().commit();
            return new LoadResult(rows.count(), input.failed(), range.greatest());
        }
    }

    private KeyRange directly(Destination destination, Intake rows) throws SQLException {
        @Nullable Object[] first = new Object[destination.columns().size()];
        Arrays.fill(first, Loader.Absent.FIELD);
        input.firstFieldNames().stream()
                .mapToInt(name -> destination.target().positionOf(String.valueOf(name)))
                .filter(position -> position >= 0)
                .forEach(position -> first[position] = null);
        KeyOrder order = new KeyOrder(destination);
        new DirectAppend(destination, connection)
                .write(
                        sink -> rows.sendTo(row -> {
                            order.note(row);
                            sink.accept(row);
                        }),
                        first);
        input.settle();
        return Objects.requireNonNull(order.range());
    }

    private KeyRange throughStaging(Destination destination, Window.@Nullable Bounds bounds, Intake rows)
            throws SQLException {
        StagedRows staged = new StagedRows(destination, connection);
        staged.write(rows);
        input.settle();
        progress.applying();
        KeyRange range = staged.range();
        BoundSql window = bounds == null ? null : bounds.condition(range.least(), range.greatest(), connection.sql());
        TableWriter writer = destination.writer();
        if (staged.isEmpty() && window == null && load.strategy() != Strategy.REPLACE) {
            return range;
        } else if (load.strategy() == Strategy.APPEND) {
            writer.insert(staged.latest(), connection);
        } else if (load.strategy() == Strategy.MERGE) {
            staged.prepareMerge();
            connection.loader().lock(destination.table().sql(), connection);
            writer.merge(staged.merged(), connection);
        } else {
            connection.loader().lockToReplace(destination.table().sql(), connection);
            writer.replace(staged.latest(), window, connection);
        }
        return range;
    }
}
