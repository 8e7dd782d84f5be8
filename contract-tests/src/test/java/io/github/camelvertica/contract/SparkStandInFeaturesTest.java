package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.Test;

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
