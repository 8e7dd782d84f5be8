package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Behind a pooler that runs each transaction in another session, with no option set for it. */
@OnDatabase(Engine.PGBOUNCER)
class PgBouncerTest extends PollingContract {

    /** More than the five runs after which the driver would name a statement. */
    private static final int ROUNDS = 8;

    @Test
    void theSessionDoesChangeAndEachIsInUtc() {
        Set<Object> sessions = new HashSet<>();
        for (int round = 0; round < ROUNDS; round++) {
            Map<?, ?> row = (Map<?, ?>) request(
                    "sql-execute:who?outputType=SelectOne&sql=SELECT pg_backend_pid() AS pid, current_setting('TimeZone') AS zone",
                    null);
            sessions.add(row.get("pid"));
            assertThat(row.get("zone")).isEqualTo("UTC");
        }
        assertThat(sessions).hasSizeGreaterThan(1);
    }

    @Test
    void aScriptLeavesNothingInAnySession() {
        request(
                "sql-execute:set?sql=SET work_mem = '77MB'; SET TIME ZONE 'Asia/Tokyo'; CREATE TEMP TABLE left_over (n INT)",
                null);

        assertEverySessionIsClean();
    }

    @ParameterizedTest
    @ValueSource(strings = {"SET work_mem = '77MB'; SELECT 1", "CREATE TEMP TABLE left_over (n INT); SELECT 1"})
    void aScriptThatNeedsItsSessionOutsideATransactionIsRefused(String script) {
        assertThat(failure("sql-execute:set?autoCommit=true&sql=" + script, null))
                .hasMessageContaining("Behind a pooler");

        assertEverySessionIsClean();
    }

    private void assertEverySessionIsClean() {
        for (int round = 0; round < ROUNDS; round++) {
            assertJson(
                    request(
                            "sql-execute:look?sql=SELECT current_setting('work_mem') AS memory, current_setting('TimeZone') AS zone,"
                                    + " to_regclass('left_over') IS NULL AS gone",
                            null),
                    "[{memory: '4MB', zone: 'UTC', gone: true}]");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "&incrementalKey=id"})
    void aConsumerGivesEachRowOnce(String tracking) throws Exception {
        db.execute("CREATE TABLE source (id INT)");
        Supplier<List<Long>> poll = ids("source?checkpoint=sync" + tracking);

        for (long id = 0; id < ROUNDS; id++) {
            db.execute("INSERT INTO source VALUES (" + id + ")");
            assertThat(next(poll)).containsExactly(id);
        }
        assertThat(poll.get()).isEmpty();
    }

    @Test
    void everyEndpointWorksForSeveralCallers() throws Exception {
        ExecutorService callers = Executors.newFixedThreadPool(3);
        try {
            for (Future<?> caller : Stream.of("a", "b", "c")
                    .map(table -> callers.submit(() -> useEveryEndpoint(table)))
                    .toList()) {
                caller.get();
            }
        } finally {
            callers.shutdownNow();
        }
    }

    private void useEveryEndpoint(String table) {
        List<String> strategies =
                List.of("append", "merge&primaryKey=id", "replace", "delete+insert&incrementalKey=id");
        for (int round = 0; round < ROUNDS; round++) {
            // Some loads are large enough to be staged.
            int count = round < strategies.size() ? 2 : 1_500;
            request(
                    "sql-execute:clear?sql=CREATE TABLE IF NOT EXISTS " + table + " (id INT, v TEXT); DELETE FROM "
                            + table,
                    null);
            request(
                    "vertica-load:" + table + "?strategy=" + strategies.get(round % strategies.size()),
                    LoadingContract.numbered(count, id -> {}));
            request(
                    "sql-execute:set?sql=UPDATE " + table + " SET v = $v WHERE id = $id",
                    json("[{id: 0, v: 'x'}, {id: 1, v: 'y'}]"));

            assertJson(request("vertica-lookup:" + table + "?keys=id&outputValue=v", numbered("id", 2)), "['x', 'y']");
            assertJson(
                    request(
                            "vertica-select:" + table + "?outputFields=COUNT(*) AS n&where=id >= $id&mergeMode=none",
                            Map.of("id", 0)),
                    "[{n: " + count + "}]");
        }
    }
}
