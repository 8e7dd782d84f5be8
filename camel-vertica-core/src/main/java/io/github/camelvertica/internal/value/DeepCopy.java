package io.github.camelvertica.internal.value;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Copies maps, lists and byte arrays however deep they are. A {@link Row} keeps its columns.
 *
 * @param maxLevels how deep maps and lists may be nested, which also stops at one that contains itself
 * @param makesRows whether other maps become rows too, as they must in a result
 * @param open what to copy in place of a value that is neither text nor a number, such as a map for a bean
 */
public record DeepCopy(int maxLevels, boolean makesRows, Function<Object, @Nullable Object> open) {
    static final DeepCopy RESULT = new DeepCopy(Nesting.MAX_LEVELS, true, value -> value);

    /** @throws ConversionException if it is nested too deeply */
    public @Nullable Object of(@Nullable Object value) {
        return copy(value, 0);
    }

    /** @throws ConversionException if it is nested too deeply */
    public Map<String, @Nullable Object> ofFields(Map<?, ?> fields) {
        return copyFields(fields, 1);
    }

    /** @param level how many maps and lists are around it */
    @Nullable
    Object copy(@Nullable Object given, int level) {
        // The common classes first: a failed test for an interface is slow.
        if (given == null || given instanceof String || given instanceof Number) {
            return given;
        }
        Object value = open.apply(given);
        if (value instanceof Map<?, ?> fields) {
            return copyFields(fields, inside(level));
        } else if (value instanceof List<?> items) {
            int inner = inside(level);
            List<@Nullable Object> copy = new ArrayList<>(items.size());
            for (Object item : items) {
                copy.add(copy(item, inner));
            }
            return copy;
        }
        return value instanceof byte[] bytes ? bytes.clone() : value;
    }

    private Map<String, @Nullable Object> copyFields(Map<?, ?> fields, int level) {
        if (fields instanceof Row row) {
            return row.copy(this, level);
        }
        Map<String, @Nullable Object> copy = makesRows ? new Row(Columns.NONE, new Object[0]) : new LinkedHashMap<>();
        fields.forEach((name, value) -> copy.put(String.valueOf(name), copy(value, level)));
        return copy;
    }

    private int inside(int level) {
        if (level >= maxLevels) {
            throw Nesting.deeperThan(maxLevels);
        }
        return level + 1;
    }
}
