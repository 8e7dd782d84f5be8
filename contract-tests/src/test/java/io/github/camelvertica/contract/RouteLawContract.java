package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.internal.step.VerticaComponent;
import io.github.camelvertica.testkit.TestDatabase;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.camel.processor.aggregate.UseLatestAggregationStrategy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;

/**
 * The route law: under default options a step changes nothing about how its route runs. With {@code pipelined=true} later
 * steps move to another thread, and still run one at a time, in order, and on the data that they would otherwise see.
 */
abstract class RouteLawContract extends Contract {
    private static final int ACCOUNTS = 4;

    @BeforeEach
    void accounts() throws SQLException {
        db.execute(
                "CREATE TABLE accounts (id INT, balance INT)",
                "INSERT INTO accounts VALUES (0, 0), (1, 0), (2, 0), (3, 0)",
                "CREATE TABLE ledger (id INT, n INT)");
        createNumbers(2);
    }

    private void sendAll(String uri, List<?> bodies) {
        bodies.forEach(body -> template.sendBody(uri, body));
        await().atMost(Duration.ofMinutes(2)).until(() -> out.size() + dead.size() == bodies.size());
        assertThat(dead).isEmpty();
    }

    private static List<Map<String, Object>> randomIds(long seed, int count, int bound) {
        return new Random(seed)
                .ints(count, 0, bound)
                .mapToObj(id -> Map.<String, Object>of("id", id))
                .toList();
    }

