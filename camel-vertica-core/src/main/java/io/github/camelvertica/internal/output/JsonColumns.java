package io.github.camelvertica.internal.output;

import com.fasterxml.jackson.core.JsonParser;
import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Json;
import io.github.camelvertica.internal.value.RawJson;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.internal.value.SqlType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parses the text of a row's JSON columns into maps, lists and values. */
final class JsonColumns {
    /** A parsed column is of no SQL type, or a write would take the string {@code "1"} for the JSON number. */
    private record Parsed(Columns before, Columns after) {}

    /** The last one used. A race only builds it twice. */
    private @Nullable Parsed parsed;

    Row parse(Row row) {
        Parsed known = parsed;
        if (known == null || !known.before().equals(row.columns())) {
            known = new Parsed(
                    row.columns(),
                    new Columns(
                            row.columns().names(),
                            row.columns().types().stream()
                                    .map(type -> RawJson.mattersTo(type) ? SqlType.ANY : type)
                                    .toList()));
            parsed = known;
        }
        @Nullable Object[] values = new Object[known.after().size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = RawJson.mattersTo(known.before().types().get(i))
                    ? parse(row, known.before().names().get(i))
                    : row.valueAt(i);
        }
        return new Row(known.after(), values);
    }

    private static @Nullable Object parse(Row row, String column) {
        try {
            return parse(RawJson.inField(row, column, row.get(column)));
        } catch (IOException | NumberFormatException | ConversionException quotesTheText) {
            throw new DocumentException(
                    "The JSON in " + column
                            + " cannot be parsed: it names a field twice, or is nested too deeply, or has too long a number.",
                    "Leave parseJson out to get its text.");
        }
    }

    private static @Nullable Object parse(@Nullable Object marked) throws IOException {
        if (marked instanceof RawJson raw) {
            try (JsonParser parser = Json.factory().createParser(raw.text())) {
                return Json.read(parser);
            }
        } else if (marked instanceof List<?> items) {
            List<@Nullable Object> values = new ArrayList<>(items.size());
            for (Object item : items) {
                values.add(parse(item));
            }
            return values;
        } else if (marked instanceof Map<?, ?> members) {
            Map<Object, @Nullable Object> values = new LinkedHashMap<>();
            for (Map.Entry<?, ?> member : members.entrySet()) {
                values.put(member.getKey(), parse(member.getValue()));
            }
            return values;
        }
        return marked;
    }
}
