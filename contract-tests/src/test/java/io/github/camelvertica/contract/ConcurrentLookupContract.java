package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelvertica.account.Account;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Concurrent exchanges, which a lookup gathers. Each test holds the first query until it is ready. */
abstract class ConcurrentLookupContract extends Contract {
    private static final String LOOKUP = "vertica-lookup:numbers?keys=n&cache=never&mergeMode=flat";

    private final CountDownLatch firstQuery = new CountDownLatch(1);
    private final AtomicInteger entered = new AtomicInteger();
    private final Set<Thread> queryThreads = ConcurrentHashMap.newKeySet();

    @BeforeEach
    void numbers() throws SQLException {
        createNumbers(2);
        spy.beforeStatement(sql -> {
            queryThreads.add(Thread.currentThread());
            firstQuery.await();
        });
    }

    @AfterEach
    void release() {
        firstQuery.countDown();
    }

    private void routeFromQueue(String lookup) throws Exception {
        routes(route -> route.from("seda:in")
                .routeId("queue")
                .errorHandler(route.deadLetterChannel("direct:dead"))
                .process(exchange -> entered.incrementAndGet())
                .to(lookup + "&pipelined=true")
                .to("direct:out"));
    }

    @Test
    void exchangesBehindOneConsumerShareQueriesAndKeepTheirOrder() throws Exception {
        routeFromQueue(LOOKUP);
        numbered("n", 100).forEach(document -> template.sendBody("seda:in", document));
        await().until(() -> entered.get() == 100);

        firstQuery.countDown();

        await().until(() -> out.size() == 100);
        assertThat(comparable(bodies(out))).isEqualTo(comparable(numbered("n", 100)));
        assertThat(spy.takeStatements()).hasSizeLessThanOrEqualTo(3);
    }

    @Test
    void whatCannotBeBatchedRunsOnEachCallersOwnThread() throws Exception {
        String distinct = "vertica-lookup:numbers?keys=n&cache=never&outputFields=DISTINCT n";
        firstQuery.countDown();
        request(distinct, Map.of("n", 0));
        CyclicBarrier allQuerying = new CyclicBarrier(3);
        spy.beforeStatement(sql -> allQuerying.await(1, TimeUnit.MINUTES));

        List<Future<Object>> answers = numbered("n", 3).stream()
                .<Future<Object>>map(document -> template.asyncRequestBody(distinct, document))
                .toList();

        for (int n = 0; n < 3; n++) {
            assertJson(((Map<?, ?>) answers.get(n).get()).get("n"), String.valueOf(n));
        }
    }

    @Test
    void oneCallersBadKeyFailsNoOtherExchange() throws Exception {
        routeFromQueue("vertica-lookup:numbers?where=n = CAST(CAST($n AS VARCHAR(9)) AS INT)&mergeMode=none");
        for (Object body : (List<?>) json("[{n: 1}, {n: 2}, {n: 'refused'}, {}, {n: 3}, {n: 100}, {n: 4}]")) {
            template.sendBody("seda:in", body);
        }
        await().until(() -> entered.get() == 7);

        firstQuery.countDown();

        await().until(() -> out.size() + dead.size() == 7);
        assertJson(bodies(out), "[{n: 1}, {n: 2}, {n: 3}, {n: 4}]");
        assertJson(bodies(dead), "[{n: 'refused'}, {}, {n: 100}]");
    }

    @Test
    void pendingWorkIsBoundedInBytes() throws Exception {
        routeFromQueue(LOOKUP);
        String megabyte = "x".repeat(1 << 20);

        IntStream.range(0, 100).forEach(n -> template.sendBody("seda:in", Map.of("n", n, "large", megabyte)));

        // Sixteen are pending, and the consumer is held back with the next exchange.
        await().during(Duration.ofMillis(200)).until(() -> entered.get() == 17);
        firstQuery.countDown();
        await().until(() -> out.size() == 100);
    }

    @Test
    void aStopFailsEveryWaitingExchange() throws Exception {
        routes(route -> route.from("direct:in").routeId("waiting").to(LOOKUP));
        List<CompletableFuture<Exchange>> sent = numbered("n", 5).stream()
                .map(document -> CompletableFuture.supplyAsync(
                        () -> send("direct:in", document), task -> new Thread(task).start()))
                .toList();
        await().until(() ->
                !queryThreads.isEmpty() && context.getInflightRepository().size("waiting") == 5);

        context.getRouteController().stopRoute("waiting", 1, TimeUnit.MILLISECONDS);
        firstQuery.countDown();
        for (CompletableFuture<Exchange> exchange : sent) {
            assertThat(exchange.get().isFailed()).isTrue();
        }
        context.getRouteController().startRoute("waiting");
        assertJson(request("direct:in", Map.of("n", 7)), "{n: 7}");
    }

    @Test
    void aRouteThatUsesALookupTwiceOnOneConnectionDoesNotDeadlock() throws Exception {
        try (Account single = new Account(db.accountUrl())) {
            single.setMaximumPoolSize(1);
            context.getRegistry().bind("single", single);
            String lookup = LOOKUP + "&dataSource=#single&batchSize=2&pipelined=true";
            routes(route -> {
                route.from("seda:in?concurrentConsumers=3")
                        .to("direct:twice")
                        .process(exchange -> request("direct:twice", Map.of("n", 1)))
                        .to("direct:out");
                route.from("direct:twice").to(lookup).to(lookup);
            });

            numbered("n", 100).forEach(document -> template.sendBody("seda:in", document));

            await().atMost(Duration.ofMinutes(1)).until(() -> out.size() == 100);
        }
    }

    @Test
    void sequentialAndParallelSplitsGetEveryAnswer() throws Exception {
        firstQuery.countDown();
        routes(route -> {
            route.from("direct:sequential")
                    .split(route.body())
                    .to(LOOKUP + "&pipelined=true")
                    .to("direct:out");
            route.from("direct:parallel")
                    .split(route.body())
                    .parallelProcessing()
                    .to(LOOKUP)
                    .to("direct:out");
        });

        request("direct:sequential", numbered("n", 100));
        assertThat(comparable(bodies(out))).isEqualTo(comparable(numbered("n", 100)));

        request("direct:parallel", numbered("n", 100));
        assertThat(bodies(out)).hasSize(200).extracting(Contract::comparable).containsAll((List<?>)
                comparable(numbered("n", 100)));
    }
}
