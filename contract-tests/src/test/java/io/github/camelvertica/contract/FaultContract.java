package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.document.NoMatchException;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.jdbc.UnknownOutcomeException;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.FaultProxy;
import io.github.camelvertica.testkit.PostgresServer;
import io.github.camelvertica.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.support.DefaultExchange;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Connections that are cut or stalled, a server that crashes, and routes that stop. After each fault, every document is
 * accounted for, none is written twice, nothing leaks, and the next message works.
 */
abstract class FaultContract extends Contract {
    private static final String RETRY = "&retries=2&retryInterval=1ms";
    private static final String SELECT = "vertica-select:people?outputFields=name&where=id = $id&mergeMode=none";
    private static final String LOOKUP = "vertica-lookup:people?keys=id&outputValue=name&cache=never";
    private static final String INSERT = "sql-execute:add?sql=INSERT INTO log VALUES ($id)";
    private static final Object ANN = Map.of("id", 1);

    @Override
    String accountUrl() throws IOException {
        return throughProxy();
    }

    @BeforeEach
    void tables() throws SQLException {
        createPeople();
        db.execute("CREATE TABLE log (id INT)");
    }

    @AfterEach
    void theNextMessageWorksAndNoThreadIsLeft() throws Exception {
        try (FaultProxy unused = proxy) {
            proxy.down(false);
            proxy.stall(false);
            spy.beforeStatement(sql -> {});
            spy.beforeCommit(sql -> {});
            if (context.isStarted()) {
                // Idle connections that were cut are found out one by one.
                assertJson(request(SELECT + "&retries=20&retryInterval=100ms", ANN), "[{name: 'Ann'}]");
                context.stop();
            }
            await().untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                    .extracting(Thread::getName)
                    .noneMatch(name -> name.matches(".*(CamelVertica|camel-vertica).*")));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {SELECT, LOOKUP})
    void aCutBeforeAReadIsOneTransientFailureOrARetry(String read) {
        Object answer = request(read, ANN);

        spy.beforeStatement(Spy.once("", sql -> proxy.cut()));
        assertThat(failure(read, ANN))
                .isInstanceOfSatisfying(
                        StatementException.class,
                        lost -> assertThat(lost.isTransient()).isTrue());

        spy.beforeStatement(Spy.once("", sql -> proxy.cut()));
        assertThat(request(read + RETRY, ANN)).isEqualTo(answer);
    }

    @Test
    void aCutDuringAQueryIsOneDeadLetter() throws Exception {
        routes(route -> route.from("direct:in")
                .errorHandler(route.deadLetterChannel("direct:dead"))
                .to(sleepingSelect(2))
                .to("direct:out"));

        Future<?> sent = inBackground("direct:in", ANN);
        awaitSleepers(1);
        proxy.cut();
        sent.get();

        assertThat(out).isEmpty();
        assertThat(dead)
                .singleElement()
                .satisfies(letter -> assertThat(caught(letter)).hasMessageContaining("connection was lost"));
        awaitSleepers(0);
    }

    @Test
    void aCutMidStreamFailsTheExchangeAndIsNeverRetried() throws Exception {
        createNumbers(5);
        AtomicInteger rows = new AtomicInteger();
        routes(route -> route.from("direct:in")
                .to("vertica-select:numbers?outputFields=n, REPEAT('x', 500) AS filler&outputType=StreamList" + RETRY)
                .split(route.body())
                .streaming()
                .process(exchange -> {
                    if (rows.incrementAndGet() == 10) {
                        proxy.cut();
                    }
                }));

        assertThat(failure("direct:in", null)).isInstanceOf(StatementException.class);

        assertThat(rows.get()).isBetween(10, 99_999);
        assertThat(spy.connections()).as("one to describe, and one to read").isEqualTo(2);
    }

    @Test
    void anOutageFailsABatchOnceAndRejectsNothing() {
        request(LOOKUP, ANN);
        spy.takeStatements();
        spy.beforeStatement(sql -> proxy.cut());

        assertThat(failure(LOOKUP + "&rejectUri=direct:dead", numbered("id", 100)))
                .isInstanceOf(StatementException.class);
        assertThat(failure(LOOKUP + "&prefetch=true", numbered("id", 100))).isInstanceOf(StatementException.class);
        assertThat(failure(INSERT + "&rejectUri=direct:dead", numbered("id", 100)))
                .isInstanceOf(StatementException.class);

        assertThat(spy.takeStatements()).hasSize(3);
        assertThat(dead).isEmpty();
    }

