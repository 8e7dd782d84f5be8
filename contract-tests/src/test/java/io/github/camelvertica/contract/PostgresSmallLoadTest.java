package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.camel.spring.spi.SpringTransactionPolicy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;

/** Small loads into PostgreSQL, which lock no table and make none. */
@OnDatabase(Engine.POSTGRESQL)
class PostgresSmallLoadTest extends LoadingContract {
    private static final String MERGE = "t?strategy=merge&primaryKey=id";

    private List<String> writes() {
        return spy.takeStatements().stream()
                .filter(sql -> !sql.matches("(?s)(SELECT|WITH|SET)\\b.*"))
                .toList();
    }

    @Test
    void wholeDocumentsAreOneUpsertAndATableWithoutAUniqueKeyIsLocked() throws SQLException {
        db.execute(
                "CREATE TABLE t (id TEXT PRIMARY KEY, v INT, made DATE DEFAULT CURRENT_DATE)",
                "CREATE TABLE loose (id INT, v INT)");

        load(MERGE, "[{id: 'a', v: 1}, {id: 'b', v: 2}, {id: 'a', v: 3}]");
        assertThat(writes()).singleElement().asString().contains("ON CONFLICT");

        load("loose?strategy=merge&primaryKey=id", "{id: 1, v: 1}");
        assertThat(writes()).map(sql -> sql.split(" ", 2)[0]).containsExactly("LOCK", "MERGE");
        assertThat(db.column("SELECT v FROM t ORDER BY id")).containsExactly(3L, 2L);
    }

    @Test
    void anUpdateIsNotJudgedAsTheNewRowThatItWouldHaveMade() throws SQLException {
        db.execute(
                "CREATE TABLE t (id INT PRIMARY KEY, low INT DEFAULT 10, high INT, CHECK (low <= high))",
                "INSERT INTO t VALUES (1, 1, 2)");

        load(MERGE, "{id: 1, high: 3}");

        assertJson(rowsOf("t"), "[{id: 1, low: 1, high: 3}]");
    }

