package io.github.camelvertica.internal.step;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.internal.value.SqlType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts an input's fields and a row's columns side by side, at the cost of one array for each document. */
final class FlatMerger {
    private static final Row NO_COLUMNS = new Row(Columns.NONE, new Object[0]);

    /** The last one used. Documents mostly come in one shape, and a race only builds it twice. */
    private @Nullable Layout layout;

    /** The row's values replace the input's. */
    Row overlay(Map<?, ?> input, Row row) {
        return merge(input, row, true);
    }

    /** The row only fills what the input lacks or has null for. */
    Row fillIn(Map<?, ?> input, Row row) {
        return merge(input, row, false);
    }

    Row copy(Map<?, ?> input) {
        return overlay(input, NO_COLUMNS);
    }

    private Row merge(Map<?, ?> input, Row row, boolean rowWins) {
        Layout shape = layout;
        @Nullable Object[] values = shape == null || !shape.row.equals(row.columns()) ? null : shape.spread(input);
        if (shape == null || values == null) {
            shape = new Layout(input, row.columns());
            layout = shape;
            values = requireNonNull(shape.spread(input));
        }
        for (int i = 0; i < shape.positions.length; i++) {
            if (rowWins || values[shape.positions[i]] == null) {
                values[shape.positions[i]] = row.valueAt(i);
            }
        }
        return new Row(shape.merged, values);
    }

    /** Where the fields of one shape of input and the columns of one result go in their flat merge. */
    private static final class Layout {
        private final @Nullable Object[] inputNames;
        private final Columns inputColumns;
        private final Columns row;
        private final Columns merged;
        private final int[] positions;

        Layout(Map<?, ?> input, Columns row) {
            this.row = row;
            inputColumns = columnsOf(input);
            inputNames = input.keySet().toArray();
            List<String> names = new ArrayList<>();
            List<SqlType> types = new ArrayList<>();
            positions = new int[row.size()];
            Arrays.fill(positions, -1);
            for (Object name : inputNames) {
                int column = row.indexOf(name);
                if (column >= 0) {
                    positions[column] = names.size();
                }
                names.add(String.valueOf(name));
                int own = inputColumns.indexOf(name);
                types.add(
                        column >= 0
                                ? row.types().get(column)
                                : own >= 0 ? inputColumns.types().get(own) : SqlType.ANY);
            }
            for (int column = 0; column < positions.length; column++) {
                if (positions[column] < 0) {
                    positions[column] = names.size();
                    names.add(row.names().get(column));
                    types.add(row.types().get(column));
                }
            }
            merged = new Columns(names, types);
        }

        /** An earlier query's types go on with its values, so that a write knows its JSON from text. */
        private static Columns columnsOf(Map<?, ?> input) {
            return input instanceof Row earlier ? earlier.columns() : Columns.NONE;
        }

        /** The input's values in their places, or null if it has another shape. */
        @Nullable
        Object @Nullable [] spread(Map<?, ?> input) {
            if (input.size() != inputNames.length || !inputColumns.equals(columnsOf(input))) {
                return null;
            }
            @Nullable Object[] values = new Object[merged.size()];
            int next = 0;
            for (Map.Entry<?, ?> field : input.entrySet()) {
                if (!Objects.equals(inputNames[next], field.getKey())) {
                    return null;
                }
                values[next++] = Row.copyValue(field.getValue());
            }
            return values;
        }
    }
}
