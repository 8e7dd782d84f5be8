package io.github.camelvertica.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.TextNode;
import io.github.camelvertica.account.Account;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.camel.Exchange;
import org.apache.camel.spi.ThreadPoolProfile;
import org.apache.camel.support.service.ServiceHelper;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.transaction.support.TransactionTemplate;

/** Steps among Camel's threads, senders and bodies. No dialect has a part in these rules, so one database is enough. */
@OnDatabase(Engine.POSTGRESQL)
class PostgresRoutesTest extends Contract {
    private static final String APPEND = "vertica-load:t?strategy=append&pipelined=true";

    @BeforeEach
    void table() throws SQLException {
        db.execute("CREATE TABLE t (place SERIAL, n INT PRIMARY KEY CHECK (n >= 0))");
    }

    private void queue(List<?> bodies) {
        bodies.forEach(body -> template.sendBody("seda:in", body));
    }

    private void awaitEnded(int exchanges) {
        await().atMost(Duration.ofMinutes(1)).until(() -> out.size() + dead.size() == exchanges);
    }

    @Test
    void aRowThatTheDatabaseDeniesFailsNoOtherExchangeOfItsCommit() throws Exception {
        db.execute(
                "CREATE FUNCTION deny() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE insufficient_privilege; END $$",
                "CREATE TRIGGER policy BEFORE INSERT ON t FOR EACH ROW WHEN (NEW.n = 25) EXECUTE FUNCTION deny()");
        routes(route -> route.from("seda:in")
                .errorHandler(route.deadLetterChannel("direct:dead"))
                .to(APPEND)
                .to("direct:out"));

        queue(numbered("n", 50));

        awaitEnded(50);
        assertJson(bodies(dead), "[{n: 25}]");
        assertThat(db.column("SELECT n FROM t")).hasSize(49);
    }

    @ParameterizedTest
    @ValueSource(strings = {APPEND, "direct://append?timeout=5000", "direct:append"})
    void thePartsOfASequentialSplitAreWrittenInOrder(String step) throws Exception {
        routes(route -> {
            route.from("seda:in").split(route.body()).to(step).to("direct:out");
            route.from("direct:append").to(APPEND);
        });
        List<Map<String, Object>> parts = numbered("n", 20);

        queue(IntStream.range(0, 10)
                .mapToObj(i -> parts.subList(2 * i, 2 * i + 2))
                .toList());

        awaitEnded(20);
        assertThat(db.column("SELECT n FROM t ORDER BY place"))
                .isEqualTo(LongStream.range(0, 20).boxed().toList());
    }

    @Test
    void theProducersOfOneToDKeepOneOrder() throws Exception {
        db.execute("CREATE VIEW slow AS SELECT 0 AS n FROM pg_sleep(0.5)", "CREATE VIEW fast AS SELECT 1 AS n");
        routes(route -> route.from("seda:in")
                .toD("vertica-lookup:${body[table]}?keys=n&outputValue=n&pipelined=true")
                .to("direct:out"));

        queue(List.of(Map.of("table", "slow", "n", 0), Map.of("table", "fast", "n", 1)));

        awaitEnded(2);
        assertJson(bodies(out), "[0, 1]");
    }

    @Test
    void aTransactionDoesNotWaitForAnotherSendersWriteThatWaitsForItsLock() throws Exception {
        routes(route -> route.from("seda:in")
                .errorHandler(route.deadLetterChannel("direct:dead"))
                .to(APPEND)
                .to("direct:out"));

        new TransactionTemplate(new DataSourceTransactionManager(spy.dataSource())).executeWithoutResult(status -> {
            request("sql-execute:add?sql=INSERT INTO t (n) VALUES (0)", null);
            queue(numbered("n", 1));
            await().until(() -> !db.column(
                            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'")
                    .isEmpty());
            assertJson(request("vertica-select:t?outputFields=n", null), "[{n: 0}]");
            status.setRollbackOnly();
        });

        awaitEnded(1);
        assertThat(dead).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"sql-execute:add?sql=INSERT INTO t (n) VALUES ($n)", "direct:append"})
    void aRejectRouteOfAPipelinedWriteCanUseItsTableOrTheStepItselfFromAnotherThread(String again) throws Exception {
        routes(route -> {
            route.from("seda:in").to("direct:append").to("direct:out");
            route.from("direct:append").to(APPEND + "&rejectUri=direct:mend");
            route.from("direct:mend")
                    .threads(1)
                    .setBody(route.constant(Map.of("n", 2)))
                    .to(again)
                    .to("direct:dead");
        });

        queue(List.of(Map.of("n", 1), Map.of("n", -2), Map.of("n", 3)));

        awaitEnded(3);
        assertThat(db.column("SELECT n FROM t ORDER BY place")).containsExactly(1L, 2L, 3L);
    }

    @Test
    void aProfileThatOnlySizesThePoolLeavesNoTaskQueuedBehindOneThatWaitsForIt() throws Exception {
        ThreadPoolProfile profile = new ThreadPoolProfile("camelVertica");
        profile.setPoolSize(1);
        profile.setMaxPoolSize(8);
        context.getExecutorServiceManager().registerThreadPoolProfile(profile);
        routes(route -> route.from("seda:in")
                .to(APPEND)
                // Holds the first exchange's thread until the second has been written, which takes another thread.
                .process(exchange -> {
                    if (out.isEmpty()) {
                        queue(List.of(Map.of("n", 2)));
                        await().until(() -> db.column("SELECT n FROM t").size() == 2);
                    }
                })
                .to("direct:out"));

        queue(List.of(Map.of("n", 1)));

        awaitEnded(2);
    }

