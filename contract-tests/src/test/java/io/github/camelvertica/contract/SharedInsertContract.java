package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.camelvertica.testkit.Engine;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.camel.AsyncProducer;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Exchanges of a plain insert share commits, and each ends as it would have alone. */
abstract class SharedInsertContract extends Contract {
    private static final String INSERT = "sql-execute:add?sql=INSERT INTO log VALUES ($id, $sender, $n)";
    private static final int EXCHANGES = 24;

    private final CountDownLatch allSent = new CountDownLatch(1);

    @BeforeEach
    void log() throws SQLException {
        db.execute("CREATE TABLE log (id INT " + primaryKey() + ", sender INT, n INT NOT NULL)");
    }

    /** One to three documents for each exchange. Some are bad in Java's eyes, some in the database's, and some repeat a key. */
    private List<List<Map<String, Object>>> exchanges(int seed, boolean repeatKeys) {
        Random random = new Random(seed);
        List<List<Map<String, Object>>> exchanges = new ArrayList<>();
        int next = 0;
        for (int sender = 0; sender < EXCHANGES; sender++) {
            List<Map<String, Object>> documents = new ArrayList<>();
            for (int i = random.nextInt(3); i >= 0; i--) {
                Map<String, Object> document = new HashMap<>(Map.of("sender", sender));
                int luck = random.nextInt(20);
                document.put("id", luck == 0 && repeatKeys ? random.nextInt(++next) : next++);
                document.put("n", luck == 1 ? null : luck == 2 ? "x" : (Object) 1);
                documents.add(document);
            }
            exchanges.add(documents);
        }
        return exchanges;
    }

    private static Object bodyFor(List<Map<String, Object>> documents) {
        return documents.size() == 1 ? documents.get(0) : documents;
    }

    /** Holds the first write until the other exchanges have come. */
    private void holdTheFirstInsert() {
        spy.beforeStatement(Spy.once("INSERT", sql -> allSent.await()));
    }

    private List<Exchange> sendAtOnce(String uri, List<?> bodies) throws Exception {
        routes(route -> route.from("direct:in").to(uri));
        holdTheFirstInsert();
        List<FutureTask<Exchange>> results = bodies.stream()
                .map(body -> new FutureTask<>(() -> send("direct:in", body)))
                .toList();
        List<Thread> callers = results.stream().map(Thread::new).toList();
        callers.forEach(Thread::start);
        await().pollInterval(Duration.ofMillis(10))
                .until(() -> callers.stream().allMatch(SharedInsertContract::hasReachedTheBatcher));
        allSent.countDown();
        List<Exchange> ended = new ArrayList<>();
        for (FutureTask<Exchange> result : results) {
            ended.add(result.get());
        }
        return ended;
    }

    private static boolean hasReachedTheBatcher(Thread caller) {
        return !caller.isAlive()
                || Arrays.stream(caller.getStackTrace())
                        .anyMatch(frame -> frame.getClassName().endsWith("RequestBatcher"));
    }

    private List<Exchange> sendInOrder(String uri, List<?> bodies) throws Exception {
        routes(route -> route.from("direct:in").to(uri + "&pipelined=true"));
        holdTheFirstInsert();
        AsyncProducer sender = context.getEndpoint("direct:in").createAsyncProducer();
        sender.start();
        CountDownLatch done = new CountDownLatch(bodies.size());
        List<Exchange> sent = bodies.stream().map(this::createExchangeWithBody).toList();
        sent.forEach(exchange -> sender.process(exchange, sync -> done.countDown()));
        assertThat(done.getCount())
                .as("exchanges that still wait for their commit")
                .isPositive();
        allSent.countDown();
        assertThat(done.await(1, TimeUnit.MINUTES)).isTrue();
        return sent;
    }

