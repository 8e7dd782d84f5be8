package io.github.camelvertica.load.internal.apply;

import io.github.camelvertica.internal.value.Collations;
import io.github.camelvertica.load.internal.schema.Keys;
import io.github.camelvertica.spi.ColumnDefinition;
import io.github.camelvertica.spi.Loader;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the rows of a small merge into runs, which are applied one after another.
 *
 * <p>One statement changes a row once, so the documents of one key must be combined or be in different runs. Combining
 * hides the states between them. That is done only where the database could not have refused such a state.
 */
final class Waves {
    private static final Pattern PLAIN = Pattern.compile("\\p{Print}*");

    private final Destination destination;
    private final Keys keys;
    private final boolean exactKeys;
    private final int[] required;

    Waves(Destination destination) {
        this.destination = destination;
        keys = destination.keys();
        exactKeys = destination.writer().comparesKeysAsJavaDoes();
        required = IntStream.range(0, destination.columns().size())
                .filter(position -> {
                    ColumnDefinition column =
                            destination.columns().get(position).definition();
                    return column.required() && column.defaultValue() == null;
                })
                .toArray();
    }

    /**
     * The longest runs in which the documents of each key may be combined.
     *
     * @param stepwise whether a database that judges rows must see each state of a key
     */
    List<List<@Nullable Object[]>> combinable(List<@Nullable Object[]> rows, boolean stepwise) {
        boolean judged = stepwise && destination.writer().judgesRows();
        List<List<@Nullable Object[]>> runs = new ArrayList<>();
        // For each key, the document that would insert its row if there were none.
        Map<Object, @Nullable Object[]> inserting = new HashMap<>();
        int start = 0;
        for (int i = 0; i < rows.size(); i++) {
            @Nullable Object[] row = rows.get(i);
            Object key = keyOf(row);
            @Nullable Object[] earlier = inserting.get(key);
            // Deletes run before writes, which a foreign key would notice.
            boolean cut = judged
                    ? earlier != null || Deletion.is(row) != Deletion.is(rows.get(start))
                    : earlier != null && hidesMissingField(earlier, row);
            if (cut) {
                runs.add(rows.subList(start, i));
                start = i;
                inserting.clear();
            }
            if (cut || earlier == null || Deletion.is(earlier) || Deletion.is(row)) {
                inserting.put(key, row);
            }
        }
        runs.add(rows.subList(start, rows.size()));
        return runs;
    }

    /** Whether the earlier document cannot make a row, and the later one would cover that up. */
    private boolean hidesMissingField(@Nullable Object[] earlier, @Nullable Object[] later) {
        return !Deletion.is(earlier)
                && requiredButAbsent(earlier)
                        .anyMatch(column -> Deletion.is(later) || !(later[column] instanceof Loader.Absent));
    }

    /** The columns for want of which the row could not be inserted. */
    IntStream requiredButAbsent(@Nullable Object[] row) {
        return IntStream.of(required).filter(column -> row[column] instanceof Loader.Absent);
    }

    /**
     * A {@linkplain #combinable combinable} run as runs in which no key repeats. Empty if only the database can tell
     * which keys are equal.
     */
    List<List<@Nullable Object[]>> distinct(List<@Nullable Object[]> rows) {
        if (rows.size() == 1 || !(exactKeys || havePlainKeys(rows))) {
            return rows.size() == 1 ? List.of(rows) : List.of();
        }
        List<List<@Nullable Object[]>> runs = new ArrayList<>();
        Map<Object, @Nullable Object[]> run = new LinkedHashMap<>();
        for (@Nullable Object[] row : rows) {
            Object key = keyOf(row);
            @Nullable Object[] earlier = run.get(key);
            @Nullable Object[] both = earlier == null ? row : combined(earlier, row);
            if (both == null) {
                runs.add(List.copyOf(run.values()));
                run.clear();
            }
            run.put(key, both == null ? row : both);
        }
        runs.add(List.copyOf(run.values()));
        return runs;
    }

    /** Whether these keys compare as in Java, although others might not. */
    private boolean havePlainKeys(List<@Nullable Object[]> rows) {
        Map<Object, Object> spellings = new HashMap<>();
        return destination.writer().tellsPlainKeysApart()
                && rows.stream().allMatch(row -> {
                    List<@Nullable Object> key = valuesAt(keys.primary(), row);
                    return key.stream()
                                    .noneMatch(value -> value instanceof String text
                                            && !PLAIN.matcher(text).matches())
                            && spellings
                                    .computeIfAbsent(keyOf(row), unused -> key)
                                    .equals(key);
                });
    }

    /** One row with the effect of the two, whatever is stored; null if there is none. */
    private @Nullable Object @Nullable [] combined(@Nullable Object[] earlier, @Nullable Object[] later) {
        if (Deletion.is(earlier) || !keys.isOrderedInJava(destination.target())) {
            return null;
        }
        int order = keys.compareVersions(later, earlier);
        if (order < 0 || Deletion.is(later)) {
            return order < 0 ? earlier : later;
        }
        @Nullable Object[] both = later.clone();
        for (int i = 0; i < both.length; i++) {
            if (later[i] instanceof Loader.Absent && !(earlier[i] instanceof Loader.Absent)) {
                if (order > 0) {
                    // The stored version may lie between the two.
                    return null;
                }
                both[i] = earlier[i];
            }
        }
        return both;
    }

    /** Where the database may ignore case, accents or padding, so does this, and it then only ever parts rows. */
    Object keyOf(@Nullable Object[] row) {
        List<@Nullable Object> key = valuesAt(keys.primary(), row);
        if (!exactKeys) {
            key.replaceAll(value -> value instanceof String text ? Collations.fold(text) : value);
        }
        return key;
    }

    /** As a list that equals another if the values do. */
    static List<@Nullable Object> valuesAt(List<Integer> positions, @Nullable Object[] row) {
        List<@Nullable Object> values = new ArrayList<>(positions.size());
        for (int position : positions) {
            Object value = row[position];
            if (value instanceof BigDecimal number) {
                values.add(number.stripTrailingZeros());
            } else {
                values.add(value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value);
            }
        }
        return values;
    }
}
