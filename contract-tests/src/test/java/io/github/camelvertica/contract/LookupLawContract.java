package io.github.camelvertica.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelvertica.testkit.Engine;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The law: batched, cached or preloaded, every document gets what its own query would give. The oracle is one plain
 * JDBC query for each document, with literals, on a table that is random but seeded.
 */
abstract class LookupLawContract extends Contract {
    private static final int ROWS = 60;
    private static final int DOCUMENTS = 30;

    /** A column, and how to spell its nth value: as a literal, and as a document might. */
    private record Column(String name, String type, IntFunction<String> literal, IntFunction<List<Object>> spellings) {}

    /** A value that the table has, one that it lacks, or null. */
    private record Pick(String literal, Object given) {}

    private record Condition(String options, String select, String where, String rest) {}

    private List<Column> columns() {
        List<Column> columns = new ArrayList<>(List.of(
                new Column("i", "INT", n -> "" + n, n -> List.of(n, (long) n, " " + n, n + ".0", (double) n)),
                new Column(
                        "big",
                        "BIGINT",
                        n -> "900719925474099" + n,
                        n -> List.of("900719925474099" + n, 9007199254740990L + n)),
                // The odd ones have more decimals than the column: stored rounded, and never matched.
                new Column(
                        "dec",
                        "NUMERIC(8,2)",
                        LookupLawContract::decimal,
                        n -> List.of(new BigDecimal(decimal(n)), decimal(n) + "00", Double.valueOf(decimal(n)))),
                new Column("padded", "CHAR(4)", n -> "'" + word(n) + "'", n -> List.of(word(n))),
                new Column("txt", "VARCHAR(8)", n -> "'" + word(n) + "'", n -> List.of(word(n))),
                new Column(
                        "day",
                        "DATE",
                        n -> "DATE '2024-03-1" + n + "'",
                        n -> List.of("2024-03-1" + n, LocalDate.of(2024, 3, 10 + n))),
                new Column(
                        "ts",
                        "TIMESTAMP",
                        n -> "TIMESTAMP '2024-03-10 0" + n + ":30:00.000001'",
                        n -> List.of(
                                "2024-03-10 0" + n + ":30:00.000001", LocalDateTime.of(2024, 3, 10, n, 30, 0, 1_000))),
                new Column(
                        "uid",
                        "UUID",
                        n -> "CAST('" + new UUID(0xabcdef, n) + "' AS UUID)",
                        n -> List.of(
                                new UUID(0xabcdef, n),
                                new UUID(0xabcdef, n).toString().toUpperCase(Locale.ROOT)))));
        columns.removeIf(column -> !hasType(column.type()));
        caseBlindText()
                .ifPresent(type ->
                        columns.add(new Column("blind", type, n -> "'" + word(n) + "'", n -> List.of(word(n)))));
        return columns;
    }

    /** Vertica has no collation for one column. */
    private Optional<String> caseBlindText() {
        return switch (db.engine()) {
            case POSTGRESQL -> Optional.of("public.citext");
            case DUCKDB -> Optional.of("VARCHAR COLLATE NOCASE");
            default -> Optional.empty();
        };
    }

    @Override
    String accountUrl() {
        // The operators of citext are found through the search path.
        return db.accountUrl() + (db.engine() == Engine.POSTGRESQL ? ",public" : "");
    }

    private static String decimal(int n) {
        return n / 2 + (n % 2 == 0 ? ".5" : ".501");
    }