    /** The oracle counts in Java. The middle step is another lookup, which may let the next message catch up. */
    @ParameterizedTest
    @CsvSource({"1, false, false", "2, true, false", "3, false, true", "4, true, true"})
    void oneConsumerThatReadsAndWritesABalanceLosesNoUpdate(long seed, boolean pipelined, boolean middle)
            throws Exception {
        routes(route -> route.from("seda:in")
                .errorHandler(route.deadLetterChannel("direct:dead"))
                .to("vertica-lookup:accounts?keys=id&outputFields=balance&mergeMode=flat&pipelined=" + pipelined)
                .to("direct:middle")
                .to(
                        "sql-execute:add?sql=RAW(UPDATE accounts SET balance = CAST($balance AS INT) + 1 WHERE id = $id)&pipelined="
                                + pipelined)
                .to("direct:out"));
        routes(route -> route.from("direct:middle")
                .to("vertica-lookup:numbers?keys=n=$id&cache=never&outputHeader=n&pipelined=" + middle));
        List<Map<String, Object>> messages = randomIds(seed, 24, ACCOUNTS);

        sendAll("seda:in", messages);

        assertThat(db.column("SELECT balance FROM accounts ORDER BY id"))
                .isEqualTo(IntStream.range(0, ACCOUNTS)
                        .mapToObj(id -> messages.stream()
                                .filter(message -> message.get("id").equals(id))
                                .count())
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLookupSeesWhatAPipelinedWriteOfTheMessageBeforeHasPending(boolean pipelinedLookup) throws Exception {
        routes(route -> route.from("seda:in")
                .errorHandler(route.deadLetterChannel("direct:dead"))
                .to("vertica-lookup:ledger?keys=id&outputValue=COUNT(*)&into=n&pipelined=" + pipelinedLookup)
                .to("sql-execute:add?sql=INSERT INTO ledger VALUES ($id, $n)&pipelined=true")
                .to("direct:out"));

        sendAll("seda:in", randomIds(5, 16, 1));

        assertThat(db.column("SELECT n FROM ledger ORDER BY n"))
                .isEqualTo(LongStream.range(0, 16).boxed().toList());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void cachedLookupsInARowKeepTheOrderAndRunLaterStepsOneAtATime(boolean pipelined) throws Exception {
        AtomicInteger inside = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        routes(route -> route.from("seda:in?size=5000")
                .errorHandler(route.deadLetterChannel("direct:dead"))
                .to("vertica-lookup:numbers?keys=n=$id&outputHeader=first&cacheSize=20&pipelined=" + pipelined)
                .to("vertica-lookup:numbers?keys=n=$other&outputHeader=second&cacheSize=21&pipelined=" + pipelined)
                .process(exchange -> {
                    most.accumulateAndGet(inside.incrementAndGet(), Math::max);
                    LockSupport.parkNanos(20_000);
                    inside.decrementAndGet();
                })
                .to("direct:out"));
        Random random = new Random(6);
        List<Map<String, Integer>> messages = IntStream.range(0, pipelined ? 1_000 : 60)
                .mapToObj(place -> Map.of("place", place, "id", random.nextInt(24), "other", random.nextInt(24)))
                .toList();

        sendAll("seda:in", messages);

        assertThat(bodies(out)).isEqualTo(messages);
        assertThat(most).hasValue(1);
    }

    @Test
    void concurrentCallersEachGoOnInTheirOwnThread() throws Exception {
        ThreadLocal<Integer> caller = new ThreadLocal<>();
        routes(route -> route.from("direct:in")
                .to("vertica-lookup:numbers?keys=n=$id&cache=never&mergeMode=flat")
                .to("sql-execute:add?sql=INSERT INTO ledger VALUES ($id, $n)")
                .process(exchange -> exchange.getMessage().setHeader("caller", caller.get())));

        List<Object> seen = atOnce(8, id -> {
            caller.set(id);
            return send("direct:in", Map.of("id", id)).getMessage().getHeader("caller");
        });

        assertThat(seen).isEqualTo(IntStream.range(0, 8).boxed().toList());
        assertThat(db.column("SELECT n FROM ledger WHERE id = n")).hasSize(8);
    }

    @Test
    void behindARoutingDataSourceEachTenantGetsItsOwnRowsAndTypes() throws Exception {
        ThreadLocal<Integer> tenant = new ThreadLocal<>();
        try (TestDatabase other = db.engine().create();
                Account second = new Account(other.accountUrl())) {
            db.execute("CREATE TABLE zips (zip INT, town VARCHAR(9))", "INSERT INTO zips VALUES (501, 'first')");
            other.execute(
                    "CREATE TABLE zips (zip VARCHAR(5), town VARCHAR(9))",
                    "INSERT INTO zips VALUES ('00501', 'second')");
            AbstractRoutingDataSource routing = new AbstractRoutingDataSource() {
                @Override
                protected Object determineCurrentLookupKey() {
                    return tenant.get();
                }
            };
            routing.setTargetDataSources(Map.of(0, account, 1, second));
            routing.afterPropertiesSet();
            context.getRegistry().bind("tenants", routing);
            context.getComponent("vertica-lookup", VerticaComponent.class)
                    .getOptions()
                    .setSharedDataSource(null);
            String lookup = "vertica-lookup:zips?dataSource=#tenants&keys=zip&outputValue=town";
            routes(route -> route.from("direct:in")
                    .to(lookup + "&prefetch=true")
                    .split(route.body(), new UseLatestAggregationStrategy())
                    .to(lookup));

            List<Object> towns = atOnce(4, caller -> {
                tenant.set(caller % 2);
                return List.of(
                        request(lookup, Map.of("zip", "00501")), request("direct:in", List.of(Map.of("zip", "00501"))));
            });

            assertJson(towns, "[['first', 'first'], ['second', 'second'], ['first', 'first'], ['second', 'second']]");
            assertThat(startFailure(lookup + "&preload=true")).hasMessageContaining("sharedDataSource=true");
            assertThat(startFailure(lookup + "&pipelined=true")).hasMessageContaining("sharedDataSource=true");
        }
    }

    @Test
    void aProducerThatToDHasEvictedFinishesItsExchanges() throws Exception {
        routes(route -> route.from("direct:in")
                .toD("vertica-lookup:numbers?keys=n&cache=never&outputValue=n&label=${header.label}", 1));

        // While the first exchange is in its step, others with new URIs push its producer out of the cache.
        spy.beforeConnection(Spy.once(
                "",
                sql -> CompletableFuture.runAsync(() -> Stream.of("b", "c", "d")
                                .forEach(label -> bodyOf(send("direct:in", Map.of("n", 2), Map.of("label", label)))))
                        .get()));

        assertJson(bodyOf(send("direct:in", Map.of("n", 1), Map.of("label", "a"))), "1");
    }
}
