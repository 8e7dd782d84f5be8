package io.github.camelvertica.testkit.databricks;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How Databricks reads strings, names and markers, by its SQL reference. It shares no code with the product's scanner. */
final class DatabricksSql {

    private static final Pattern PIECE = Pattern.compile(
            "\\?|\\b[rR]('[^']*+'|\"[^\"]*+\")|'(?:[^'\\\\]++|\\\\.|'')*+'|\"(?:[^\"\\\\]++|\\\\.|\"\")*+\"|`(?:[^`]++|``)*+`"
                    + "|--[^\\n]*+|/\\*.*?\\*/",
            Pattern.DOTALL);
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{[^\\s}]*+}");

    private DatabricksSql() {}

    /** Parameters become literals, because Spark does not bind them once Delta's extension is on. */
    static String bind(String sql, JsonNode parameters) {
        if (parameters.isEmpty()) {
            return sql;
        }
        Map<Integer, String> literals = new HashMap<>();
        parameters.forEach(parameter -> literals.put(parameter.path("ordinal").asInt(), literalOf(parameter)));
        AtomicInteger ordinal = new AtomicInteger();
        return replace(
                PIECE,
                sql,
                piece -> piece.equals("?") ? literals.getOrDefault(ordinal.incrementAndGet(), piece) : piece);
    }

    private static String literalOf(JsonNode parameter) {
        String type = parameter.path("type").asText();
        if (!parameter.hasNonNull("value")) {
            return "CAST(NULL AS " + type + ")";
        }
        String text = "'" + parameter.path("value").asText().replaceAll("['\\\\{]", "\\\\$0") + "'";
        return type.equals("STRING") ? text : "CAST(" + text + " AS " + type + ")";
    }

    /** The statement with standard strings and quoted names, and with every <code>${name}</code> replaced by nothing. */
    static String withStandardQuotes(String sql) {
        return replace(PIECE, VARIABLE.matcher(sql).replaceAll(""), piece -> switch (piece.charAt(0)) {
            case '`' -> quote("\"", piece.substring(1, piece.length() - 1).replace("``", "`"));
            case '\'', '"' -> quote("'", unescape(piece));
            case 'r', 'R' -> quote("'", piece.substring(2, piece.length() - 1));
            default -> piece;
        });
    }

    private static String unescape(String string) {
        Pattern escapes = Pattern.compile(
                "\\\\u\\p{XDigit}{4}|\\\\.|" + string.substring(0, 1).repeat(2), Pattern.DOTALL);
        return replace(escapes, string.substring(1, string.length() - 1), escape -> switch (escape) {
            case "\\0" -> "\0";
            case "\\b" -> "\b";
            case "\\n" -> "\n";
            case "\\r" -> "\r";
            case "\\t" -> "\t";
            case "\\Z" -> "\u001a";
            case "\\%", "\\_" -> escape;
            default ->
                escape.startsWith("\\u") && escape.length() > 2
                        ? Character.toString(Integer.parseInt(escape.substring(2), 16))
                        : escape.substring(1);
        });
    }

    private static String quote(String mark, String text) {
        return mark + text.replace(mark, mark + mark) + mark;
    }

    private static String replace(Pattern pattern, String text, UnaryOperator<String> replacement) {
        return pattern.matcher(text).replaceAll(found -> Matcher.quoteReplacement(replacement.apply(found.group())));
    }
}