    @Test
    void aProducerThatToDEvictsWhileThrottlingHasSuspendedTheConsumerFinishesItsExchanges() throws Exception {
        routes(route -> route.from("seda:in")
                .routeId("throttled")
                .errorHandler(route.deadLetterChannel("direct:dead"))
                .process(exchange -> ServiceHelper.suspendService(
                        context.getRoute("throttled").getConsumer()))
                .split(route.body())
                .parallelProcessing()
                .toD(
                        "vertica-select:t?outputFields=RAW(COUNT(*) AS n, pg_sleep(0.2)::text AS slept)&label=part${body}",
                        1)
                .to("direct:out"));

        queue(List.of(List.of(1, 2, 3, 4)));

        awaitEnded(4);
        assertThat(dead)
                .extracting(exchange -> exchange.getProperty(Exchange.EXCEPTION_CAUGHT))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "vertica-lookup:t?keys=n&onMiss=passThrough&outputHeader=found",
                "vertica-select:t?where=n = $n&outputHeader=found",
                "sql-execute:add?sql=INSERT INTO t (n) VALUES ($n)"
            })
    void aStepThatLeavesTheBodyPassesOnTheDocumentThatItTookFromAStream(String uri) {
        assertJson(request(uri, new ByteArrayInputStream("{\"n\": 1}".getBytes(UTF_8))), "{n: 1}");
    }

    @Test
    void aLookupFromAHeaderToAHeaderLeavesAStreamUnread() {
        Exchange exchange = send(
                "vertica-lookup:t?keys=n=:#n&onMiss=passThrough&outputHeader=found",
                new ByteArrayInputStream("%PDF".getBytes(UTF_8)),
                Map.of("n", 1));

        assertThat((InputStream) bodyOf(exchange)).hasContent("%PDF");
    }

    @Test
    void aStreamFeedsStepsBehindSpringsProxyDuringATransactionOnAnotherDatabase() throws Exception {
        createNumbers(1);
        context.getRegistry().bind("proxy", new TransactionAwareDataSourceProxy(account));
        routes(route -> route.from("direct:in")
                .to("vertica-select:numbers?dataSource=#proxy&outputType=StreamList")
                .split(route.body())
                .streaming()
                .to("vertica-load:t?dataSource=#proxy&strategy=append"));

        try (Account other = new Account(db.accountUrl())) {
            new TransactionTemplate(new DataSourceTransactionManager(other))
                    .executeWithoutResult(status -> request("direct:in", null));
        }

        assertThat(db.column("SELECT n FROM t")).hasSize(10);
    }

    @Test
    void textThatAPipelinedStepCannotParseFailsInItsTurnAndNamesTheStep() throws Exception {
        routes(route -> route.from("seda:in")
                .errorHandler(route.deadLetterChannel("direct:out"))
                .to(APPEND)
                .to("direct:out"));

        queue(List.of("{\"n\": 1}", "{\"n\": ", "{\"n\": 3}"));

        awaitEnded(3);
        assertThat(caught(out.get(1))).hasMessageStartingWith("Step 't': The JSON ends too early");
    }

    /** Each exchange has a megabyte, and the first is held in the next step. About sixteen get in behind it. */
    @ParameterizedTest
    @ValueSource(strings = {"header", "variable", "node", "result"})
    void pendingBytesCountWhereverTheyAre(String where) throws Exception {
        db.execute("CREATE VIEW wide AS SELECT 1 AS n, repeat('x', 1 << 20) AS large ");
        String megabyte = "x".repeat(1 << 20);
        AtomicInteger entered = new AtomicInteger();
        CountDownLatch held = new CountDownLatch(1);
        routes(route -> route.from("seda:in")
                .process(exchange -> {
                    exchange.getMessage().setHeader("large", where.equals("header") ? megabyte : "");
                    exchange.setVariable("large", where.equals("variable") ? megabyte : "");
                    exchange.getMessage()
                            .setBody(Map.of("n", 1, "large", TextNode.valueOf(where.equals("node") ? megabyte : "")));
                    entered.incrementAndGet();
                })
                .to("vertica-lookup:wide?keys=n&cache=never&pipelined=true&outputValue="
                        + (where.equals("result") ? "large" : "n"))
                .setBody(route.constant(""))
                .to("direct:out")
                .process(exchange -> held.await()));

        // The first query ends only when the consumer has gone on, so the exchange is held on another thread.
        spy.beforeStatement(Spy.once("wide", sql -> await().until(() -> entered.get() > 1)));
        queue(numbered("n", 2));
        awaitEnded(1);
        queue(numbered("n", 28));

        try {
            await().during(Duration.ofMillis(200)).until(entered::get, count -> count == 18 || count == 19);
        } finally {
            held.countDown();
        }
        awaitEnded(30);
    }

    @Test
    void aTimeoutEndsTheWaitForAPipelinedWrite() throws Exception {
        routes(route -> {
            route.onException(StatementException.class).handled(true).to("direct:dead");
            route.from("seda:in")
                    .choice()
                    .when(route.simple("${body[n]} == 1"))
                    .to(APPEND)
                    .to("direct:out")
                    .otherwise()
                    .to("vertica-select:t?queryTimeout=100ms");
        });

        try (Connection other = account.getConnection();
                Statement statement = other.createStatement()) {
            other.setAutoCommit(false);
            statement.execute("LOCK TABLE t IN EXCLUSIVE MODE");
            queue(List.of(Map.of("n", 1), Map.of("n", 2)));
            await().until(() -> dead.size() == 1);
            other.rollback();
        }

        assertThat(caught(dead.get(0))).hasMessageContainingAll("pipelined write", "queryTimeout");
        await().until(() -> out.size() == 1);
    }
}
