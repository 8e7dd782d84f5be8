package io.github.camelvertica.internal.step;

import io.github.camelvertica.document.MergeMode;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Row;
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
    private final Columns intoColumn;
    private final FlatMerger flat = new FlatMerger();

    /** The last one used. A race only builds it twice. */
    private @Nullable Extended extended;

    /** @throws IllegalArgumentException if more than one of the three options is given */
    public Merge(@Nullable MergeMode mode, @Nullable String into, @Nullable String header, MergeMode byDefault) {
        if (Stream.of(mode, into, header).filter(Objects::nonNull).count() > 1) {
            throw new IllegalArgumentException(
                    "mergeMode, into and outputHeader each say where the result goes. Give only one of them.");
        }
        this.mode = mode == null ? byDefault : mode;
        this.into = into;
        this.header = header;
        intoColumn = into == null ? Columns.NONE : Columns.NONE.plus(into);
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
        if (into == null) {
            return result;
        }
        // A row's copy keeps the types of its columns, from which a load may create a table.
        return input instanceof Row
                ? with(input, into, result)
                : flat.overlay(input, new Row(intoColumn, new @Nullable Object[] {result}));
    }

    /** Merges a row that nothing else refers to. */
    public Row merge(Map<?, ?> input, Row row) {
        return switch (mode) {
            case none -> row;
            case flat -> input.isEmpty() ? row : flat.overlay(input, row);
            case original -> besideOriginal(input, row);
        };
    }

    /** Merges a row that stands in for a miss, whose values must not replace the input's own. */
    public Row mergeMiss(Map<?, ?> input, Row row) {
        return mode == MergeMode.flat ? flat.fillIn(input, row) : merge(input, row);
    }

    /** A copy of the document with one more field. */
    public static Row with(Map<?, ?> document, String field, @Nullable Object value) {
        Row copy = Row.copyOf(document);
        copy.put(field, value);
        return copy;
    }

    private Row besideOriginal(Map<?, ?> input, Row row) {
        Extended shape = extended;
        if (shape == null || !shape.row().equals(row.columns())) {
            shape = new Extended(row.columns());
            extended = shape;
        }
        @Nullable Object[] values = new Object[shape.withOriginal().size()];
        for (int i = 0; i < values.length - 1; i++) {
            values[i] = row.valueAt(i);
        }
        values[values.length - 1] = input instanceof Row ? Row.copyOf(input) : flat.copy(input);
        return new Row(shape.withOriginal(), values);
    }

    private record Extended(Columns row, Columns withOriginal) {
        Extended(Columns row) {
            this(row, row.plus(ORIGINAL));
            if (row.indexOf(ORIGINAL) >= 0) {
                throw new IllegalArgumentException("A column is named 'original', the name that mergeMode=original"
                        + " gives the input. Give the column an alias, or use into.");
            }
        }
    }

    /** Whether results have nothing of the input. */
    boolean dropsInput() {
        return mode == MergeMode.none;
    }
}
