package io.github.camelvertica.load.internal;

import static java.util.stream.Collectors.toUnmodifiableSet;

import io.github.camelvertica.internal.input.FieldNames;
import io.github.camelvertica.internal.sql.Placeholder;
import io.github.camelvertica.internal.value.DatePattern;
import io.github.camelvertica.internal.value.Padding;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a document's fields become values for columns.
 *
 * @param columns for each column that an option fills, its placeholders; the first that is present counts
 * @param alsoRead the placeholders of other options
 * @param marks those of a checkpoint. Their fields are data too, so a table that the load makes has columns for them.
 */
public record FieldOptions(
        Map<String, List<Placeholder>> columns,
        Map<String, DatePattern> patterns,
        Set<String> nullValues,
        boolean round,
        boolean missingAsNull,
        List<Placeholder> alsoRead,
        List<Placeholder> marks) {
    private static final Pattern BEFORE_PLACEHOLDER = Pattern.compile(",\\s*+(?=\\$|:#)");

    /** @throws IllegalArgumentException if a placeholder or pattern is malformed */
    public static FieldOptions parse(
            Map<String, Object> columns,
            Map<String, Object> patterns,
            @Nullable String nullValues,
            boolean round,
            boolean missingAsNull) {
        return new FieldOptions(
                parseEach("column.", columns, FieldOptions::placeholders),
                parseEach("pattern.", patterns, DatePattern::parse),
                nullValues == null
                        ? Set.of()
                        : Stream.of(nullValues.split(",", -1))
                                .map(Padding::strip)
                                .collect(toUnmodifiableSet()),
                round,
                missingAsNull,
                List.of(),
                List.of());
    }

    /** The options of one prefix, by the name that follows it. */
    public static <T> Map<String, T> parseEach(String prefix, Map<String, Object> options, Function<String, T> parser) {
        Map<String, T> parsed = new LinkedHashMap<>();
        options.forEach((name, value) -> {
            if (!(value instanceof String text) || text.isBlank() || name.isBlank()) {
                throw new IllegalArgumentException(
                        prefix + name + " needs a column's name and one value, as in " + prefix + "NAME=value.");
            }
            try {
                parsed.put(name, parser.apply(text.strip()));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(prefix + name + " is not valid. " + e.getMessage(), e);
            }
        });
        return parsed;
    }

    private static List<Placeholder> placeholders(String text) {
        return BEFORE_PLACEHOLDER
                .splitAsStream(text)
                .map(part -> {
                    Placeholder placeholder = Placeholder.parse(part.strip());
                    if (placeholder == null) {
                        throw new IllegalArgumentException("It takes a $path or a :#header.");
                    }
                    return placeholder;
                })
                .toList();
    }

    /** The same, where another option reads this too, if it is given. */
    public FieldOptions reading(@Nullable Placeholder placeholder, List<Placeholder> checkpointMarks) {
        return new FieldOptions(
                columns,
                patterns,
                nullValues,
                round,
                missingAsNull,
                Stream.concat(alsoRead.stream(), Stream.ofNullable(placeholder)).toList(),
                checkpointMarks);
    }

    /** Whether an option reads this field or a part of it. A load makes no column for it. */
    public boolean reads(String field) {
        return anyReads(
                Stream.concat(alsoRead.stream(), columns.values().stream().flatMap(List::stream)), field);
    }

    /** Whether a document with this field loads into a table that has no column for it. */
    public boolean needsNoColumn(String field) {
        return reads(field) || anyReads(marks.stream(), field);
    }

    private static boolean anyReads(Stream<Placeholder> placeholders, String field) {
        return placeholders.anyMatch(placeholder -> !placeholder.isHeader()
                && placeholder.steps().get(0) instanceof String name
                && FieldNames.bare(name).equalsIgnoreCase(FieldNames.bare(field)));
    }
}
