package io.github.camelvertica.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.camelvertica.document.BatchException;
import io.github.camelvertica.document.DocumentException;
import java.io.ByteArrayInputStream;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.camel.Message;
import org.apache.camel.spring.spi.SpringTransactionPolicy;
import org.apache.camel.support.DefaultMessage;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;

/** {@code checkpoint}, {@code position} and {@code checkpointKey} on the two steps that write. */
abstract class CheckpointContract extends Contract {
    private static final String LOAD = "vertica-load:t?strategy=append";
    private static final String INSERT = "sql-execute:add?sql=INSERT INTO t VALUES ($part, $n, $v)";
    private static final String BY_PART = "&checkpoint=feed&checkpointKey=$part&position=$n";

    @BeforeEach
    void createTable() throws SQLException {
        db.execute("CREATE TABLE t (part INT, n INT, v INT)");
        if (!has(Capability.TRANSACTIONS)) {
            assertThat(failure(LOAD + BY_PART, row(0, 1))).hasMessageContaining("cannot keep a checkpoint");
        }
        needs(Capability.TRANSACTIONS);
    }

    private static Map<String, Object> row(int part, int n) {
        return Map.of("part", part, "n", n, "v", 0);
    }

    private List<Object> stored() throws SQLException {
        return db.column("SELECT n FROM t ORDER BY n");
    }

    /** The oracle is a map of the greatest position of each part, and a list of what is above it. */
    @ParameterizedTest
    @ValueSource(strings = {LOAD, INSERT})
    void writesEachPositionOnceHoweverTheReplaysAreCut(String write) throws Exception {
        Random random = new Random(write.length());
        Map<Integer, Integer> reached = new HashMap<>();
        List<List<Object>> written = new ArrayList<>();
        int rejects = 0;
        for (int round = 0; round < 8; round++) {
            List<Map<String, Object>> batch = new ArrayList<>();
            for (int part = random.nextInt(3); part < 3; part++) {
                int before = reached.getOrDefault(part, 0);
                int first = Math.max(1, before + 1 - random.nextInt(4));
                int last = first + random.nextInt(4);
                for (int n = first; n <= last; n++) {
                    boolean bad = (n + part) % 4 == 0;
                    batch.add(Map.of(
                            "part", random.nextBoolean() ? part : String.valueOf(part), "n", n, "v", bad ? "x" : 0));
                    rejects += n > before && bad ? 1 : 0;
                    if (n > before && !bad) {
                        written.add(List.of((long) part, (long) n));
                    }
                }
                reached.put(part, Math.max(before, last));
            }
            request(write + BY_PART + "&rejectUri=direct:dead", round % 2 == 0 ? batch : batch.iterator());
        }

        assertThat(db.rows("SELECT part, n FROM t")).containsExactlyInAnyOrderElementsOf(written);
        assertThat(dead).hasSize(rejects).isNotEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {LOAD, INSERT})
    void exchangesThatAreWrittenTogetherEndAsOneAfterAnother(String write) throws Exception {
        routes(route -> {
            route.errorHandler(route.deadLetterChannel("direct:dead"));
            route.from("seda:in?pollTimeout=10")
                    .autoStartup(false)
                    .routeId("in")
                    .to(write + BY_PART + "&pipelined=true")
                    .to("direct:out");
        });
        // The position 3 first comes in an exchange that fails, which must not make a replay of the good one.
        List<Object> bodies = List.of(
                row(0, 1),
                row(0, 2),
                row(0, 2),
                Map.of("part", 0, "n", 3, "v", "x"),
                row(0, 3),
                row(0, 1),
                List.of(row(0, 3), row(0, 4)));
        bodies.forEach(body -> template.sendBody("seda:in", body));
        context.getRouteController().startRoute("in");

        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .until(() -> out.size() + dead.size() == bodies.size());
        assertThat(dead).hasSize(1);
        assertThat(stored()).containsExactly(1L, 2L, 3L, 4L);
    }

