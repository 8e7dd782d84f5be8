package io.github.camelvertica.internal.dialect.databricks;

import com.fasterxml.jackson.core.JsonParser;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.Token;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Json;
import io.github.camelvertica.spi.TypeMapping;
import io.github.camelvertica.spi.UnreadableValueException;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads an ARRAY, MAP or STRUCT column of one result. The driver gives JSON, in which dates and times are Arrow's numbers
 * if the warehouse has sent the column as Arrow, so those are turned back by the column's type.
 */
final class NestedReader implements TypeMapping.ColumnReader {

    private static final Pattern TEMPORAL = Pattern.compile("(?i)[<,:]\\s*+(DATE|TIMESTAMP|INTERVAL)");

    /** @param parts a struct's fields by name; an array's element or a map's value under the empty name, and a map's {@code key} */
    private record Type(String name, Map<String, Type> parts) {
        static final Type UNKNOWN = new Type("", Map.of());
    }

    /** Null until the column is ready to be read. */
    private @Nullable String declaration;

    private Type type = Type.UNKNOWN;

    @Override
    public @Nullable Object read(ResultSet row, int column) throws SQLException {
        Object value = row.getObject(column);
        if (value == null) {
            return null;
        } else if (declaration == null) {
            String described = row.getMetaData().getColumnTypeName(column);
            type = parse(new ArrayDeque<>(
                    SqlText.scan(described, DatabricksDialect.LEXICON).code()));
            if (type.name().equals("MAP")
                    && DatabricksDriver.speaksRest(row.getStatement().getConnection())) {
                // With EnableComplexDatatypeSupport it is an object of the driver's, whose text is no better.
                if (!(value instanceof String) || !RestClient.keepEntriesOfMap(row, column)) {
                    throw inexact(row, column);
                }
                value = row.getObject(column);
            }
            declaration = described;
        }
        String text = value.toString();
        try (JsonParser parser = Json.factory().createParser(text)) {
            parser.nextToken();
            Object restored = restore(Json.read(parser), type);
            if (parser.nextToken() != null) {
                throw inexact(row, column);
            }
            return restored;
        } catch (IOException | ConversionException notJson) {
            // That is all right for a map whose keys are numbers.
            if (!declaration.matches("(?i)MAP<\\w*INT,.*")
                    || TEMPORAL.matcher(declaration).find()) {
                throw inexact(row, column);
            }
            return text;
        }
    }

    private static SQLException inexact(ResultSet row, int column) throws SQLException {
        return new UnreadableValueException(
                row, column, "has a nested value that the driver may have changed. to_json gives it exactly");
    }

    /** Takes one type from the tokens, up to the comma or angle bracket that follows it. */
    private static Type parse(Deque<Token> tokens) {
        Type type = new Type(next(tokens).name().toUpperCase(Locale.ROOT), new HashMap<>());
        boolean more = peek(tokens).is("<") && next(tokens).is("<");
        while (more && !tokens.isEmpty()) {
            String name = type.name().equals("MAP") && type.parts().isEmpty() ? "key" : "";
            if (type.name().equals("STRUCT") && !peek(tokens).is(">")) {
                name = next(tokens).name();
                next(tokens);
            }

            type.parts().put(name, peek(tokens).is(">") ? Type.UNKNOWN : parse(tokens));
            more = next(tokens).is(",");
        }
        for (int depth = 0; !tokens.isEmpty() && (depth > 0 || !peek(tokens).isAny(",", ">")); next(tokens)) {
            depth += peek(tokens).is("(") ? 1 : peek(tokens).is(")") ? -1 : 0;
        }
        return type;
    }

    private static Token peek(Deque<Token> tokens) {
        return Objects.requireNonNullElse(tokens.peek(), Token.NONE);
    }

    private static Token next(Deque<Token> tokens) {
        return Objects.requireNonNullElse(tokens.poll(), Token.NONE);
    }

    private static @Nullable Object restore(@Nullable Object value, Type type) {
        if (value instanceof String text && type.name().equals("BINARY")) {
            return Base64.getDecoder().decode(text);
        } else if (value == null || value instanceof String) {
            return value;
        }
        return switch (type.name()) {
            case "DATE" -> LocalDate.ofEpochDay(((Number) value).longValue());
            case "TIMESTAMP" ->
                Instant.EPOCH
                        .plus(((Number) value).longValue(), ChronoUnit.MICROS)
                        .atOffset(ZoneOffset.UTC);
            case "TIMESTAMP_NTZ" -> wallClock((List<?>) value);
            case "INTERVAL", "VARIANT" -> throw new ConversionException("is in a form of Arrow's own");
            default -> restoreParts(value, type);
        };
    }

    private static Object restoreParts(Object value, Type type) {
        Type each = type.parts().getOrDefault("", Type.UNKNOWN);
        if (value instanceof List<?> entries && type.name().equals("MAP")) {
            // Arrow's own form of a map.
            Map<Object, @Nullable Object> restored = new LinkedHashMap<>();
            for (Object entry : entries) {
                Map<?, ?> pair = (Map<?, ?>) entry;
                Object key = pair.get("key");
                restored.put(
                        key instanceof String
                                ? key
                                : String.valueOf(restore(key, type.parts().getOrDefault("key", Type.UNKNOWN))),
                        restore(pair.get("value"), each));
            }
            return restored;
        } else if (value instanceof List<?> items) {
            return items.stream().map(item -> restore(item, each)).collect(Collectors.toCollection(ArrayList::new));
        } else if (value instanceof Map<?, ?> fields) {
            Map<Object, @Nullable Object> restored = new LinkedHashMap<>();
            fields.forEach((name, field) -> restored.put(
                    name,
                    restore(
                            field,
                            type.name().equals("MAP")
                                    ? each
                                    : type.parts().getOrDefault(name.toString(), Type.UNKNOWN))));
            return restored;
        }
        return value;
    }

    /** From the year down to the nanoseconds, without the last ones if they are zero. */
    private static LocalDateTime wallClock(List<?> fields) {
        int[] at = Arrays.copyOf(
                fields.stream().mapToInt(field -> ((Number) field).intValue()).toArray(), 7);
        return LocalDateTime.of(at[0], at[1], at[2], at[3], at[4], at[5], at[6]);
    }
}
