package io.github.camelvertica.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.internal.value.Row;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random values of every type are read back as they were loaded. The seed is fixed; {@code -Dseed=N} picks another. */
abstract class LoadRoundTripContract extends LoadingContract {
    private static final long SEED = Long.getLong("seed", 20_240_310);
    private static final int ROWS = 300;
    private static final int TEXT_BYTES = 24;
    private static final List<String> PIECES = List.of(
            "", " ", "|", ",", "\t", "\n", "\r", "\r\n", "\\", "\\N", "\\.", "\\n", "\"", "'", "NULL", "null", "?", "{",
            "\u0001", "\u0002", "\u0003", "\u0004", "\u001b", "\u007f", "\u00a0", "\ufeff", "a", "é", "東", "😀");

    private final Random random = new Random(SEED);

    private record Type(String column, String sql, Supplier<Object> values) {}

    private List<Type> types() {

        return Stream.of(
                        new Type("b", "BOOLEAN", random::nextBoolean),
                        new Type(
                                "i",
                                "BIGINT",
                                () -> oneOf(
                                        random.nextLong() >> random.nextInt(64),
                                        Long.MAX_VALUE,
                                        Long.MIN_VALUE + 1,
                                        0L)),
                        new Type(
                                "n",
                                "NUMERIC(38,10)",
                                () -> new BigDecimal(new BigInteger(random.nextInt(126), random), 10)
                                        .multiply(BigDecimal.valueOf(random.nextBoolean() ? 1 : -1))),
                        new Type(
                                "f",
                                "DOUBLE PRECISION",
                                () -> oneOf(
                                        Double.longBitsToDouble(random.nextLong()),
                                        0.1,
                                        Double.MIN_VALUE,
                                        Double.NaN,
                                        Double.NEGATIVE_INFINITY)),
                        new Type("s", "VARCHAR(" + TEXT_BYTES + ")", this::text),
                        new Type("x", "BYTEA", this::bytes),
                        new Type("u", "UUID", () -> new UUID(random.nextLong(), random.nextLong())),
                        new Type("d", "DATE", () -> timestamp().toLocalDate()),
                        new Type("tm", "TIME", () -> LocalTime.ofNanoOfDay(random.nextLong(86_400_000_000L) * 1_000)),
                        new Type("ts", "TIMESTAMP", () -> oneOf(timestamp(), LocalDateTime.parse("2024-03-10T02:30"))),
                        new Type(
                                "tz",
                                "TIMESTAMPTZ",
                                () -> oneOf(
                                        timestamp().atOffset(ZoneOffset.UTC),
                                        OffsetDateTime.parse("2024-11-03T05:30Z"))),
                        new Type(
                                "iv", "INTERVAL", () -> Duration.ofNanos(random.nextLong(-1L << 45, 1L << 45) * 1_000)))
                .filter(type -> hasType(type.sql()))
                .toList();
    }

    /** Half the time the first, else one of the edge cases. */
    private Object oneOf(Object usual, Object... edges) {
        return random.nextBoolean() ? usual : edges[random.nextInt(edges.length)];
    }

    /** One piece, or as many as come up to the column's length. */
    private String text() {
        String text = piece();
        if (random.nextBoolean()) {
            for (String next = piece(); (text + next).getBytes(UTF_8).length <= TEXT_BYTES; next = piece()) {
                text += next;
            }
        }
        return text;
    }

    private String piece() {
        return PIECES.get(random.nextInt(PIECES.size()));
    }

    private byte[] bytes() {
        byte[] bytes = new byte[random.nextInt(20)];
        random.nextBytes(bytes);
        return bytes;
    }

    private LocalDateTime timestamp() {
        return LocalDateTime.of(1600, 1, 1, 0, 0)
                .plusDays(random.nextInt(300_000))
                .plusNanos(random.nextLong(86_400_000_000L) * 1_000);
    }

    @ParameterizedTest
    @CsvSource({"append, true", "merge&primaryKey=id, true", "replace, false"})
    void everyTypeComesBack(String strategy, boolean tableExists) throws SQLException {
        if (tableExists) {
            createTable("t");
        }
        List<Map<String, Object>> documents = documents();

        request("vertica-load:t?strategy=" + strategy, documents);

        assertTableHas(documents);
    }