    @Test
    void aWriteThatIsKnownNotToHaveCommittedIsRetried() throws SQLException {
        // The server does run it, inside a transaction that is never committed.
        spy.beforeStatement(Spy.once("INSERT", sql -> proxy.loseNextAnswer()));
        request(INSERT + RETRY, Map.of("id", -1));

        // More than one statement takes, so that the cut comes before the commit.
        spy.afterStatement(Spy.once("INSERT", sql -> proxy.cut()));
        request(INSERT + RETRY, numbered("id", 11_000));

        assertJson(db.rows("SELECT COUNT(*), COUNT(DISTINCT id) FROM log"), "[[11001, 11001]]");
    }

    @Test
    void anIteratorThatWasReadFromIsRetriedOnlyIfItWasKept() throws SQLException {
        spy.beforeStatement(Spy.once("INSERT", sql -> proxy.cut()));
        Iterator<?> documents = numbered("id", 6_000).iterator();

        if (has(Capability.SAVEPOINTS)) {
            assertThat(failure(INSERT + RETRY, documents)).hasMessageContaining("connection was lost");
            assertThat(db.column("SELECT id FROM log")).isEmpty();
        } else {
            // Without savepoints it is always kept, for the search for a bad document.
            request(INSERT + RETRY, documents);
            assertJson(db.rows("SELECT COUNT(*), COUNT(DISTINCT id) FROM log"), "[[6000, 6000]]");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                INSERT,
                INSERT + "&rejectUri=direct:dead",
                "vertica-load:log?strategy=append",
                "vertica-load:log?strategy=append&rejectUri=direct:dead"
            })
    void anIteratorThatWasNeverReadCanBeSentAgain(String write) throws SQLException {
        Iterator<?> documents = numbered("id", 2).iterator();
        request(write, List.of());
        spy.beforeConnection(Spy.once("", sql -> {
            throw new SQLException("refused", "08001");
        }));

        assertThat(failure(write, documents)).hasMessageContaining("No connection");
        request(write + RETRY, documents);

        assertThat(db.column("SELECT id FROM log")).hasSize(2);
    }

    @Test
    void whatHasCommittedIsNotRepeated() throws SQLException {
        String script = INSERT + "; SELECT 'second' AS s&autoCommit=true" + RETRY;
        spy.beforeStatement(Spy.once("second", sql -> proxy.cut()));

        assertThat(failure(script, ANN)).hasMessageContaining("Statement 1 stayed committed");
        assertThat(db.column("SELECT id FROM log")).containsExactly(1L);
    }

    @Test
    void aLostAnswerToACommitIsAnUnknownOutcomeAndIsNotRetried() throws SQLException {
        spy.beforeCommit(Spy.once("", sql -> proxy.loseNextAnswer()));
        assertThat(failure(INSERT + RETRY, numbered("id", 2)))
                .isInstanceOfSatisfying(
                        UnknownOutcomeException.class,
                        unknown -> assertThat(unknown.isTransient()).isFalse());
        assertThat(db.column("SELECT id FROM log ORDER BY id"))
                .as("it did commit")
                .containsExactly(0L, 1L);

        spy.beforeStatement(Spy.once("INSERT", sql -> proxy.loseNextAnswer()));
        assertThat(failure(INSERT + "&autoCommit=true" + RETRY, Map.of("id", 2)))
                .isInstanceOf(UnknownOutcomeException.class);
        assertThat(db.column("SELECT id FROM log")).doesNotHaveDuplicates();
    }

    @Test
    void aPermanentErrorIsNotRetried() {
        assertThat(failure("sql-execute:bad?sql=SELECT 1 / (id - id) FROM people" + RETRY, null))
                .isInstanceOfSatisfying(
                        StatementException.class,
                        refused -> assertThat(refused.getSqlState()).isEqualTo("22012"));
        assertThat(spy.takeStatements()).hasSize(1);
    }

    @Test
    void aTimeoutCancelsOnTheServerAndIsNotRetried() {
        assertThat(failure(sleepingSelect(120) + "&queryTimeout=300ms" + RETRY, ANN))
                .hasMessageContaining("queryTimeout");

        assertThat(spy.takeStatements()).hasSize(1);
        awaitSleepers(0);
    }

    @Test
    void aTimeoutEndsAStalledConnectionToo() {
        // The cancel cannot get through either.
        spy.beforeStatement(Spy.once("", sql -> {
            proxy.stall(true);
            proxy.down(true);
        }));

        assertThat(failure(SELECT + "&queryTimeout=100ms", ANN)).hasMessageContaining("queryTimeout");
    }

