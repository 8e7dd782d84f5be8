package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.document.MultipleMatchesException;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What only PostgreSQL has. */
@OnDatabase(Engine.POSTGRESQL)
class PostgresFeaturesTest extends Contract {
    private static final String SQL = "sql-execute:step?sql=";

    @Test
    void proceduresAreDefinedAndCalled() throws SQLException {
        context.getRegistry().bind("script", """
                CREATE TABLE log (n INT);
                CREATE PROCEDURE add(n INT, INOUT twice INT) LANGUAGE plpgsql AS $body$
                BEGIN INSERT INTO log VALUES (n); twice := 2 * n; END;
                $body$;
                CREATE FUNCTION sign_of(n INT) RETURNS TEXT BEGIN ATOMIC
                    SELECT 1; SELECT CASE WHEN n < 0 THEN E'\\';' ELSE 'plus' END;
                END;
                """);
        request(SQL + "#script", null);

        assertJson(
                request(SQL + "CALL add($n, NULL)", json("[{n: '3'}, {n: 4}]")),
                "[{n: '3', twice: 6}, {n: 4, twice: 8}]");
        assertJson(request(SQL + "SELECT sign_of($n) AS s&mergeMode=none", Map.of("n", -1L)), "[{s: \"';\"}]");
        assertThat(db.column("SELECT n FROM log")).containsExactly(3L, 4L);
    }

    @Test
    void returningGivesRowsAndAResultThatFailsUndoesItsWrite() throws SQLException {
        db.execute("CREATE TABLE log (id SERIAL, note TEXT)");

        assertJson(
                request(SQL + "INSERT INTO log (note) VALUES ($note) RETURNING id", json("[{note: 'a'}, {note: 'b'}]")),
                "[{note: 'a', id: 1}, {note: 'b', id: 2}]");
        assertThat(failure(SQL + "DELETE FROM log RETURNING id&outputType=SelectOne", null))
                .isInstanceOf(MultipleMatchesException.class);
        assertJson(request("vertica-lookup:log?keys=id&outputValue=note", json("[{id: 2}, {id: 1}]")), "['b', 'a']");
    }

    @Test
    void aStatementThatCannotRunInATransactionNamesTheOption() throws SQLException {
        db.execute("CREATE TABLE log (n INT)");

        assertThat(failure(SQL + "DELETE FROM log; VACUUM log", null))
                .hasMessageContainingAll("statement 2", "autoCommit=true");
        request(SQL + "DELETE FROM log; VACUUM log&autoCommit=true", null);
        request(SQL + "VACUUM log&retries=1", null);
    }

    @Test
    void aSerializationFailureIsRetried() throws SQLException {
        db.execute("CREATE SEQUENCE tries", "CREATE TABLE log (n INT)", """
                CREATE FUNCTION flaky() RETURNS INT LANGUAGE plpgsql AS $$ BEGIN
                IF nextval('tries') < 3 THEN RAISE EXCEPTION USING ERRCODE = '40001'; END IF; RETURN 2; END $$""");

        request(SQL + "INSERT INTO log VALUES (1); INSERT INTO log VALUES (flaky())&retries=2&retryInterval=1ms", null);

        assertThat(db.column("SELECT n FROM log")).containsExactly(1L, 2L);
    }