    /** Concurrent callers have no order, so only the documents of one sender repeat keys. */
    @ParameterizedTest
    @CsvSource({"false, false, 1", "false, true, 2", "true, false, 3", "true, true, 4"})
    void eachExchangeEndsAsItWouldAlone(boolean pipelined, boolean rejects, int seed) throws Exception {
        assumeTrue(rejects || has(Capability.TRANSACTIONS), "A list that fails may stay in part");
        List<List<Map<String, Object>>> exchanges = exchanges(seed, pipelined && has(Capability.ENFORCED_KEYS));
        List<?> bodies = exchanges.stream().map(SharedInsertContract::bodyFor).toList();
        String uri = INSERT + (rejects ? "&rejectUri=direct:dead" : "");

        List<Exchange> ended = pipelined ? sendInOrder(uri, bodies) : sendAtOnce(uri, bodies);

        Map<Object, Object> table = new TreeMap<>();
        List<Object> rejected = new ArrayList<>();
        for (int sender = 0; sender < EXCHANGES; sender++) {
            Map<Object, Object> good = new HashMap<>();
            List<Object> bad = new ArrayList<>();
            for (Map<String, Object> document : exchanges.get(sender)) {
                Object id = document.get("id");
                if (!(document.get("n") instanceof Integer)
                        || table.containsKey(id)
                        || good.putIfAbsent(id, sender) != null) {
                    bad.add(document);
                }
            }
            Exchange exchange = ended.get(sender);
            boolean fails = !bad.isEmpty() && !rejects;
            assertThat(exchange.isFailed())
                    .as("whether exchange %d failed with %s", sender, exchange.getException())
                    .isEqualTo(fails);
            if (!fails) {
                table.putAll(good);
                rejected.addAll(bad);
                assertThat(exchange.getMessage().getHeader("CamelJdbcUpdateCount", 0))
                        .isEqualTo(good.size());
            }
        }
        assertThat(bodies(dead)).containsExactlyInAnyOrderElementsOf(rejected);
        assertThat(comparable(db.rows("SELECT id, sender FROM log ORDER BY id")))
                .isEqualTo(comparable(table.entrySet().stream()
                        .map(row -> List.of(row.getKey(), row.getValue()))
                        .toList()));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void goodExchangesShareAStatement(boolean pipelined) throws Exception {
        List<?> bodies = IntStream.range(0, EXCHANGES)
                .mapToObj(id -> Map.of("id", id, "sender", id, "n", 1))
                .toList();

        List<Exchange> ended = pipelined ? sendInOrder(INSERT, bodies) : sendAtOnce(INSERT, bodies);

        assertThat(ended)
                .allSatisfy(exchange -> assertThat(exchange.getMessage().getHeader("CamelJdbcUpdateCount"))
                        .isEqualTo(1));
        assertThat(db.column("SELECT id FROM log")).hasSize(EXCHANGES);
        assertThat(spy.takeStatements())
                .filteredOn(sql -> sql.startsWith("INSERT"))
                .hasSizeLessThanOrEqualTo(EXCHANGES / 4);
    }

    @Test
    void aRowCannotReferToOneOfALaterExchange() throws Exception {
        assumeTrue(
                List.of(Engine.POSTGRESQL, Engine.PGBOUNCER, Engine.DUCKDB).contains(db.engine()),
                "Foreign keys are not enforced");
        db.execute("CREATE TABLE tree (id INT PRIMARY KEY, parent INT REFERENCES tree (id))");

        List<Exchange> ended = sendInOrder(
                "sql-execute:add?sql=INSERT INTO tree VALUES ($id, $parent)",
                (List<?>)
                        json(
                                "[{id: 1, parent: null}, {id: 2, parent: 1}, {id: 3, parent: 4}, {id: 4, parent: 2}, {id: 5, parent: 4}]"));

        assertThat(ended).extracting(Exchange::isFailed).containsExactly(false, false, true, false, false);
        assertThat(db.column("SELECT id FROM tree ORDER BY id")).containsExactly(1L, 2L, 4L, 5L);
    }
}
