package io.github.camelvertica.load.internal.apply;

import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.load.internal.LoadConnection;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Changes;
import io.github.camelvertica.spi.ColumnDefinition;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableColumn;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows in a staging table. Beside the target's columns, each has its place in the load, from 0, and its {@linkplain
 * Shapes shape}. Rows are only ever added to it; those that stand for others have negative places.
 */
final class StagedRows {
    final Destination destination;
    final Shapes shapes;
    final TableColumn place;
    final TableColumn shape;
    final String sql;
    private final LoadConnection connection;
    private final List<TableColumn> columns;
    private final KeyOrder order;
    private long count;

    private StagedRows(Destination destination, LoadConnection connection) throws SQLException {
        this.destination = destination;
        this.connection = connection;
        shapes = new Shapes(destination.table());
        order = new KeyOrder(destination);
        place = extra("place", SqlType.of(Kind.INTEGER, ""));
        shape = extra("shape", SqlType.of(Kind.TEXT, ""));
        columns = Stream.concat(destination.columns().stream(), Stream.of(place, shape))
                .toList();
        sql = connection.stage(destination.writer(), columns);
    }

    /** Where staging takes DDL that commits, nothing may have been written yet. */
    static StagedRows of(Destination destination, Loader.Rows rows, LoadConnection connection) throws SQLException {
        StagedRows staged = new StagedRows(destination, connection);
        staged.write(rows);
        return staged;
    }

    private TableColumn extra(String purpose, SqlType type) {
        String declaration =
                connection.tables().columnType(type, destination.columns().size() + 1);
        return new TableColumn(
                spareName(purpose), type, new ColumnDefinition(purpose, declaration, null, false, false));
    }

    String spareName(String purpose) {
        return destination.spareName(purpose, connection.lexicon());
    }

    private void write(Loader.Rows rows) throws SQLException {
        int width = destination.columns().size();
        @Nullable Object[] values = new Object[width + 2];
        copy(
                columns,
                sink -> rows.sendTo(row -> {
                    order.note(row);
                    values[width + 1] = shapes.note(row, values);
                    values[width] = count++;
                    sink.accept(values);
                }));
    }

    void copy(List<TableColumn> into, Loader.Rows rows) throws SQLException {
        connection.writeAll(rows, counted -> destination.writer().copy(sql, into, counted, connection));
    }

    boolean isEmpty() {
        return count == 0;
    }

    KeyRange range() throws SQLException {
        KeyRange known = order.range();
        if (known != null) {
            return known;
        }
        // Not MIN and MAX, which PostgreSQL lacks for some types that it can sort.
        String key = destination.columns().get(destination.keys().incremental()).sql();
        String sorted = "(SELECT " + key + " FROM " + sql + " WHERE " + key + " IS NOT NULL ORDER BY " + key;
        String first = connection.dialect().paging(1L, 0) + ")";
        @Nullable
        Object[] ends = connection
                .query("SELECT " + sorted + first + " AS least_key, " + sorted + " DESC" + first + " AS greatest_key")
                .get(0);
        return new KeyRange(ends[0], ends[1]);
    }

    /** Every row. */
    Changes all() {
        return shapes.changesIn(connection.sql().text(sql), shape.sql(), false);
    }

    /** One row of each key: that of the highest incremental key, and of those the last. */
    Changes latest() {
        if (!order.mayRepeatKeys()) {
            return all();
        }
        TableColumn version = destination.table().version();
        // Databases differ in where they sort a null.
        String highest = version == null
                ? ""
                : "CASE WHEN " + version.sql() + " IS NULL THEN 1 ELSE 0 END, " + version.sql() + " DESC, ";
        String query = destination.writer().firstOfEachKey(sql, highest + place.sql() + " DESC", spareName("rank"));
        return shapes.changesIn(connection.sql().text("(" + query + ")"), shape.sql(), false);
    }

    /** Locks the table, and merges the rows into it. */
    void merge() throws SQLException {
        if (order.mayRepeatKeys()) {
            destination.writer().analyze(sql, destination.table().key(), connection);
        }
        connection.lock(destination.table());
        destination.writer().merge(merged(), connection);
    }

    /** The places of the rows whose incremental key fails the condition. */
    BitSet outside(BoundSql window) throws SQLException {
        return places(connection.sql().text(sql + " WHERE NOT (").append(window).text(")"));
    }

    /** The places of the {@link #latest} rows. */
    BitSet latestPlaces() throws SQLException {
        return places(connection.sql().append(latest().rows()).text(" latest"));
    }

    private BitSet places(BoundSql rows) throws SQLException {
        BitSet places = new BitSet();
        connection.forEachRow(
                connection.sql().text("SELECT " + place.sql() + " FROM ").append(rows),
                row -> places.set(((Number) Objects.requireNonNull(row[0])).intValue()));
        return places;
    }

    /** One row of each key, which has the effect of all that key's rows in their order. It needs the table's lock. */
    private Changes merged() throws SQLException {
        if (!order.mayRepeatKeys() || shapes.areAlike()) {
            return latest();
        }
        String repeated =
                "SELECT 1 FROM " + sql + " GROUP BY " + destination.table().keySql() + " HAVING COUNT(*) > 1";
        if (connection.query(connection.sql().text(repeated).limit(1)).isEmpty()) {
            return all();
        }
        FoldSql fold = new FoldSql(this);
        boolean marked = shapes.anyDeletes() && order.mayGoBack() && StaleDeletes.mark(this, fold, connection);
        connection.update(fold.insert(marked));
        destination
                .writer()
                .analyze(
                        sql,
                        Stream.concat(destination.table().key().stream(), Stream.of(place))
                                .toList(),
                        connection);
        return shapes.changesIn(connection.sql().text(fold.folded()), shape.sql(), true);
    }
}