    @Test
    void itsOwnTypesGoInAndComeOutAsPlainValues() throws Exception {
        db.execute(
                "CREATE TYPE \"Mood\" AS ENUM ('sad', 'glad')",
                "CREATE TABLE t (mood \"Mood\", doc JSONB, tags TEXT[], grid INT[], times TIMESTAMP[], host INET, small SMALLINT,"
                        + " single REAL, bytes BYTEA, span INTERVAL, until DATE, ancient DATE, zoned TIMETZ)");
        Map<String, Object> row = new LinkedHashMap<>();
        row.put("mood", "glad");
        row.put("doc", "{\"a\": 1.10}");
        row.put("tags", Arrays.asList("a,\"b\\", "NULL", null, ""));
        row.put("grid", List.of(List.of(1, 2), List.of(3, 4)));
        row.put("times", List.of(LocalDateTime.parse("2024-03-10T02:30")));
        row.put("host", "127.0.0.1");
        row.put("small", 7);
        row.put("single", 0.1);
        row.put("bytes", new byte[] {0, '\\', -1});
        row.put("span", "P1Y2M-3DT4H");
        row.put("until", LocalDate.MAX);
        row.put("ancient", LocalDate.of(-43, 3, 15));
        row.put("zoned", OffsetTime.parse("01:02:03+05:30"));

        request(SQL + "INSERT INTO t VALUES ($" + String.join(", $", row.keySet()) + ")", row);

        assertThat(new HashMap<>((Map<?, ?>) request("vertica-select:t?outputType=SelectOne", null)))
                .usingRecursiveComparison()
                .isEqualTo(row);
        routes(route -> route.from("direct:binary")
                .to("vertica-select:t?outputType=StreamList")
                .split(route.body())
                .to("direct:out"));
        request("direct:binary", null);
        assertThat(new HashMap<>((Map<?, ?>) bodies(out).get(0)))
                .as("a stream, which is sent in binary")
                .usingRecursiveComparison()
                .isEqualTo(row);
        assertJson(
                request(
                        "vertica-select:t?outputFields=small&where=doc ? $key AND small = ANY($sizes)&mergeMode=none",
                        json("{key: 'a', sizes: ['7']}")),
                "[{small: 7}]");
        assertJson(
                request(
                        "vertica-lookup:t?keys=mood&outputValue=small&onMiss=drop&rejectUri=direct:dead",
                        json("[{mood: 'sad'}, {mood: 'glad'}, {mood: 'odd'}]")),
                "[7]");
        assertJson(bodies(dead), "[{mood: 'odd'}]");
    }

    @Test
    void aPlaceholderWithNoTypeOfItsOwnLeavesTheOthersTyped() throws SQLException {
        createPeople();

        assertJson(
                request(
                        "vertica-select:people?outputFields=CONCAT($title, name) AS s&where=id = $id&mergeMode=none",
                        json("{title: 'Dr ', id: '1'}")),
                "[{s: 'Dr Ann'}]");
    }

    @Test
    void aValueWithASyntaxOfItsOwnFailsAloneAndIsNotQuoted() throws SQLException {
        createPeople();

        Object found = request(
                "vertica-lookup:people?where=to_tsvector(name) @@ to_tsquery($q)&outputValue=id&rejectUri=direct:dead",
                json("[{q: 'Bo'}, {q: 'my secret'}, {q: 'Cy'}]"));

        assertJson(found, "[2, 3]");
        assertThat(caught(dead.get(0))).hasMessageNotContaining("secret");
        assertThat(failure(
                        "vertica-select:people?outputFields=CAST(CAST($t AS TEXT) AS regclass)", Map.of("t", "secret")))
                .hasMessageNotContaining("secret");
    }

    @Test
    void aQueryThatWritesIsUndoneWhenItsDocumentIsRejected() throws SQLException {
        db.execute(
                "CREATE TABLE log (n INT)",
                "CREATE FUNCTION add(n INT) RETURNS SETOF INT AS 'INSERT INTO log VALUES (n); SELECT 1 WHERE false' LANGUAGE sql");

        request(SQL + "SELECT * FROM add($n)&onEmpty=fail&rejectUri=direct:dead", Map.of("n", 1));

        assertThat(dead).hasSize(1);
        assertThat(db.column("SELECT n FROM log")).isEmpty();
    }

    @Test
    void aTimeoutCoversReadingTheTypesOfALockedTable() throws SQLException {
        createPeople();
        db.execute("BEGIN", "LOCK TABLE people");

        Exception failure = failure("vertica-select:people?where=id = $id&queryTimeout=200ms", Map.of("id", 1));

        db.execute("ROLLBACK");
        assertThat(failure).hasMessageContainingAll("queryTimeout", "57014");
    }

    @Test
    void aTimeoutCancelsALargeResultBetweenItsPieces() throws SQLException {
        db.execute(
                "CREATE VIEW slow AS SELECT n, pg_sleep(CASE WHEN n = 3000 THEN 120 ELSE 0 END)::TEXT FROM generate_series(1, 4000) n");

        assertThat(failure("vertica-select:slow?queryTimeout=1s", null))
                .hasMessageContainingAll("queryTimeout", "57014");
    }

    /** The placeholder makes it a cursor. Under COPY the rows wait in the socket, and not in the heap. */
    @ParameterizedTest
    @CsvSource({"10, 500, 5000", "200000, 1, 16"})
    void aStreamFetchesFewRowsAheadIfTheyAreWide(int width, int least, int most) throws Exception {
        db.execute(
                "CREATE SEQUENCE made",
                "CREATE VIEW wide AS SELECT nextval('made') AS n, repeat('x', " + width
                        + ") AS text FROM generate_series(1, 100000)");
        routes(route -> route.from("direct:in")
                .setVariable("none", route.constant(0))
                .to("vertica-select:wide?outputType=StreamList&where=n > :#none")
                .process(exchange -> {
                    Iterator<?> rows = exchange.getMessage().getBody(Iterator.class);
                    for (int row = 0; row < 273; row++) {
                        rows.next();
                    }
                    exchange.getMessage().setBody(db.value("SELECT last_value - 272 FROM made"));
                }));

        assertThat((Long) request("direct:in", null)).isBetween((long) least, (long) most);
    }

