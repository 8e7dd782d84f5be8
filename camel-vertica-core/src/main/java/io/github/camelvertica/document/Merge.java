package io.github.camelvertica.document;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.value.SqlType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a result goes: merged with the input, into one field of it, or into a header. The input is never changed. */
public final class Merge {
    private static final String ORIGINAL = "original";

    private final MergeMode mode;
    private final @Nullable String into;
    private final @Nullable String header;

    /** The last one used. Documents mostly come in one shape, and a race only builds it twice. */
    private @Nullable Layout layout;

    /** @throws IllegalArgumentException if more than one of the three options is given */
    public Merge(@Nullable MergeMode mode, @Nullable String into, @Nullable String header, MergeMode byDefault) {
        if (Stream.of(mode, into, header).filter(Objects::nonNull).count() > 1) {
            throw new IllegalArgumentException(
                    "mergeMode, into and outputHeader each say where the result goes. Give only one of them.");
        }
        this.mode = mode == null ? byDefault : mode;
        this.into = into;
        this.header = header;
    }

    public @Nullable String header() {
        return header;
    }

    /** Whether the result goes, unmerged, into a field or a header. */
    public boolean keepsResultApart() {
        return into != null || header != null;
    }

    /** The unmerged result inside a copy of the input, or the result itself if it goes to a header. */
    public @Nullable Object apart(Map<?, ?> input, @Nullable Object result) {
        return into == null ? result : with(input, into, result);
    }

    /** Merges a row that nothing else refers to. */
    public Row merge(Map<?, ?> input, Row row) {
        return switch (mode) {
            case none -> row;
            case flat -> input.isEmpty() ? row : flat(input, row, true);
            case original -> {
                if (row.containsKey(ORIGINAL)) {
                    throw new IllegalArgumentException("A column is named 'original', the name that mergeMode=original"
                            + " gives the input. Give the column an alias, or use into.");
                }
                row.put(ORIGINAL, Row.copyOf(input));
                yield row;
            }
        };
    }

    /** Merges a row that stands in for a miss, whose values must not replace the input's own. */
    public Row mergeMiss(Map<?, ?> input, Row row) {
        return mode == MergeMode.flat ? flat(input, row, false) : merge(input, row);
    }

    /** A copy of the document with one more field. */
    public static Row with(Map<?, ?> document, String field, @Nullable Object value) {
        Row copy = Row.copyOf(document);
        copy.put(field, value);
        return copy;
    }

    private Row flat(Map<?, ?> input, Row row, boolean rowWins) {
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
        private final Columns row;
        private final Columns merged;
        private final int[] positions;

        Layout(Map<?, ?> input, Columns row) {
            this.row = row;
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
                types.add(column < 0 ? SqlType.ANY : row.types().get(column));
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

        /** The input's values in their places, or null if it has another shape. */
        @Nullable
        Object @Nullable [] spread(Map<?, ?> input) {
            if (input.size() != inputNames.length) {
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
