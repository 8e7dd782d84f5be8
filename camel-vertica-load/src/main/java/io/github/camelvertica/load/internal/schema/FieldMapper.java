package io.github.camelvertica.load.internal.schema;

import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.input.Envelope;
import io.github.camelvertica.internal.sql.Placeholder;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.DatePattern;
import io.github.camelvertica.internal.value.Json;
import io.github.camelvertica.internal.value.Padding;
import io.github.camelvertica.internal.value.RawJson;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.load.internal.FieldOptions;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides which column each field of a document goes to, and applies the options that read values: {@code column.},
 * {@code nullValues} and {@code pattern.}. Threads may share one whose names do not grow.
 */
public final class FieldMapper {
    /** The field's column is another field's too. */
    public static final int REPEATED = -4;

    /** An option reads the field, or fills its column. */
    private static final int PASSED_OVER = -5;

    /** Takes the values of one document. */
    public interface Sink {
        /** Whether a value for this position is of interest. */
        default boolean wants(int position) {
            return true;
        }

        /** Whether text that came from a JSON column is to be marked as that. */
        default boolean marksJson(int position) {
            return false;
        }

        /**
         * @param position a column's, or a negative constant that says why there is none
         * @param source the field's name, or the placeholder
         */
        void accept(int position, String source, @Nullable Object value);
    }

    /** Where the fields of these names go. The documents of one load mostly have the same. */
    @SuppressWarnings("ArrayRecordComponent") // Bindings are never compared.
    private record Binding(String[] names, int[] positions, Map<Integer, DatePattern> patterns) {
        @Nullable
        DatePattern patternOf(int position) {
            return patterns.isEmpty() ? null : patterns.get(position);
        }
    }

    private final FieldOptions options;
    private final ColumnNames columns;
    private final ToIntFunction<String> newColumn;
    private final Map<Integer, List<Placeholder>> filled = new LinkedHashMap<>();
    private volatile @Nullable Binding latest;

    /** @param newColumn may add a column to the names for a field that has none; gives its position or NO_COLUMN */
    public FieldMapper(FieldOptions options, ColumnNames columns, ToIntFunction<String> newColumn) {
        this.options = options;
        this.columns = columns;
        this.newColumn = newColumn;
        options.columns().forEach((name, placeholders) -> {
            int found = columns.find(name);
            int position = found == ColumnNames.NO_COLUMN ? newColumn.applyAsInt(name) : found;
            if (position >= 0 && filled.put(position, placeholders) != null) {
                throw new StatementException(
                        "column." + name + " fills a column that another option fills too.", "Remove one.");
            }
        });
    }

    /**
     * Gives the sink each field that the document has.
     *
     * @return whether anything in the document itself, as opposed to its headers, went to a column
     * @throws DocumentException if a value cannot be read
     */
    public boolean map(Document document, Sink sink) {
        Map<?, ?> fields = document.fields();
        Fields given = new Fields(fields.size());
        fields.forEach(given);
        Binding binding = bind(given.names);
        boolean anyKnown = false;
        for (int i = 0; i < given.names.length; i++) {
            int position = binding.positions()[i];
            anyKnown |= position >= 0;
            if (position != PASSED_OVER && sink.wants(position)) {
                sink.accept(
                        position,
                        given.names[i],
                        position < 0
                                ? null
                                : read(
                                        given.names[i],
                                        given.values[i],
                                        sink.marksJson(position) ? fields : Map.of(),
                                        binding.patternOf(position)));
            }
        }
        for (Map.Entry<Integer, List<Placeholder>> column : filled.entrySet()) {
            if (sink.wants(column.getKey())) {
                anyKnown |= fill(column.getKey(), column.getValue(), document, binding, sink);
            }
        }
        return anyKnown;
    }

    /** Finds or adds the columns for fields that documents will have. */
    void expect(List<String> names) {
        bind(names.toArray(String[]::new));
    }

    /** Gives whether the value came from the document. */
    private boolean fill(int position, List<Placeholder> choices, Document document, Binding binding, Sink sink) {
        for (Placeholder placeholder : choices) {
            Object value = placeholder.find(document, sink.marksJson(position));
            if (value != Envelope.ABSENT) {
                sink.accept(
                        position,
                        placeholder.text(),
                        read(placeholder.text(), value, Map.of(), binding.patternOf(position)));
                return !placeholder.isHeader();
            }
        }
        Placeholder last = choices.get(choices.size() - 1);
        if (last.isHeader()) {
            // Documents may lack fields, but a header that the route did not set is a mistake.
            sink.accept(position, last.text(), last.valueIn(document, options.missingAsNull()));
        }
        return false;
    }

    /** @param origin the fields that may know the value to be JSON */
    private @Nullable Object read(
            String name, @Nullable Object given, Map<?, ?> origin, @Nullable DatePattern pattern) {
        if (!options.nullValues().isEmpty()
                && given instanceof CharSequence text
                && options.nullValues().contains(Padding.strip(text.toString()))) {
            return null;
        }
        try {
            Object value = Json.plain(RawJson.inField(origin, name, given));
            return pattern == null ? value : pattern.read(value);
        } catch (ConversionException e) {
            throw new InvalidValueException(name, e.getMessage());
        }
    }

    private Binding bind(String[] names) {
        Binding binding = latest;
        if (binding == null || !Arrays.equals(binding.names(), names)) {
            int[] positions = match(names);
            Map<Integer, DatePattern> patterns = new HashMap<>();
            options.patterns().forEach((name, pattern) -> patterns.put(columns.find(name), pattern));
            binding = new Binding(names, positions, patterns);
            latest = binding;
        }
        return binding;
    }

    /** A field of a column's own name has the first claim to it, so beside {@code id}, {@code _id} is a new field. */
    private int[] match(String[] names) {
        BitSet owned = new BitSet();
        Stream.of(names)
                .mapToInt(columns::own)
                .filter(position -> position >= 0)
                .forEach(owned::set);
        BitSet taken = new BitSet();
        int[] positions = new int[names.length];
        for (int i = 0; i < names.length; i++) {
            int position = columns.own(names[i]);
            if (position == ColumnNames.NO_COLUMN) {
                int similar = columns.find(names[i]);
                position = similar >= 0 && owned.get(similar) ? position : similar;
            }
            if (position == ColumnNames.NO_COLUMN) {
                position = newColumn.applyAsInt(names[i]);
                if (position >= 0) {
                    owned.set(position);
                }
            }
            if (position < 0 ? options.needsNoColumn(names[i]) : filled.containsKey(position)) {
                positions[i] = PASSED_OVER;
            } else if (position < 0) {
                positions[i] = position;
            } else {
                positions[i] = taken.get(position) ? REPEATED : position;
                taken.set(position);
            }
        }
        return positions;
    }

    /** A document's names and values in one pass, which is all that some maps do quickly. */
    private static final class Fields implements BiConsumer<Object, @Nullable Object> {
        private final String[] names;
        private final @Nullable Object[] values;
        private int count;

        Fields(int size) {
            names = new String[size];
            values = new Object[size];
        }

        @Override
        public void accept(Object name, @Nullable Object value) {
            names[count] = String.valueOf(name);
            values[count++] = value;
        }
    }
}