    /** The tests have a heap of 1 GB, so a piece has at most 1,024 rows. */
    @Test
    void aStreamWhoseRowsTurnWideFetchesOnePieceOfThemAndThenFew() throws Exception {
        db.execute(
                "CREATE SEQUENCE made",
                "CREATE VIEW wide AS SELECT nextval('made') AS n, repeat('x', CASE WHEN i > 20000 THEN 100000 ELSE 1 END) AS text FROM generate_series(1, 100000) i");
        routes(route -> route.from("direct:in")
                .setVariable("none", route.constant(0))
                .to("vertica-select:wide?outputType=StreamList&where=n > :#none")
                .process(exchange -> {
                    Iterator<?> rows = exchange.getMessage().getBody(Iterator.class);
                    List<Long> ahead = new ArrayList<>();
                    for (int row = 1; row <= 22_100; row++) {
                        rows.next();
                        if (row == 20_001 || row == 22_100) {
                            ahead.add((Long) db.value("SELECT last_value FROM made") - row);
                        }
                    }
                    assertThat(ahead.get(0)).isLessThanOrEqualTo(2 * 1_024);
                    assertThat(ahead.get(1)).isLessThanOrEqualTo(50);
                }));

        request("direct:in", null);
    }

    @Test
    void aScriptsSettingsEndWithIt() throws SQLException {
        createPeople();

        assertJson(
                request(
                        "sql-execute:elsewhere?sql=SET search_path = pg_catalog; SELECT current_schema()::text AS s",
                        null),
                "[{s: 'pg_catalog'}]");

        assertJson(request("vertica-select:people?outputFields=id&where=id = 1", null), "[{id: 1}]");
    }

    @Test
    void otherTypesAreSpelledAlikeHoweverTheyAreRead() throws SQLException {
        db.execute(
                "CREATE TABLE shapes AS SELECT point(1, 2) AS p, box(point(0, 0), point(1, 1)) AS b, ARRAY[7, NULL]::oid[] AS o");

        for (String options : List.of("", "?outputType=SelectOne&into=shape&limit=1")) {
            assertThat(request("vertica-select:shapes" + options, null).toString())
                    .contains("p=(1,2), b=(1,1),(0,0), o=[7, null]");
        }
    }

    @Test
    void manyValuesAreStoredWholeInColumnsThatHaveBeenWidened() throws SQLException {
        db.execute("CREATE TABLE floats (v REAL)", "CREATE TABLE texts (v CHAR(5))");
        String floats = "sql-execute:add?sql=INSERT INTO floats VALUES ($n)";
        String texts = "sql-execute:add?sql=INSERT INTO texts VALUES ($text)";
        Object documents = json("[{n: 0.1, text: 'a  '}, {n: 0.1, text: 'a  '}]");
        List.of(floats, texts).forEach(insert -> request(insert, documents));
        db.execute(
                "TRUNCATE floats, texts",
                "ALTER TABLE floats ALTER v TYPE FLOAT8",
                "ALTER TABLE texts ALTER v TYPE TEXT");

        List.of(floats, texts).forEach(insert -> request(insert, documents));

        assertJson(db.rows("SELECT DISTINCT floats.v, texts.v FROM floats, texts"), "[[0.1, 'a  ']]");
    }

    @ParameterizedTest
    @CsvSource({"false, 1", "true, 0"})
    void aSettingByFunctionCostsAConnectionOnlyIfItWouldLast(boolean local, int lost) {
        String process =
                "sql-execute:process?sql=SELECT pg_backend_pid() AS id, current_setting('work_mem') AS memory&outputType=SelectOne";
        Map<?, ?> before = (Map<?, ?>) request(process, null);

        request("sql-execute:set?sql=SELECT set_config('work_mem', '77MB', " + local + ")", null);

        Map<?, ?> after = (Map<?, ?>) request(process, null);
        assertThat(after.get("memory")).isEqualTo(before.get("memory"));
        assertThat(Stream.of(before, after).distinct()).hasSize(1 + lost);
    }

