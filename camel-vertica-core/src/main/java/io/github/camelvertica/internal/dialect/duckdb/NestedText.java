package io.github.camelvertica.internal.dialect.duckdb;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Json;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Structure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A list, struct or map as JSON in which every single value is a string. DuckDB casts that to the same shape of VARCHARs,
 * and then each of those to its type. Straight from JSON, it would read numbers as doubles and bytes as text.
 */
final class NestedText {
    private NestedText() {}

    static boolean isNeededFor(SqlType type) {
        return type.kind() == Kind.ARRAY || type.structure() != null;
    }

    /** The JSON of a converted value. */
    static String of(Object content) {
        return Json.write(requireNonNull(withTexts(content)));
    }

    static String shapeOf(SqlType type) {
        if (type.structure() instanceof Structure.Struct struct) {
            Columns fields = struct.fields();
            return IntStream.range(0, fields.size())
                    .mapToObj(i -> new Name(fields.names().get(i), true) + " "
                            + shapeOf(fields.types().get(i)))
                    .collect(joining(", ", "STRUCT(", ")"));
        } else if (type.structure() instanceof Structure.MapOf map) {
            return "MAP(VARCHAR, " + shapeOf(map.valueType()) + ")";
        }
        return type.kind() == Kind.ARRAY ? shapeOf(type.elementOrAny()) + "[]" : "VARCHAR";
    }

    private static @Nullable Object withTexts(@Nullable Object content) {
        if (content instanceof List<?> items) {
            return items.stream().map(NestedText::withTexts).toList();
        } else if (content instanceof Map<?, ?> members) {
            Map<String, @Nullable Object> texts = new LinkedHashMap<>();
            members.forEach((key, member) -> {
                if (key instanceof List || key instanceof Map) {
                    throw new ConversionException("is a map whose keys are not single values");
                }
                texts.put(DuckDbTypes.text(key), withTexts(member));
            });
            return texts;
        }
        return content == null ? null : DuckDbTypes.text(content);
    }
}
