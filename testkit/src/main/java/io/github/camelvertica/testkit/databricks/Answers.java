package io.github.camelvertica.testkit.databricks;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.sql.SQLException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The JSON with which the Statement Execution API answers. */
final class Answers {

    private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+),(\\d+)\\)");
    private static final Map<String, String> TYPE_NAMES =
            Map.of("BIGINT", "LONG", "SMALLINT", "SHORT", "TINYINT", "BYTE", "VOID", "NULL", "VARCHAR", "STRING");

    private Answers() {}

    static ObjectNode empty() {
        return JsonNodeFactory.instance.objectNode();
    }

    static ObjectNode inState(String state) {
        ObjectNode answer = empty();
        answer.putObject("status").put("state", state);
        return answer;
    }

    static ObjectNode error(String code, String message) {
        return empty().put("error_code", code).put("message", message);
    }

    static ObjectNode failed(SQLException error) {
        ObjectNode answer = inState("FAILED");
        answer.withObject("/status")
                .put("sql_state", error.getSQLState())
                .set("error", error("BAD_REQUEST", String.valueOf(error.getMessage())));
        return answer;
    }

    /** With all the rows in one chunk. */
    static ObjectNode succeeded(Warehouse.Result result) {
        ObjectNode answer = inState("SUCCEEDED");
        ObjectNode manifest =
                answer.putObject("manifest").put("total_chunk_count", 1).put("result_compression", "NONE");
        ArrayNode columns = manifest.putObject("schema")
                .put("column_count", result.columns().size())
                .putArray("columns");
        result.columns().forEach(column -> columns.add(describe(column).put("position", columns.size())));
        ObjectNode chunk = answer.putObject("result").put("chunk_index", 0).put("row_offset", 0);
        if (result instanceof Warehouse.ArrowRows arrow) {
            manifest.put("format", "ARROW_STREAM").put("total_row_count", arrow.count());
            chunk.put("row_count", arrow.count()).put("attachment", arrow.stream());
        } else if (result instanceof Warehouse.TextRows text) {
            manifest.put("format", "JSON_ARRAY")
                    .put("total_row_count", text.rows().size());
            chunk.put("row_count", text.rows().size()).putPOJO("data_array", text.rows());
        }
        return answer;
    }

    private static ObjectNode describe(Warehouse.Column column) {
        String name = column.type().replaceFirst("(?s)\\W.*", "");
        ObjectNode described = empty().put("name", column.name())
                .put("type_text", column.type())
                .put("type_name", TYPE_NAMES.getOrDefault(name, name));
        Matcher decimal = DECIMAL.matcher(column.type());
        return decimal.matches()
                ? described
                        .put("type_precision", Integer.parseInt(decimal.group(1)))
                        .put("type_scale", Integer.parseInt(decimal.group(2)))
                : described;
    }
}
