package io.github.camelvertica.internal.output;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Conversions;
import io.github.camelvertica.internal.value.Json;
import io.github.camelvertica.internal.value.RawJson;
import io.github.camelvertica.internal.value.Row;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes JSON Lines. What came from a JSON column is written as JSON, and not as a string that holds it. */
final class JsonRowWriter implements RowWriter {
    private final JsonGenerator json;
    private Columns columns = Columns.NONE;
    private SerializableString[] names = {};
    private boolean[] mayHoldJson = {};

    JsonRowWriter(OutputStream out) throws IOException {
        json = Json.factory().createGenerator(out);
        json.setRootValueSeparator(null);
    }

    /** One field of a row as JSON text. */
    static String textOf(Row row, int position) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = Json.factory().createGenerator(text)) {
            write(marked(row, position), json);
        }
        return text.toString();
    }

    @Override
    public void write(Row row) throws IOException {
        if (row.size() != row.columns().size()) {
            // Fields were added to it, such as resultQuery.
            write((Object) row, json);
        } else {
            prepare(row.columns());
            json.writeStartObject();
            for (int i = 0; i < names.length; i++) {
                json.writeFieldName(names[i]);
                write(mayHoldJson[i] ? marked(row, i) : row.valueAt(i), json);
            }
            json.writeEndObject();
        }
        json.writeRaw('\n');
    }

    private void prepare(Columns next) {
        if (!next.equals(columns)) {
            names = next.names().stream().map(SerializedString::new).toArray(SerializableString[]::new);
            mayHoldJson = new boolean[names.length];
            for (int i = 0; i < names.length; i++) {
                mayHoldJson[i] = RawJson.mattersTo(next.types().get(i));
            }
        }
        columns = next;
    }

    private static @Nullable Object marked(Row row, int position) {
        return RawJson.inField(row, row.columns().names().get(position), row.valueAt(position));
    }

    private static void write(@Nullable Object value, JsonGenerator json) throws IOException {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof String text) {
            json.writeString(text);
        } else if (value instanceof Integer || value instanceof Long) {
            json.writeNumber(((Number) value).longValue());
        } else if (value instanceof Double number) {
            // Jackson quotes NaN and the infinities, which JSON has no number for.
            json.writeNumber(number);
        } else if (value instanceof Number) {
            json.writeNumber(PlainText.of(value));
        } else if (value instanceof Boolean bool) {
            json.writeBoolean(bool);
        } else if (value instanceof LocalDate || value instanceof LocalDateTime || value instanceof OffsetDateTime) {
            json.writeString(PlainText.of(value));
        } else if (value instanceof RawJson raw) {
            // In JSON a line break can only stand between tokens.
            json.writeRawValue(raw.text().replace('\n', ' ').replace('\r', ' '));
        } else {
            writeOther(value, json);
        }
    }

    /** A cell of CSV is text here, even if it spells JSON. */
    private static boolean mayHoldJson(Columns columns, String name) {
        int position = columns.indexOf(name);
        return position >= 0 && RawJson.mattersTo(columns.types().get(position));
    }

    private static void writeOther(Object value, JsonGenerator json) throws IOException {
        Json.MemberWriter members = (name, member) -> write(
                value instanceof Row row && mayHoldJson(row.columns(), name)
                        ? RawJson.inField(row, name, member)
                        : member,
                json);
        if (Json.writeNested(Objects.requireNonNullElse(Conversions.asList(value), value), json, members)) {
            return;
        }
        Object plain = Json.plain(value);
        if (value.equals(plain)) {
            json.writeString(PlainText.of(value));
        } else {
            write(plain, json);
        }
    }

    @Override
    public void close() throws IOException {
        json.close();
    }
}