    @Test
    void aTimeoutDoesNotEndAStreamThatPausesAfterItsFirstRows() throws Exception {
        assumeTrue(db.engine() == Engine.POSTGRESQL, "The stand-in has the whole result before it sends any");
        routes(route -> route.from("direct:in")
                .to(
                        "sql-execute:slow?sql=SELECT n, pg_sleep(CASE n WHEN 20 THEN 6.5 ELSE 0 END)::text AS z FROM generate_series(1, 20) n&outputType=StreamList&queryTimeout=1s")
                .split(route.body())
                .streaming()
                .to("direct:out"));

        request("direct:in", null);

        assertThat(out).hasSize(20);
    }

    @Test
    void aTimeoutEndsAWriteToAServerThatHasStoppedReading() {
        assumeTrue(db.engine() != Engine.REDSHIFT_STAND_IN, "A load into Redshift does not stream");
        String text = "x".repeat(10_000);
        Iterator<?> endless = Stream.iterate(0, n -> n + 1)
                .peek(n -> proxy.freeze(n > 1_100))
                .map(n -> Map.of("v", text))
                .iterator();
        request("sql-execute:make?sql=CREATE TABLE texts (v VARCHAR(10000))", null);

        Exception failure = send("vertica-load:texts?strategy=append&queryTimeout=1s", endless)
                .getException();

        proxy.freeze(false);
        assertThat(failure).hasMessageContaining("queryTimeout");
    }

    @Test
    void aServerThatIsDownIsATransientFailure() {
        proxy.down(true);

        assertThat(failure(SELECT, ANN))
                .hasMessageContaining("No connection could be made")
                .isInstanceOfSatisfying(
                        StatementException.class,
                        down -> assertThat(down.isTransient()).isTrue());
    }

    @Test
    void retriesRideOutACrashOfTheServer() throws Exception {
        request(INSERT, ANN);

        spy.beforeStatement(Spy.once("INSERT", sql -> PostgresServer.shared().crash()));
        request(INSERT + "&retries=100&retryInterval=200ms", Map.of("id", 2));

        db.reconnect();
        assertThat(db.column("SELECT id FROM log ORDER BY id")).containsExactly(1L, 2L);
    }

    @Test
    void aStreamThatStarvesItsLookupSaysSo() throws Exception {
        try (Account small = new Account(proxy.url())) {
            small.setMaximumPoolSize(1);
            small.setConnectionTimeout(Duration.ofMillis(500));
            context.getRegistry().bind("small", small);
            routes(route -> route.from("direct:in")
                    .to("vertica-select:people?dataSource=#small&outputType=StreamList")
                    .split(route.body())
                    .streaming()
                    .stopOnException()
                    .to(LOOKUP + "&dataSource=#small"));

            assertThat(failure("direct:in", null)).hasStackTraceContaining("A StreamList holds one until it ends");
            assertThat(request(LOOKUP + "&dataSource=#small", ANN)).isEqualTo("Ann");
        }
        context.getRegistry().unbind("small");
    }