    @ParameterizedTest
    @CsvSource({"csv, csv", "jsonl, json"})
    void everyTypeComesBackFromAnExport(String outputFormat, String inputFormat) throws SQLException {
        createTable("source");
        createTable("t");
        List<Map<String, Object>> documents = documents();
        request("vertica-load:source?strategy=append", documents);

        byte[] file = send(
                        "vertica-select:source?outputFields="
                                + fields(db.engine().isVertica()) + "&outputFormat=" + outputFormat,
                        null)
                .getMessage()
                .getBody(byte[].class);
        request("vertica-load:t?strategy=append&inputFormat=" + inputFormat, file);

        assertTableHas(documents);
    }

    private void createTable(String name) throws SQLException {
        db.execute(types().stream()
                .map(type -> type.column() + " " + type.sql())
                .collect(joining(", ", "CREATE TABLE " + name + " (id INT, ", ")")));
    }

    private List<Map<String, Object>> documents() {
        List<Type> types = types();
        List<Map<String, Object>> documents = new ArrayList<>();
        for (int id = 0; id < ROWS; id++) {
            Map<String, Object> document = new LinkedHashMap<>(Map.of("id", id));
            types.forEach(type -> document.put(
                    type.column(), random.nextInt(8) == 0 ? null : type.values().get()));
            documents.add(document);
        }
        return documents;
    }

    /** Vertica's driver cannot read a time that is finer than a millisecond. */
    private String fields(boolean timeAsText) {
        return types().stream()
                .map(Type::column)
                .collect(joining(",", "id,", ""))
                .replace("tm", timeAsText ? "CAST(tm AS VARCHAR(20)) AS tm" : "tm");
    }

    private void assertTableHas(List<Map<String, Object>> documents) {
        List<?> rows = (List<?>) request("vertica-select:t?orderBy=id&outputFields=" + fields(true), null);
        rows.forEach(row -> ((Row) row).computeIfPresent("tm", (name, text) -> LocalTime.parse((String) text)));
        assertThat(rows).hasSize(ROWS);
        for (int id = 0; id < ROWS; id++) {
            assertThat(byValue((Map<?, ?>) rows.get(id))).as("seed " + SEED).isEqualTo(byValue(documents.get(id)));
        }
    }

    private static Map<Object, Object> byValue(Map<?, ?> row) {
        Map<Object, Object> copy = new LinkedHashMap<>();
        row.forEach((name, value) -> copy.put(
                name,
                value instanceof byte[] bytes
                        ? HexFormat.of().formatHex(bytes)
                        : value instanceof Double ? value : comparable(value)));
        return copy;
    }

    @Test
    void aRowOfOneColumnMayBeAnyText() throws SQLException {
        db.execute("CREATE TABLE t (s VARCHAR(" + TEXT_BYTES + "))");
        List<String> texts = new ArrayList<>(PIECES);
        texts.add(null);
        texts.add("😀".repeat(TEXT_BYTES / 4));

        request(
                "vertica-load:t?strategy=append",
                texts.stream().map(text -> Collections.singletonMap("s", text)).toList());

        assertThat(db.column("SELECT s FROM t")).containsExactlyInAnyOrderElementsOf(texts);
    }

    @Test
    void csvOfOneColumnMayHaveAnyText() throws SQLException {
        db.execute(
                "CREATE TABLE source (s VARCHAR(" + TEXT_BYTES + "))",
                "CREATE TABLE t (s VARCHAR(" + TEXT_BYTES + "))");
        List<String> texts = new ArrayList<>(List.of("a;b", "#a", " a "));
        texts.addAll(PIECES);
        request(
                "vertica-load:source?strategy=append",
                texts.stream().map(text -> Map.of("s", text)).toList());

        request(
                "vertica-load:t?strategy=append&inputFormat=csv",
                request("vertica-select:source?outputFormat=csv", null));

        assertThat(db.column("SELECT s FROM t")).containsExactlyInAnyOrderElementsOf(texts);
    }
}
