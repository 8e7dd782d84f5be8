package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is special about Databricks' SQL. */
@OnDatabase(Engine.SPARK_STAND_IN)
class SparkStandInFeaturesTest extends LoadingContract {
    private static final String SQL = "sql-execute:step?mergeMode=none&sql=";

    @Test
    void nothingIsSubstitutedIntoALiteralOrALoadedValue() throws SQLException {
        String text = "${system:user.name} \\${x} '";
        assertThat(db.value("SELECT '${system:user.name}'"))
                .as("what the server does")
                .isEqualTo(System.getProperty("user.name"));

        assertJson(
                request(SQL + "SELECT '${system:user.name}' AS `a;b`, 'it\\'s $x' AS c", null),
                "[{'a;b': '${system:user.name}', c: \"it's $x\"}]");
        request("vertica-load:t?strategy=append", Map.of("v", text));
        assertThat(db.column("SELECT v FROM t")).containsExactly(text);
    }

    @Test
    void eachStatementOfAScriptIsReportedWhicheverWayItIsAnswered() {
        Object result = request(
                "sql-execute:step?useResultQuery=true&sql=CREATE TABLE t (n INT); INSERT INTO t VALUES (1), (2);"
                        + " WITH s AS (SELECT 3) INSERT INTO t SELECT * FROM s; BEGIN DECLARE x INT; SET x = 1; END",
                null);

        assertThat((List<?>) ((Map<?, ?>) result).get("resultQuery"))
                .map(report -> (Object) ((Map<?, ?>) report)
                        .values().stream().skip(2).findFirst().orElseThrow())
                .containsExactly("CREATE succeeded", 2L, 1L, "BEGIN succeeded");
    }

    @Test
    void aValueTakesTheTypeOfItsColumn() throws SQLException {
        db.execute(
                "CREATE TABLE t (code VARCHAR(4), price NUMERIC(6,2))", "INSERT INTO t VALUES ('007', 1.5), ('x', 2)");
        String codes = "vertica-select:t?outputFields=code&mergeMode=none&onEmpty=empty&where=";

        assertJson(request(codes + "code = $v", json("{v: 7}")), "[]");
        assertJson(request(codes + "$v = t.price", json("{v: '1.50000000000000000001'}")), "[]");
        assertJson(
                request(codes + "price NOT BETWEEN $a AND $b", json("{a: ' 1 ', b: '1.99999999999999999999'}")),
                "[{code: 'x'}]");
        assertThat(failure(SQL + "UPDATE t SET price = $v", json("{v: 'x'}")))
                .isInstanceOf(InvalidValueException.class);
    }

