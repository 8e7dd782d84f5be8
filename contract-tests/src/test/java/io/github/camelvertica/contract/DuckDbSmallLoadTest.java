package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Small loads into DuckDB, and the turns that its loads take for want of a table lock. */
@OnDatabase(Engine.DUCKDB)
class DuckDbSmallLoadTest extends LoadingContract {
    @ParameterizedTest
    @ValueSource(ints = {0, 1_100})
    void theKeysCollationSaysWhichKeysAreEqual(int others) throws SQLException {
        db.execute("CREATE TABLE t (id VARCHAR COLLATE NOCASE, a INT, b INT)");
        List<Object> documents = new ArrayList<>((List<?>) json("[{id: 'x', a: 1}, {id: 'X', b: 2}]"));
        IntStream.range(0, others).forEach(id -> documents.add(Map.of("id", "k" + id)));

        request("vertica-load:t?strategy=merge&primaryKey=id", documents);

        assertJson(db.rows("SELECT a, b FROM t WHERE id = 'x'"), "[[1, 2]]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"append", "merge&primaryKey=id"})
    void itsOwnTypesEndAlikeInASmallLoadAndALargeOne(String strategy) throws SQLException {
        String columns =
                " (id INT, m ENUM ('glad', 'sad') DEFAULT 'sad', j JSON, a INT[], s STRUCT(x INT, y VARCHAR), p MAP(VARCHAR, INT),"
                        + " h HUGEINT, u UTINYINT, i INTERVAL, x BLOB, ns TIMESTAMP_NS, z TIMESTAMPTZ, f FLOAT, n DECIMAL(38, 10))";
        db.execute("CREATE TABLE t" + columns, "CREATE TABLE large" + columns);
        List<Object> documents = new ArrayList<>((List<?>) json(
                "[{id: 1, m: 'glad', j: {a: 1.10}, a: [1, null], s: {x: 1, y: 'z'}, p: {k: 2}, h: 100000000000000000000, u: 255,"
                        + " i: 'P1M2DT3S', x: 'AAE=', ns: '2024-01-01T00:00:00.000000001', z: '2024-01-01T00:00:00+02:00', f: 0.1,"
                        + " n: 0.0000000001}, {id: 2, n: 1000000000000000000000000000, a: []}]"));

        request("vertica-load:t?strategy=" + strategy, documents);
        IntStream.range(10, 1_100).forEach(id -> documents.add(Map.of("id", id)));
        request("vertica-load:large?strategy=" + strategy, documents);

        assertThat(db.column("SELECT t::VARCHAR FROM t ORDER BY id"))
                .hasSize(2)
                .isEqualTo(db.column("SELECT large::VARCHAR FROM large WHERE id < 10 ORDER BY id"));
    }

    @Test
    void aLoadWaitsOnlyForItsOwnTableAndOnlyUntilItIsInterruptedOrTimesOut() throws Exception {
        db.execute("CREATE SCHEMA a; CREATE SCHEMA b; CREATE TABLE a.t (id INT); CREATE TABLE b.t (id INT)");
        CountDownLatch holding = new CountDownLatch(1);
        CountDownLatch done = new CountDownLatch(1);
        spy.beforeStatement(Spy.once("INSERT INTO \"a\"", sql -> {
            holding.countDown();
            done.await();
        }));
        Future<Object> holder = template.asyncRequestBody("vertica-load:a.t?strategy=append", json("{id: 1}"));
        try {
            holding.await();

            load("b.t?strategy=append", "{id: 2}");
            assertThat(loadFailure("A.T?strategy=replace&queryTimeout=50ms", "{id: 3}"))
                    .hasMessageContaining("queryTimeout");
            FutureTask<Exception> waiting = new FutureTask<>(() -> loadFailure("a.t?strategy=replace", "{id: 4}"));
            Thread waiter = new Thread(waiting);
            waiter.start();
            await().until(() -> Arrays.toString(waiter.getStackTrace()).contains("TableTurns.await"));
            waiter.interrupt();
            assertThat(waiting.get()).isInstanceOf(StatementException.class);
        } finally {
            done.countDown();
        }

        holder.get();
        assertThat(db.column("SELECT id FROM a.t")).containsExactly(1L);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRejectRouteOnAnotherThreadMayLoadTheSameTable(boolean transacted) throws Exception {
        db.execute("CREATE TABLE t (id INT, note VARCHAR)");
        routes(route -> route.from("seda:rejects")
                .setBody(route.constant(Map.of("note", "rejected")))
                .to("vertica-load:t?strategy=append"));

        String uri = "vertica-load:t?strategy=append&rejectUri=RAW(seda:rejects?waitForTaskToComplete=Always)";
        TransactionTemplate transaction = new TransactionTemplate(new DataSourceTransactionManager(spy.dataSource()));
        Object documents = json("[{id: 1}, {id: 'x'}]");

        if (transacted) {
            transaction.execute(status -> request(uri, documents));
        } else {
            request(uri, documents);
        }

        assertJson(rowsOf("t"), "[{id: 1, note: null}, {id: null, note: 'rejected'}]");
    }

    @Test
    void keysThatDifferOnlyInAccentsAreFollowedInOrder() throws SQLException {
        db.execute("CREATE TABLE t (k VARCHAR COLLATE NOACCENT, n INT NOT NULL, v INT CHECK (v > 0))");

        load(
                "t?strategy=merge&primaryKey=k&rejectUri=direct:dead",
                "[{k: 'e', n: 1}, {k: 'é', v: 2}, {k: 'a', n: 1, v: -1}, {k: 'á', n: 2, v: 3}]");

        assertJson(bodies(dead), "[{k: 'a', n: 1, v: -1}]");
        assertJson(db.rows("SELECT k, n, v FROM t ORDER BY v"), "[['e', 1, 2], ['á', 2, 3]]");
    }
}