    @Test
    void aWireTappedStreamThrowsAndDoesNotLookEmpty() throws Exception {
        CountDownLatch parentDone = new CountDownLatch(1);
        routes(route -> {
            route.errorHandler(route.deadLetterChannel("direct:dead"));
            route.from("direct:in")
                    .to("vertica-select:people?outputType=StreamList")
                    .wireTap("direct:tap");
            route.from("direct:tap")
                    .process(exchange -> parentDone.await())
                    .split(route.body())
                    .to("direct:out");
        });

        request("direct:in", null);
        parentDone.countDown();

        await().until(() -> dead.size() == 1);
        assertThat(caught(dead.get(0))).hasMessageContaining("stream is closed");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "vertica-select:people?where=id = $id&outputFields=%s",
                "vertica-lookup:people?keys=id&outputValue=%s",
                "sql-execute:read?queuedQueries=cancel&sql=SELECT %s"
            })
    void aStopCancelsARead(String read) throws Exception {
        routes(route -> route.from("direct:in").routeId("slow").to(read.formatted(sleep(120))));
        Future<Exchange> sent = inBackground("direct:in", ANN);
        awaitSleepers(1);

        context.getRouteController().stopRoute("slow", 1, TimeUnit.MILLISECONDS);

        assertThat(sent.get().isFailed()).isTrue();
        awaitSleepers(0);
    }

    @Test
    void stoppingTheContextCancelsARead() throws Exception {
        routes(route -> route.from("direct:in").to(sleepingSelect(120)));
        Future<Exchange> sent = inBackground("direct:in", ANN);
        awaitSleepers(1);

        context.getShutdownStrategy().setTimeout(1);
        context.stop();

        assertThat(sent.get().isFailed()).isTrue();
        awaitSleepers(0);
    }

    @ParameterizedTest
    @CsvSource({"continue, false, 2", "cancel, false, 0", "cancel, true, 1"})
    void aStopLetsARunningWriteFinish(String queuedQueries, boolean autoCommit, int written) throws Exception {
        CountDownLatch running = new CountDownLatch(1);
        CountDownLatch stopped = new CountDownLatch(1);
        spy.beforeStatement(Spy.once("INSERT", sql -> {
            running.countDown();
            stopped.await();
        }));
        routes(route -> route.from("direct:in")
                .routeId("slow")
                .to(INSERT + "; INSERT INTO log VALUES (2)&queuedQueries=" + queuedQueries + "&autoCommit="
                        + autoCommit));
        Future<Exchange> sent = inBackground("direct:in", ANN);
        running.await();

        context.getRouteController().stopRoute("slow", 1, TimeUnit.MILLISECONDS);
        stopped.countDown();

        Exchange result = sent.get();
        assertThat(spy.cancels()).isZero();
        assertThat(db.column("SELECT id FROM log")).hasSize(written);
        // Camel fails any exchange that is still in a stopped route, so only the log tells the outcome.
        assertThat(Path.of(System.getProperty("org.slf4j.simpleLogger.logFile")))
                .content()
                .contains((written < 2 ? "failed" : "succeeded") + " after its route had stopped, for exchange "
                        + result.getExchangeId());
    }

    @Test
    void aWriteThatOutlivesItsRouteStillSendsItsRejects() throws Exception {
        db.execute("CREATE TABLE picky (id INT NOT NULL)");
        routes(route -> route.from("direct:in")
                .routeId("slow")
                .to("sql-execute:add?sql=INSERT INTO picky VALUES (NULLIF($id, 1))&rejectUri=direct:dead"));
        spy.beforeStatement(
                Spy.once("INSERT", sql -> context.getRouteController().stopRoute("slow", 1, TimeUnit.MILLISECONDS)));

        send("direct:in", numbered("id", 3));

        assertJson(bodies(dead), "[{id: 1}]");
        assertThat(db.column("SELECT id FROM picky")).containsExactlyInAnyOrder(0L, 2L);
    }

    @Test
    void aRouteStoppedAndStartedUnderLoadAccountsForEveryDocument() throws Exception {
        createNumbers(3);
        // A stop drains the queue.
        // If a busy machine makes it time out, Camel drops the exchange that seda has just taken.
        context.getShutdownStrategy().setTimeout(Duration.ofMinutes(2).toSeconds());
        routes(route -> route.from("seda:in?size=2000")
                .routeId("busy")
                .errorHandler(route.deadLetterChannel("direct:dead").useOriginalMessage())
                .to("vertica-lookup:numbers?keys=n=$id&cache=never&mergeMode=flat")
                .to(INSERT)
                .to("direct:out"));
        Thread load = new Thread(
                () -> numbered("id", 1_100).forEach(document -> template.sendBody("seda:in?size=2000", document)));

        load.start();
        for (int round = 1; round <= 2; round++) {
            int progress = round * 100;
            await().pollInterval(Duration.ofMillis(1)).pollDelay(Duration.ZERO).until(() -> out.size() >= progress);
            context.getRouteController().stopRoute("busy");
            context.getRouteController().startRoute("busy");
        }
        load.join();

        await().atMost(Duration.ofMinutes(1)).until(() -> out.size() + dead.size() == 1_100);
        assertJson(db.rows("SELECT COUNT(*), COUNT(DISTINCT id) FROM log"), "[[1000, 1000]]");
        assertThat(dead).hasSize(100).allMatch(letter -> caught(letter) instanceof NoMatchException);
    }

    private String sleep(int seconds) {
        return (db.engine().isVertica() ? "SLEEP(" : "pg_sleep(") + seconds + ")";
    }

    private String sleepingSelect(int seconds) {
        return "vertica-select:people?where=id = $id&outputFields=" + sleep(seconds);
    }

    private Future<Exchange> inBackground(String uri, Object body) {
        Exchange exchange = new DefaultExchange(context);
        exchange.getMessage().setBody(body);
        return CompletableFuture.supplyAsync(() -> template.send(uri, exchange), task -> new Thread(task).start());
    }

    /** Asks the PostgreSQL that runs the statements, which is also behind a stand-in. */
    private static void awaitSleepers(int count) {
        await().pollInterval(Duration.ofMillis(20)).until(() -> {
            try (TestDatabase server = Engine.POSTGRESQL.create()) {
                return server.column("SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgSleep'")
                                .size()
                        == count;
            }
        });
    }
}