    @Test
    void aMergeThatAnotherWriterOvertakesUpdatesThatWritersRow() throws Exception {
        db.execute("CREATE TABLE t (id INT PRIMARY KEY, n SERIAL, v TEXT)");
        try (Connection other = db.connect();
                Statement statement = other.createStatement()) {
            other.setAutoCommit(false);
            statement.execute("INSERT INTO t VALUES (1, 99, 'theirs')");

            Future<Object> merge = template.asyncRequestBody("vertica-load:" + MERGE, json("{id: 1, v: 'ours'}"));
            await().until(
                            () -> db.value(
                                    "SELECT COUNT(*) FROM pg_stat_activity WHERE wait_event = 'transactionid' AND query LIKE 'MERGE%'"),
                            count -> !count.equals(0L));
            other.commit();

            assertJson(merge.get(), "{loaded: 1, rejected: 0}");
        }
        assertJson(rowsOf("t"), "[{id: 1, n: 99, v: 'ours'}]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"CHAR(3)", "CHAR(3) PRIMARY KEY"})
    void theDatabaseSaysWhichKeysAreEqual(String key) throws SQLException {
        db.execute("CREATE TABLE t (id " + key + ", a INT, b INT)");

        load(MERGE, "[{id: 'x', a: 1}, {id: 'x ', b: 2}, {id: 'y', a: 3}]");

        assertJson(db.rows("SELECT a, b FROM t ORDER BY id"), "[[1, 2], [3, null]]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"append", "merge&primaryKey=id"})
    void itsOwnTypesEndAlikeInASmallLoadAndALargeOne(String strategy) throws SQLException {
        db.execute(
                "CREATE TYPE mood AS ENUM ('glad', 'sad'); CREATE DOMAIN rank AS NUMERIC(3,1) NOT NULL DEFAULT 5",
                "CREATE TABLE t (id INT PRIMARY KEY, m mood DEFAULT 'sad', ms mood[], r rank, j JSON, b JSONB, a TEXT[], i INTERVAL,"
                        + " cash MONEY, bits BIT(3), ip INET, x BYTEA, u UUID, z TIMESTAMPTZ, f REAL, tz TIMETZ)",
                "CREATE TABLE large (LIKE t INCLUDING ALL)");
        List<Object> documents = new ArrayList<>((List<?>) json(
                "[{id: 1, m: 'glad', ms: ['sad'], r: 1.5, j: {a: 1.10}, b: [1], a: ['\"', null], i: 'P1M2DT3S', cash: '1.25',"
                        + " bits: '101', ip: '::1', x: 'AAE=', u: '00000000-0000-0000-0000-000000000001',"
                        + " z: '2024-01-01T00:00:00+02:00', f: 0.1, tz: '01:02:03+04:00'}, {id: 2}]"));

        request("vertica-load:t?strategy=" + strategy, documents);
        assertThat(writes()).hasSize(1);
        IntStream.range(10, 1_100).forEach(id -> documents.add(Map.of("id", id)));
        request("vertica-load:large?strategy=" + strategy, documents);

        assertThat(db.column("SELECT t::text FROM t ORDER BY id"))
                .hasSize(2)
                .isEqualTo(db.column("SELECT large::text FROM large WHERE id < 10 ORDER BY id"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"merge&primaryKey=id", "deleteInsert&incrementalKey=id"})
    void loadsInOneTransactionTakeNoMoreLocksAsTheyGo(String strategy) throws Exception {
        db.execute("CREATE TABLE t (id INT, v INT)");
        context.getRegistry()
                .bind("required", new SpringTransactionPolicy(new DataSourceTransactionManager(spy.dataSource())));
        routes(route -> route.from("direct:in")
                .transacted("required")
                .split(route.body())
                .to("vertica-load:t?strategy=" + strategy)
                .to("vertica-select:pg_locks?outputFields=COUNT(*) AS n&outputType=SelectOne&mergeMode=none"
                        + "&where=pid = pg_backend_pid() AND (relation IS NULL OR relation >= 16384)")
                .to("direct:out"));

        request("direct:in", numbered("id", 20));

        assertThat(Set.copyOf(bodies(out).subList(2, 20))).hasSize(1);
        assertThat(db.value("SELECT COUNT(*) FROM t")).isEqualTo(20L);
    }

    @Test
    void aGroupThatANewTriggerFailsAfterItsCommitIsNotWrittenAgain() throws Exception {
        db.execute("CREATE TABLE t (id INT)");
        CountDownLatch allPending = new CountDownLatch(1);
        routes(route -> {
            route.errorHandler(route.deadLetterChannel("direct:dead"));
            route.from("seda:in?pollTimeout=10")
                    .filter(route.body().isEqualTo("last"))
                    .process(exchange -> allPending.countDown())
                    .stop()
                    .end()
                    .to("vertica-load:t?strategy=append&pipelined=true")
                    .to("direct:out");
        });
        CountDownLatch described = new CountDownLatch(1);
        spy.beforeStatement(Spy.once("INSERT INTO", sql -> {
            described.countDown();
            db.execute(
                    "CREATE FUNCTION drop_row() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END'",
                    "CREATE TRIGGER drops BEFORE INSERT ON t FOR EACH ROW WHEN (NEW.id = 3) EXECUTE FUNCTION drop_row()");
            allPending.await();
        }));
        template.sendBody("seda:in", Map.of("id", 1));
        described.await();
        List.of(Map.of("id", 2), Map.of("id", 3), "last").forEach(body -> template.sendBody("seda:in", body));
        await().until(() -> out.size() + dead.size() == 3);

        assertThat(db.column("SELECT id FROM t")).contains(1L).doesNotHaveDuplicates();
    }
}