    @Test
    void anyTextSurvivesSparksOwnParser() {
        List<Map<String, Object>> documents = AwkwardText.documents(500);

        request("vertica-load:t?strategy=append", documents);

        assertThat(comparable(request("vertica-select:t?outputFields=n, a, b&orderBy=n", null)))
                .isEqualTo(comparable(documents));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "vertica-select:t?outputFields=seen&where=id = $id",
                "sql-execute:q?sql=SELECT seen FROM t WHERE id = $id"
            })
    void aPoolInAnotherZoneGivesTheInstantOrRefuses(String query) throws SQLException {
        db.execute(
                "CREATE TABLE t (id INT, seen TIMESTAMPTZ)",
                "INSERT INTO t VALUES (1, '2024-07-01 12:00:00Z'), (2, '2024-10-27 00:30:00Z')");
        try (HikariDataSource berlin = new HikariDataSource()) {
            berlin.setJdbcUrl(db.jdbcUrl() + ";timezone=Europe/Berlin");
            berlin.setMaximumPoolSize(1);
            context.getRegistry().bind("berlin", berlin);
            String uri = query + "&mergeMode=none&dataSource=#berlin";

            assertJson(request(uri, Map.of("id", 1)), "[{seen: '2024-07-01T12:00Z'}]");
            assertThat(failure(uri, Map.of("id", 2))).hasMessageContaining("Europe/Berlin, has twice");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"seen", "two words"})
    void aNewColumnThatNeedsATablePropertySaysWhich(String field) throws SQLException {
        // In lower case, so that the test's database adds no properties.
        db.execute("create table t (id INT)");

        assertThat(failure(
                        "vertica-load:t?strategy=append&onNewField=add",
                        Map.of(field, field.equals("seen") ? LocalDateTime.of(2024, 1, 1, 0, 0) : 1)))
                .hasMessageContaining("SET TBLPROPERTIES");
    }

    @ParameterizedTest
    @ValueSource(strings = {"append", "replace", "merge&primaryKey=v"})
    void anIdentityThatOnlySomeDocumentsFillIsGeneratedForTheOthers(String strategy) throws SQLException {
        db.execute("CREATE TABLE t (id BIGINT GENERATED BY DEFAULT AS IDENTITY (START WITH 1000), v INT)");

        load("t?strategy=" + strategy, "[{id: 7, v: 1}, {v: 2}]");

        assertJson(db.rows("SELECT v, id = 7, id >= 1000 FROM t ORDER BY v"), "[[1, true, false], [2, false, true]]");
    }

    @Test
    void aMergeMayRepeatAnIdentityButNotChangeIt() throws SQLException {
        db.execute(
                "CREATE TABLE t (id BIGINT GENERATED BY DEFAULT AS IDENTITY (START WITH 1000), k INT, v INT)",
                "INSERT INTO t VALUES (7, 1, 1)");

        load("t?strategy=merge&primaryKey=k", "{id: 7, k: 1, v: 2}");

        assertThat(loadFailure("t?strategy=merge&primaryKey=k", "{id: 8, k: 1, v: 3}"))
                .hasMessageContaining("an identity cannot change");
        assertJson(rowsOf("t"), "[{id: 7, k: 1, v: 2}]");
    }

    @Test
    void columnsMayHaveTheNamesOfAMergesAliases() throws SQLException {
        db.execute("CREATE TABLE m (id INT, t STRING, s STRING)", "INSERT INTO m VALUES (1, 'a', 'b')");

        load("m?strategy=merge&primaryKey=id", "[{id: 1, t: 'c'}, {id: 2, s: 'd'}]");

        assertJson(rowsOf("m"), "[{id: 1, t: 'c', s: 'b'}, {id: 2, t: null, s: 'd'}]");
    }

    @Test
    void aLoadDropsStagingThatACrashLeftLongAgo() throws SQLException {
        String old = "camel_vertica_stage_1000000000_" + "0".repeat(32);
        String recent = "camel_vertica_stage_" + Instant.now().getEpochSecond() + "_" + "0".repeat(32);
        db.execute(
                "CREATE TABLE " + old + " (id INT)", "CREATE TABLE " + recent + " (id INT)", "CREATE TABLE t (id INT)");

        load("t?strategy=replace", "{id: 1}");

        assertThat(db.rows("SHOW TABLES")).map(row -> row.get(1)).containsExactlyInAnyOrder(recent, "t");
    }

    @Test
    void aLoadGoesOnIfItMayNotLookForOldStaging() throws SQLException {
        db.execute("CREATE TABLE t (id INT)");
        AtomicBoolean looked = new AtomicBoolean();
        spy.beforeStatement(Spy.once("LIKE 'camel_vertica_stage_", sql -> {
            looked.set(true);
            throw new SQLException("denied", "42501");
        }));

        load("t?strategy=replace", "{id: 1}");

        assertThat(looked).isTrue();
        assertJson(rowsOf("t"), "[{id: 1}]");
    }

    @Test
    void valuesInsideArraysMapsAndStructsKeepTheirTypes() throws SQLException {
        db.execute(
                "create view v as select map('k', array(DATE '2024-01-02', NULL)) AS m, named_struct('price', 1.50, 'a b', X'00ff',"
                        + " 'sent', to_timestamp('1969-12-31 23:59:59.5Z'), 'seen', to_timestamp_ntz('2024-03-10 02:30:00.000001')) AS s,"
                        + " array(map('k\"', 1)) AS inner_map");

        Map<?, ?> row = (Map<?, ?>) request("vertica-select:v?outputFields=m, s, inner_map&outputType=SelectOne", null);

        assertThat(row.get("m")).isEqualTo(Map.of("k", Arrays.asList(LocalDate.of(2024, 1, 2), null)));
        assertThat(row.get("s"))
                .usingRecursiveComparison()
                .isEqualTo(Map.of(
                        "price",
                        new BigDecimal("1.50"),
                        "a b",
                        new byte[] {0, -1},
                        "sent",
                        OffsetDateTime.parse("1969-12-31T23:59:59.5Z"),
                        "seen",
                        LocalDateTime.parse("2024-03-10T02:30:00.000001")));
        assertJson(row.get("inner_map"), "[{'k\"': 1}]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"vertica-select:v?outputFields=*", SQL + "SELECT * FROM v"})
    void aMapIsReadExactlyWhateverItHolds(String query) throws SQLException {
        db.execute(
                "create view v as select map('a', '1\",\"b\":\"2') AS one, map('a', '1', 'b', '2') AS two,"
                        + " map('k', r'C:\\new', 'none', NULL) AS escaped, map('k', 1234567890.123456789) AS fine, map(7, 'x') AS by_number,"
                        + " map(DATE '2024-01-02', 1) AS by_day, map(X'00ff', 1) AS by_bytes, CAST(map() AS MAP<STRING, INT>) AS nothing,"
                        + " map('k', named_struct('fine', 1234567890.123456789, 'none', CAST(NULL AS INT))) AS structs FROM range(2)");

        List<?> rows = (List<?>) request(query, null);

        Map<String, @Nullable Object> escaped = new HashMap<>(Map.of("k", "C:\\new"));
        escaped.put("none", null);
        BigDecimal fine = new BigDecimal("1234567890.123456789");
        Map<String, @Nullable Object> struct = new HashMap<>(Map.of("fine", fine));
        struct.put("none", null);
        Map<String, Object> expected = Map.of(
                "one",
                Map.of("a", "1\",\"b\":\"2"),
                "two",
                Map.of("a", "1", "b", "2"),
                "escaped",
                escaped,
                "fine",
                Map.of("k", fine),
                "by_number",
                Map.of("7", "x"),
                "by_day",
                Map.of("2024-01-02", 1),
                "by_bytes",
                Map.of("AP8=", 1),
                "nothing",
                Map.of(),
                "structs",
                Map.of("k", struct));
        assertThat(rows).isEqualTo(List.of(expected, expected));
    }

    @Test
    void aTimestampThatTheDriverMayHaveMovedIsRefused() {
        assertThat(failure(SQL + "SELECT TIMESTAMP_NTZ '2024-03-10 02:30:00' AS at", null))
                .hasMessageContaining("cannot read a value exactly");
    }

    @Test
    void aStopCancelsARead() throws Exception {
        assertThat(stopDuring("SELECT MAX(hash(id)) AS n FROM range(1000000000000)")
                        .getException())
                .hasMessageContaining("route stopped");
    }

    @Test
    void aStopLetsAWriteFinishAndStartsNothingMore() throws Exception {
        db.execute("CREATE TABLE t (v STRING)");

        Exchange stopped = stopDuring(
                "INSERT INTO t SELECT reflect('java.lang.Thread', 'sleep', 3000L); INSERT INTO t VALUES ('next')");

        assertThat(stopped.getException()).hasMessageContaining("Statement 1 stayed committed");
        assertThat(db.column("SELECT v FROM t")).hasSize(1).doesNotContain("next");
        assertThat(spy.cancels()).isZero();
    }

    private Exchange stopDuring(String sql) throws Exception {
        routes(route -> route.from("direct:in").routeId("slow").to("sql-execute:slow?queuedQueries=cancel&sql=" + sql));
        CompletableFuture<String> started = new CompletableFuture<>();
        spy.beforeStatement(started::complete);
        CompletableFuture<Exchange> sent = CompletableFuture.supplyAsync(() -> send("direct:in", null));
        started.get();
        context.getRouteController().stopRoute("slow", 100, TimeUnit.MILLISECONDS);
        return sent.get();
    }
}