    private static String word(int n) {
        return List.of("a", "A", "a ", "ab", "AB", "b\"{,", "NULL", "é", "", "zz")
                .get(n);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void everyWayGivesWhatTheSingleQueryGives(long seed) throws SQLException {
        Random random = new Random(seed);
        List<Column> columns = columns();
        createTable(columns, random);
        int found = 0;
        for (Condition condition : conditions(columns, random)) {
            List<Map<String, Object>> documents = new ArrayList<>();
            List<Object> expected = new ArrayList<>();
            for (int i = 0; i < DOCUMENTS; i++) {
                Map<String, Pick> picks = new LinkedHashMap<>();
                columns.forEach(column -> picks.put(column.name(), pick(column, 10, random)));
                Map<String, Object> document = new LinkedHashMap<>();
                picks.forEach((name, pick) -> document.put(name, pick.given()));
                documents.add(document);
                expected.add(oracle(condition, picks));
            }
            found += (int) expected.stream()
                    .filter(rows -> !((List<?>) rows).isEmpty())
                    .count();
            String lookup = "vertica-lookup:t?into=found&onMiss=passThrough&outputValue=" + condition.select() + "&"
                    + condition.options();
            List<String> ways =
                    new ArrayList<>(List.of("cache=never", "cache=never&batchSize=7", "missTtl=1m", "missTtl=1m"));
            if (!lookup.contains("where=") && !lookup.contains("$") && !lookup.contains(" OVER ")) {
                ways.add("preload=true");
            }
            for (String way : ways) {
                List<?> results = (List<?>) request(lookup + "&" + way, documents);
                assertThat(comparable(results.stream()
                                .map(result -> valuesIn(result, condition))
                                .toList()))
                        .as("%s&%s", lookup, way)
                        .isEqualTo(comparable(expected));
            }
        }
        assertThat(found).as("documents that matched something").isGreaterThan(100);
    }

    /** The oracle is the test's own copy of the table. Each round writes through a step, and then asks in every way. */
    @Test
    void everyWayInSeesOurWritesInBetween() throws Exception {
        Random random = new Random(4);
        db.execute("CREATE TABLE prices (id INT, price INT)");
        String lookup = "vertica-lookup:prices?keys=id&outputValue=price&into=price&onMiss=passThrough&missTtl=1m";
        routes(route -> {
            route.from("direct:prefetch")
                    .to(lookup + "&prefetch=true")
                    .split(route.body())
                    .to(lookup)
                    .to("direct:out");
            route.from("seda:pipelined").to(lookup + "&pipelined=true").to("direct:out");
        });
        Map<Integer, Integer> table = new HashMap<>();
        for (int round = 0; round < 5; round++) {
            int id = random.nextInt(4);
            int price = random.nextInt(100);
            request(
                    "sql-execute:set?sql=DELETE FROM prices WHERE id = $id; INSERT INTO prices VALUES ($id, $price)",
                    Map.of("id", id, "price", price));
            table.put(id, price);
            List<Map<String, Integer>> documents =
                    random.ints(8, 0, 5).mapToObj(key -> Map.of("id", key)).toList();
            Object expected = json(documents.stream()
                    .map(document -> "{id: " + document.get("id") + ", price: " + table.get(document.get("id")) + "}")
                    .collect(joining(",", "[", "]")));
            List<Supplier<Object>> ways = new ArrayList<>(List.of(
                    () -> request(lookup, documents),
                    () -> request(lookup + "&preload=true", documents),
                    () -> atOnce(documents.size(), i -> request(lookup, documents.get(i))),
                    () -> takeOut(documents.size(), () -> request("direct:prefetch", documents)),
                    () -> takeOut(
                            documents.size(),
                            () -> documents.forEach(document -> template.sendBody("seda:pipelined", document)))));
            // Whichever comes first finds the cache that the write has outdated.
            Collections.rotate(ways, round);
            ways.forEach(way -> assertThat(comparable(way.get())).isEqualTo(comparable(expected)));
        }
    }

    private List<Object> takeOut(int count, Runnable send) {
        out.clear();
        send.run();
        await().pollInterval(Duration.ofMillis(5)).atMost(Duration.ofMinutes(1)).until(() -> out.size() == count);
        return bodies(out);
    }

    private static List<?> valuesIn(Object result, Condition condition) {
        Object found = ((Map<?, ?>) result).get("found");
        return condition.options().contains("matches=first")
                ? Stream.ofNullable(found).toList()
                : (List<?>) found;
    }

    private List<Condition> conditions(List<Column> columns, Random random) {
        List<Condition> conditions = new ArrayList<>();
        for (Column column : columns) {
            String other = columns.get(
                            (columns.indexOf(column) + 1 + random.nextInt(columns.size() - 1)) % columns.size())
                    .name();
            List<String> keys = random.nextInt(3) == 0 ? List.of(column.name(), other) : List.of(column.name());
            String equal = keys.stream().map(key -> key + " = $" + key).collect(joining(" AND "));
            conditions.add(shaped("keys=" + String.join(",", keys), equal, random));
        }
        for (String where : List.of(
                "i > $dec AND dec <= $i",
                "$day BETWEEN day AND DATE '2024-03-15' AND NOT ts = $ts",
                "txt || 'x' = $txt || 'x' OR " + (hasType("UUID") ? "uid = $uid" : "big = $big"),
                "i * 2 = $i + 2 AND ($big IS NULL OR big <> $big)",
                "LOWER(txt) = LOWER($txt) AND i IN ($i, 1)")) {
            conditions.add(shaped("where=" + where, where, random));
        }
        conditions.add(
                shaped("keys=padded&where=day < $day OR i = 3", "padded = $padded AND (day < $day OR i = 3)", random));
        conditions.add(new Condition(
                "keys=txt&matches=first&orderBy=ABS(id - $i * 6), id",
                "id",
                "txt = $txt",
                "ORDER BY ABS(id - $i * 6), id LIMIT 1"));
        conditions.add(new Condition("keys=i&matches=all&orderBy=id", "COUNT(*) OVER ()", "i = $i", "ORDER BY id"));
        conditions.add(new Condition("keys=day&matches=all", "COUNT(*) + $i", "day = $day", ""));
        return conditions;
    }

    private static Condition shaped(String options, String where, Random random) {
        return switch (random.nextInt(3)) {
            case 0 -> new Condition(options + "&matches=all&orderBy=id DESC", "id", where, "ORDER BY id DESC");
            case 1 ->
                new Condition(
                        options + "&matches=first&orderBy=id % 7, id", "id", where, "ORDER BY id % 7, id LIMIT 1");
            default -> new Condition(options + "&matches=all", "COALESCE(SUM(id), -1)", where, "");
        };
    }

    private List<Object> oracle(Condition condition, Map<String, Pick> picks) throws SQLException {
        Matcher keys = Pattern.compile("keys=([\\w,]+)").matcher(condition.options());
        if (keys.find()
                && Stream.of(keys.group(1).split(",", -1))
                        .anyMatch(key -> picks.get(key).given() == null)) {
            return List.of();
        }
        String query = "SELECT " + condition.select() + " FROM t WHERE " + condition.where() + " " + condition.rest();
        return db.column(Pattern.compile("\\$(\\w+)")
                .matcher(query)
                .replaceAll(name ->
                        Matcher.quoteReplacement(picks.get(name.group(1)).literal())));
    }

    private void createTable(List<Column> columns, Random random) throws SQLException {
        if (db.engine() == Engine.POSTGRESQL) {
            db.execute(
                    "CREATE EXTENSION IF NOT EXISTS citext SCHEMA public",
                    "SET search_path = " + db.schema() + ", public");
        }
        db.execute(
                "CREATE TABLE t (id INT, "
                        + columns.stream()
                                .map(column -> column.name() + " " + column.type())
                                .collect(joining(", ")) + ")",
                "INSERT INTO t VALUES "
                        + IntStream.range(0, ROWS)
                                .mapToObj(id -> columns.stream()
                                        .map(column -> pick(column, 9, random).literal())
                                        .collect(joining(", ", "(" + id + ", ", ")")))
                                .collect(joining(", ")));
    }

    private static Pick pick(Column column, int values, Random random) {
        int n = random.nextInt(values + 1);
        if (n == values) {
            return new Pick("CAST(NULL AS " + column.type().replace(" COLLATE NOCASE", "") + ")", null);
        }
        List<Object> spellings = column.spellings().apply(n);
        return new Pick(column.literal().apply(n), spellings.get(random.nextInt(spellings.size())));
    }

    /** Each database has its own place for NULL in an order, and some have another in a window than in a query. */
    @Test
    void theFirstMatchIsTheSameAloneInABatchAndPreloaded() throws SQLException {
        db.execute(
                "CREATE TABLE t (k INT, id INT, n INT, updated TIMESTAMP, note VARCHAR(4), ratio FLOAT)",
                "INSERT INTO t VALUES (1, 1, NULL, NULL, NULL, NULL), (1, 2, 5, '2024-01-01 00:00:00', 'a', 0.5),"
                        + " (1, 3, 6, '2024-01-02 00:00:00', 'b', 1.5)");
        Object two = json("[{k: 1}, {k: 2}]");

        for (String order : List.of(
                "updated DESC", "updated", "n * 2 DESC", "n ASC", "note DESC", "ratio", "k, n /* newest */ desc")) {
            Object first = db.value("SELECT id FROM t WHERE k = 1 ORDER BY " + order + " LIMIT 1");
            String uri = "vertica-lookup:t?keys=k&outputValue=id&onMiss=drop&matches=first&orderBy=" + order;

            assertJson(request(uri + "&cache=never", json("{k: 1}")), first.toString());
            assertJson(request(uri + "&cache=never", two), "[" + first + "]");
            assertJson(request(uri + "&preload=true", two), "[" + first + "]");
        }
    }
}