    @Test
    void aListPastTheDriversLimitIsRefusedBeforeItIsSent() throws SQLException {
        createPeople();

        assertThat(failure("vertica-select:people?where=id IN ($ids)", Map.of("ids", new int[65_536])))
                .isInstanceOf(DocumentException.class)
                .hasMessageContaining("65535");
    }

    @ParameterizedTest
    @ValueSource(strings = {"vertica-select:one?outputFields=logged($n) AS v", SQL + "SELECT logged($n) AS v"})
    void aRejectInAStreamDoesNotUndoWhatEarlierQueriesWrote(String query) throws Exception {
        db.execute("CREATE TABLE one AS SELECT 1 AS x");
        createLoggingFunction();
        routes(route -> route.from("direct:in")
                .to(query + "&outputType=StreamList&rejectUri=direct:dead")
                .split(route.body())
                .to("direct:out"));

        request("direct:in", json("[{n: 1}, {n: 2}, {n: -1}, {n: 3}]"));

        assertJson(bodies(out), "[{v: 1}, {v: 2}, {v: 3}]");
        assertJson(bodies(dead), "[{n: -1}]");
        assertThat(db.column("SELECT n FROM log ORDER BY n")).containsExactly(1L, 2L, 3L);
    }

    @Test
    void aScriptWhoseRejectCannotBeSentWritesNothingThoughItsRowsAreAStream() throws Exception {
        createLoggingFunction();
        routes(route -> {
            route.from("direct:broken").throwException(new IllegalStateException("down"));
            route.from("direct:in")
                    .to(SQL + "SELECT logged($n) AS v&outputType=StreamList&rejectUri=direct:broken")
                    .split(route.body())
                    .to("direct:out");
        });

        assertThat(send("direct:in", json("[{n: 1}, {n: -1}]")).getException()).isNotNull();

        assertThat(out).isEmpty();
        assertThat(db.column("SELECT n FROM log")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 100, 101})
    void shortAndLongListsOfKeysFindTheirOwnRows(int size) throws SQLException {
        db.execute("CREATE TABLE t AS SELECT n, 'k' || n AS code, -n AS v FROM generate_series(1, 200) n");
        List<Map<String, Object>> documents = IntStream.rangeClosed(1, size)
                .mapToObj(n -> Map.<String, Object>of("n", n, "code", "k" + n))
                .toList();

        assertThat(request("vertica-lookup:t?keys=n,code&outputValue=v", documents))
                .isEqualTo(IntStream.rangeClosed(1, size).mapToObj(n -> -n).toList());
    }

    @Test
    void shortListsOfKeysAreNotPlannedEachTime() throws Exception {
        db.execute(
                "CREATE TABLE t (id INT PRIMARY KEY, v INT)",
                "INSERT INTO t SELECT n, n FROM generate_series(1, 50000) n",
                "ANALYZE t");
        try (Account single = new Account(db.accountUrl())) {
            single.setMaximumPoolSize(1);
            context.getRegistry().bind("single", single);

            for (int round = 0; round < 30; round++) {
                request(
                        "vertica-lookup:t?keys=id&outputValue=v&cache=never&dataSource=#single",
                        IntStream.rangeClosed(1, 10)
                                .mapToObj(id -> Map.of("id", id))
                                .toList());
            }

            assertThat(request(
                            SQL
                                    + "SELECT max(generic_plans) AS kept FROM pg_prepared_statements WHERE statement ~ 'unnest'&outputType=SelectOne&dataSource=#single",
                            null))
                    .asInstanceOf(InstanceOfAssertFactories.MAP)
                    .extractingByKey("kept", InstanceOfAssertFactories.LONG)
                    .isGreaterThan(10);
        }
    }

    @Test
    void aWriteClearsALookupWhoseSubqueryIsATableCommand() throws SQLException {
        createPeople();
        db.execute("CREATE TABLE vip AS SELECT 1 AS id");
        String lookup = "vertica-lookup:people?keys=id&where=id IN (TABLE vip)&outputValue=name&onMiss=passThrough";
        assertThat(request(lookup, Map.of("id", 1))).isEqualTo("Ann");

        request(SQL + "DELETE FROM vip", null);

        assertThat(request(lookup, Map.of("id", 1))).isNull();
    }

    private void createLoggingFunction() throws SQLException {
        db.execute(
                "CREATE TABLE log (n INT CHECK (n > 0))",
                "CREATE FUNCTION logged(n INT) RETURNS INT LANGUAGE sql AS 'INSERT INTO log VALUES (n) RETURNING n'");
    }
}