    @ParameterizedTest
    @ValueSource(strings = {LOAD, INSERT})
    void exchangesThatWaitForAWriteShareTheNextMove(String write) throws Exception {
        request(write + BY_PART, row(0, 0));
        CountDownLatch allPending = new CountDownLatch(1);
        routes(route -> route.from("seda:in?pollTimeout=10")
                .filter(route.body().isEqualTo("last"))
                .process(exchange -> allPending.countDown())
                .stop()
                .end()
                .to(write + BY_PART + "&pipelined=true")
                .to("direct:out"));
        spy.beforeCommit(commit -> allPending.await());
        spy.takeStatements();
        IntStream.of(1, 2, 2, 3, 1, 4).forEach(n -> template.sendBody("seda:in", row(0, n)));
        template.sendBody("seda:in", "last");

        await().pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(10)).until(() -> out.size() == 6);
        assertThat(stored()).containsExactly(0L, 1L, 2L, 3L, 4L);
        assertThat(spy.takeStatements())
                .filteredOn(sql -> sql.contains("SET last_position"))
                .hasSizeBetween(1, 2);
    }

    @Test
    void takesEachKeyOnceAndAReplayDoesNotEmptyTheTableThatItReplaced() throws Exception {
        String replace = "vertica-load:t?strategy=replace&checkpoint=files&checkpointKey=:#file";
        String file = "{\"n\": 1}\n{\"n\": 2}";
        assertThat(send(replace, "{\"n\": \"x\"}", Map.of("file", "a")).getException())
                .isInstanceOf(DocumentException.class);
        assertJson(bodyOf(send(replace, file, Map.of("file", "a"))), "{loaded: 2, rejected: 0, skipped: 0}");
        assertJson(
                bodyOf(send(replace, new ByteArrayInputStream(file.getBytes(UTF_8)), Map.of("file", "a"))),
                "{loaded: 0, rejected: 0, skipped: 2}");
        assertThat(stored()).containsExactly(1L, 2L);

        request("vertica-load:t?strategy=replace" + BY_PART, row(0, 5));
        assertThat(failure("vertica-load:t?strategy=replace" + BY_PART, List.of(row(0, 5), row(0, 6))))
                .hasMessageContaining("would lose those that it skips");
        assertThat(stored()).containsExactly(5L);
    }

    @Test
    void readsThePositionOfEachOfManyMessagesAndPassesTheSkippedOn() throws Exception {
        String insert = INSERT + "&checkpoint=feed&position=:#offset&rejectUri=direct:dead";
        List<Message> records = Stream.of(row(0, 1), "not JSON", row(0, 3), "{")
                .map(body -> {
                    Message message = new DefaultMessage(context);
                    message.setBody(body);
                    return message;
                })
                .toList();
        IntStream.range(0, 4).forEach(offset -> records.get(offset).setHeader("offset", offset));

        request(insert, records.subList(0, 2));
        assertThat(request(insert, records)).isEqualTo(records.subList(0, 3));
        assertThat(request(insert, records)).isEqualTo(records);

        assertThat(stored()).containsExactly(1L, 3L);
        assertThat(bodies(dead)).containsExactly("not JSON", "{");
    }

    @Test
    void aSkippedDocumentGoesOnThoughItsStatementGaveNoRow() {
        String report = INSERT + BY_PART + "&useResultQuery=true";
        request(report, row(0, 1));

        assertJson(request(report, row(0, 1)), "{part: 0, n: 1, v: 0}");
        assertThat((List<?>) request(report, List.of(row(0, 1), row(0, 2))))
                .map(document -> ((Map<?, ?>) document).containsKey("resultQuery"))
                .containsExactly(false, true);
    }

    @Test
    void theFieldOfAPositionNeedsNoColumnButGetsOneInANewTable() throws Exception {
        request(LOAD + "&checkpoint=feed&position=$at", json("{n: 1, at: 5}"));
        request("vertica-load:made?strategy=append&checkpoint=other&position=$id", json("{n: 1, id: 5}"));

        assertThat(stored()).containsExactly(1L);
        assertThat(db.rows("SELECT n, id FROM made")).containsExactly(List.of(1L, 5L));
    }

    @Test
    void aDocumentWithoutAPositionFailsAndNothingMoves() throws Exception {
        BatchException failure = (BatchException) failure(
                LOAD + BY_PART,
                json("[{part: 0, n: 1}, {part: 0}, {part: 0, n: null}, {part: 0, n: 1.5}, {part: null, n: 2}]"));

        assertThat(failure.getFailures())
                .extracting(BatchException.Failure::index)
                .containsExactly(1L, 2L, 3L, 4L);
        assertJson(request(LOAD + BY_PART, row(0, 1)), "{loaded: 1, rejected: 0, skipped: 0}");
    }

    @Test
    void aRejectedDocumentMovesThePositionEvenIfItIsAloneAndThereIsNoTable() {
        String load = "vertica-load:absent?strategy=append&checkpoint=feed&position=:#n&rejectUri=direct:dead";
        bodyOf(send(load, List.of("{"), Map.of("n", 1)));

        assertJson(bodyOf(send(load, List.of("{"), Map.of("n", 1))), "{loaded: 0, rejected: 0, skipped: 1}");
        assertThat(dead).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {LOAD, INSERT})
    void aWriterWhosePositionHasMovedWritesNothingAndItsRetrySkips(String write) throws Exception {
        request(write + BY_PART, row(0, 1));
        String moveByHand = "UPDATE camel_vertica_checkpoints SET last_position = ";
        spy.afterStatement(afterTheRead(moveByHand + "'2'"));
        assertThat(failure(write + BY_PART, List.of(row(0, 2), row(0, 3))))
                .hasMessageContaining("was moved by another");
        assertThat(stored()).containsExactly(1L);

        spy.afterStatement(afterTheRead(moveByHand + "'3'"));
        request(write + BY_PART + "&retries=1&retryInterval=1ms", List.of(row(0, 3), row(0, 4)));
        assertThat(stored()).containsExactly(1L, 4L);
    }

    private Spy.Hook afterTheRead(String statement) {
        return Spy.once("checkpoint_key, last_position, write_id", sql -> db.execute(statement));
    }

    @ParameterizedTest
    @ValueSource(strings = {LOAD, INSERT})
    void thePositionEndsWithTheCallersTransaction(String write) throws Exception {
        context.getRegistry()
                .bind("required", new SpringTransactionPolicy(new DataSourceTransactionManager(spy.dataSource())));
        routes(route -> route.from("direct:in")
                .transacted("required")
                .to(write + BY_PART)
                .filter(route.header("fail"))
                .throwException(new IllegalStateException("later")));
        if (dialect().name().equals("Vertica")) {
            assertThat(failure("direct:in", row(0, 1)))
                    .hasMessageContainingAll("would commit the route's transaction", "CREATE TABLE");
            bodyOf(send(LOAD + "&checkpoint=other&position=:#n", List.of(), Map.of("n", 1)));
        } else if (dialect().name().equals("Redshift")) {
            assertThat(failure("direct:in", row(0, 1))).hasMessageContaining("snapshot isolation");
            return;
        }

        assertThat(send("direct:in", List.of(row(0, 1), row(0, 2)), Map.of("fail", true))
                        .getException())
                .hasRootCauseMessage("later");
        request("direct:in", row(0, 1));
        request("direct:in", List.of(row(0, 1), row(0, 2)));

        assertThat(stored()).containsExactly(1L, 2L);
    }

    @Test
    void refusesAScriptThatCommitsByItself() throws Exception {
        assumeTrue(db.engine().isVertica(), "DDL commits on Vertica");

        assertThat(failure(INSERT + "; CREATE TABLE u (n INT)" + BY_PART, row(0, 1)))
                .hasMessageContaining("commits by itself");
        assertThat(stored()).isEmpty();
    }

    @Test
    void opensFormat1AndRefusesANewerOne() throws Exception {
        db.execute(PollingContract.fixture("format-1.sql").lines().toArray(String[]::new));
        List<Object> rows = List.of(row(7, 2), row(7, 3));

        assertJson(request(LOAD + "&checkpoint=offsets&position=$n", rows), "{loaded: 1, rejected: 0, skipped: 1}");
        assertJson(
                request(LOAD + "&checkpoint=partitions&checkpointKey=$part&position=$n", rows),
                "{loaded: 1, rejected: 0, skipped: 1}");
        assertJson(
                bodyOf(send(LOAD + "&checkpoint=files&checkpointKey=:#file", rows, Map.of("file", "a.json"))),
                "{loaded: 0, rejected: 0, skipped: 2}");
        assertThat(failure(LOAD + "&checkpoint=by-id&position=$n", rows))
                .hasMessageContaining("tracks the column id of source");

        db.execute("UPDATE camel_vertica_checkpoints SET format_version = 2");
        assertThat(failure(LOAD + "&checkpoint=offsets&position=$n", row(7, 9)))
                .hasMessageContaining("newer release, in format 2");
        assertThat(stored()).containsExactly(3L, 3L);
    }

    @ParameterizedTest
    @ValueSource(strings = {LOAD, INSERT, LOAD + "&rejectUri=direct:dead", INSERT + "&rejectUri=direct:dead"})
    void aDocumentThatAnotherInstanceHasJustWrittenIsSkippedAndNotBlamed(String write) throws Exception {
        needs(Capability.ENFORCED_KEYS);
        db.execute("DROP TABLE t", "CREATE TABLE t (part INT, n INT " + primaryKey() + ", v INT)");
        request(write + BY_PART, row(0, 1));
        spy.afterStatement(Spy.once(
                "checkpoint_key, last_position, write_id",
                sql -> db.execute(
                        "INSERT INTO t VALUES (0, 2, 0)", "UPDATE camel_vertica_checkpoints SET last_position = '2'")));

        request(write + BY_PART + "&retries=1&retryInterval=1ms", List.of(row(0, 2), row(0, 3)));

        assertThat(stored()).containsExactly(1L, 2L, 3L);
        assertThat(dead).isEmpty();
    }
}
