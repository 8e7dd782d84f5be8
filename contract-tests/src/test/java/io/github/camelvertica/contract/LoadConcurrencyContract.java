package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Loads beside other loads and lookups. */
abstract class LoadConcurrencyContract extends LoadingContract {
    private static final int LOADS = 3;
    private static final int ROWS = 500;

    /** Each load has the same ids, and its own number in {@code v}. All are inside their load before any goes on. */
    private void atOnce(String options) throws Exception {
        boolean takeTurns =
                Set.of("DuckDB", "Redshift", "Databricks").contains(dialect().name());
        CountDownLatch started = new CountDownLatch(takeTurns ? 1 : LOADS);
        List<Future<Object>> loads = new ArrayList<>();
        for (int load = 0; load < LOADS; load++) {
            int number = load;
            Iterator<?> rows = IntStream.range(0, ROWS)
                    .peek(id -> {
                        if (id == ROWS - 1) {
                            started.countDown();
                            await().pollDelay(Duration.ZERO)
                                    .pollInterval(Duration.ofMillis(1))
                                    .until(() -> started.getCount() == 0);
                        }
                    })
                    .mapToObj(id -> Map.of("id", id, "v", number))
                    .iterator();
            loads.add(template.asyncRequestBody("vertica-load:t?strategy=" + options, rows));
        }
        for (Future<Object> load : loads) {
            assertJson(load.get(), "{loaded: " + ROWS + ", rejected: 0}");
        }
    }

    private Object counts() throws SQLException {
        return db.rows("SELECT COUNT(*), COUNT(DISTINCT id), COUNT(DISTINCT v) FROM t");
    }

    @ParameterizedTest
    @ValueSource(strings = {"merge&primaryKey=id", "replace", "deleteInsert&incrementalKey=id"})
    void loadsAtOnceLeaveTheRowsOfOne(String strategy) throws Exception {
        db.execute("CREATE TABLE t (id INT, v INT)");

        atOnce(strategy);

        assertJson(counts(), "[[500, 500, 1]]");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void loadsAtOnceMayNeedTheSameTableOrColumn(boolean tableExists) throws Exception {
        if (tableExists) {
            db.execute("CREATE TABLE t (id INT)");
        }

        atOnce("append&onNewField=add");

        assertJson(counts(), "[[1500, 500, 3]]");
    }

    @Test
    void aTableCanGetAColumnFromItsOwnStream() throws Exception {
        createNumbers(4);
        routes(route -> route.from("direct:in")
                .to("vertica-select:numbers?outputFields=n, n * 2 AS twice&outputType=StreamList")
                .to("vertica-load:numbers?strategy=replace&onNewField=add"));

        request("direct:in", null);

        assertJson(db.rows("SELECT COUNT(*), MAX(twice) FROM numbers"), "[[10000, 19998]]");
    }

    @Test
    void aLoadClearsWhatLookupsHaveCached() throws SQLException {
        createPeople();
        String names = "vertica-lookup:people?keys=id&outputValue=name";
        assertThat(request(names, json("{id: 1}"))).isEqualTo("Ann");
        db.execute("UPDATE people SET name = 'unseen'");
        assertThat(request(names, json("{id: 1}"))).isEqualTo("Ann");

        load("People?strategy=merge&primaryKey=id", "{id: 1, name: 'Anna'}");

        assertThat(request(names, json("{id: 1}"))).isEqualTo("Anna");
    }
}
