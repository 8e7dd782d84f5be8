package io.github.camelvertica.load.internal.apply;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.load.internal.LoadConnection;
import io.github.camelvertica.load.internal.input.RowConverter;
import io.github.camelvertica.load.internal.schema.Keys;
import io.github.camelvertica.load.internal.schema.Target;
import io.github.camelvertica.spi.ColumnDefinition;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableColumn;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows to a staging table, and learns what the statement that applies them can leave out. Beside the target's
 * columns, a staged row has its place in the load and its shape: a 1 for each field that it has and a 0 for each that
 * it lacks, or null if that is as in the first row.
 */
final class StagedRows {
    private final Target target;
    private final Keys keys;
    private final LoadConnection connection;
    private final TableColumn place;
    private final TableColumn shape;
    private final Set<Integer> supplied = new HashSet<>();
    private final Set<Integer> lacking = new HashSet<>();
    private final char[] latestShape;
    private String firstShape = "";
    private @Nullable String stagedShape;
    private @Nullable Object @Nullable [] previous;
    private boolean ascending;
    private long count;

    StagedRows(Target target, Keys keys, LoadConnection connection) {
        this.target = target;
        this.keys = keys;
        this.connection = connection;
        latestShape = new char[target.columns().size()];
        place = extra("place", SqlType.of(Kind.INTEGER, ""));
        shape = extra("shape", SqlType.of(Kind.TEXT, ""));
        ascending = keys.primary().stream()
                .allMatch(key -> Keys.isOrderedInJava(target.column(key).type()));
    }

    private TableColumn extra(String purpose, SqlType type) {
        String declaration = connection.tables().columnType(type, latestShape.length);
        return new TableColumn(
                unusedName(purpose), type, new ColumnDefinition(purpose, declaration, null, false, false));
    }

    /** Quoted. */
    String unusedName(String purpose) {
        StringBuilder name = new StringBuilder("load_" + purpose);
        while (target.positionOf(name.toString()) != Target.NO_COLUMN) {
            name.append('_');
        }
        return connection.lexicon().quote(name.toString());
    }

    List<TableColumn> columns() {
        return Stream.concat(target.columns().stream(), Stream.of(place, shape)).toList();
    }

    void write(Loader.Rows rows, String staging) throws SQLException {
        int width = latestShape.length;
        @Nullable Object[] values = new Object[width + 2];
        connection.copy(
                staging,
                columns(),
                sink -> rows.sendTo(row -> {
                    boolean reshaped = false;
                    for (int i = 0; i < width; i++) {
                        char mark = RowConverter.isAbsent(row[i]) ? '0' : '1';
                        reshaped |= mark != latestShape[i];
                        latestShape[i] = mark;
                        values[i] = mark == '0' ? null : row[i];
                    }
                    if (reshaped) {
                        noteShape();
                    }
                    ascending = ascending && (previous == null || follows(row, previous));
                    previous = row;
                    values[width] = count++;
                    values[width + 1] = stagedShape;
                    sink.accept(values);
                }));
    }

    private void noteShape() {
        String marks = new String(latestShape);
        if (count == 0) {
            firstShape = marks;
        }
        stagedShape = marks.equals(firstShape) ? null : marks;
        for (int i = 0; i < latestShape.length; i++) {
            (latestShape[i] == '1' ? supplied : lacking).add(i);
        }
    }

    private boolean follows(@Nullable Object[] row, @Nullable Object[] before) {
        for (int key : keys.primary()) {
            int order = Keys.compare(requireNonNull(row[key]), requireNonNull(before[key]));
            if (order != 0) {
                return order > 0;
            }
        }
        return false;
    }

    /** False is certain: keys that came in ascending order need no sort to tell them apart. */
    boolean mayRepeatKeys() {
        return !keys.primary().isEmpty() && !ascending;
    }

    String place() {
        return place.sql();
    }

    boolean anyHas(int position) {
        return supplied.contains(position);
    }

    boolean anyLacks(int position) {
        return lacking.contains(position);
    }

    /** The condition that the staged row of this alias has the field. */
    String has(String alias, int position) {
        return "SUBSTRING(COALESCE(" + alias + "." + shape.sql() + ", '" + firstShape + "'), " + (position + 1)
                + ", 1) = '1'";
    }

    /** The least and the greatest incremental key, in the database's own order; nulls if there is none. */
    @Nullable
    Object[] keyRange(String staging) throws SQLException {
        if (!keys.hasIncremental()) {
            return new Object[2];
        }
        String key = target.column(keys.incremental()).sql();
        return connection
                .query(connection.sql().text("SELECT MIN(" + key + "), MAX(" + key + ") FROM " + staging))
                .get(0);
    }
}
