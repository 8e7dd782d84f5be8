package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelvertica.select.SelectComponent;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.builder.AggregationStrategies;
import org.apache.camel.builder.Builder;
import org.apache.camel.builder.DeadLetterChannelBuilder;
import org.apache.camel.component.seda.SedaEndpoint;
import org.apache.camel.health.HealthCheck;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.processor.aggregate.MemoryAggregationRepository;
import org.apache.camel.spring.spi.SpringTransactionPolicy;
import org.apache.camel.support.ScheduledPollConsumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;

/** When a consumer's position moves, in the routes that users write. None of it depends on the database. */
@OnDatabase(Engine.DUCKDB)
class ConsumerRouteTest extends PollingContract {
    private static final String BY_ID = "source?checkpoint=sync&incrementalKey=id&lag=0s";
    private static final String LOAD = "vertica-load:target?strategy=append";
    private static final String FAILS_SECOND =
            "sql-execute:picky?sql=INSERT INTO target VALUES (CASE WHEN $id = 2 THEN error('no') END)";

    @BeforeEach
    void createTables() throws SQLException {
        db.execute(
                "CREATE TABLE source (id INT)", "INSERT INTO source VALUES (1), (2)", "CREATE TABLE target (id INT)");
    }

    private List<Object> position() throws SQLException {
        return db.column("SELECT last_position FROM camel_vertica_checkpoints");
    }

    static Stream<Named<Consumer<RouteDefinition>>> noSuccess() {
        RuntimeException failure = new IllegalStateException("no");
        return Stream.of(
                Named.of("a failure", from -> from.to(LOAD).throwException(failure)),
                Named.of(
                        "a handled failure",
                        from -> from.onException(Exception.class)
                                .handled(true)
                                .end()
                                .to(LOAD)
                                .throwException(failure)),
                Named.of(
                        "a dead letter",
                        from -> from.errorHandler(new DeadLetterChannelBuilder("direct:dead"))
                                .to(LOAD)
                                .throwException(failure)),
                Named.of(
                        "a continued failure",
                        from -> from.onException(Exception.class)
                                .maximumRedeliveries(1)
                                .redeliveryDelay(0)
                                .continued(true)
                                .end()
                                .to(LOAD)
                                .throwException(failure)),
                Named.of("a rollback", from -> from.to(LOAD).markRollbackOnly()),
                Named.of(
                        "a failed part", from -> from.split().body().streaming().throwException(failure)),
                Named.of(
                        "a failure after a copy has gone to seda",
                        from -> from.convertBodyTo(List.class).to("seda:read").throwException(failure)),
                Named.of(
                        "a failure between two sedas",
                        from -> from.convertBodyTo(List.class).to("seda:fails")),
                Named.of("a full queue", from -> from.to("seda:full?size=1")),
                Named.of(
                        "a full queue that a redelivery finds empty",
                        from -> from.onException(Exception.class)
                                .maximumRedeliveries(1)
                                .redeliveryDelay(0)
                                .onRedelivery(exchange -> exchange.getContext()
                                        .getEndpoint("seda:full?size=1", SedaEndpoint.class)
                                        .purgeQueue())
                                .end()
                                .to("seda:full?size=1")),
                Named.of(
                        "a split that a part has stopped",
                        from -> from.split()
                                .body()
                                .streaming()
                                .stopOnException()
                                .stop()),
                Named.of(
                        "a failed step that an aggregation strategy hides",
                        from -> from.split(Builder.body(), AggregationStrategies.groupedBody())
                                .to(FAILS_SECOND)),
                Named.of(
                        "the same inside a plain split",
                        from -> from.setBody(exchange ->
                                        List.of(exchange.getMessage().getBody()))
                                .split()
                                .body()
                                .split(Builder.body(), AggregationStrategies.groupedBody())
                                .to(FAILS_SECOND)),
                Named.of(
                        "the same in a multicast",
                        from -> from.convertBodyTo(List.class)
                                .multicast(AggregationStrategies.groupedBody())
                                .to(LOAD, FAILS_SECOND)),
                Named.of(
                        "a continued failure before a doTry",
                        from -> from.onException(Exception.class)
                                .continued(true)
                                .end()
                                .convertBodyTo(List.class)
                                .to(FAILS_SECOND)
                                .doTry()
                                .to("direct:out")
                                .doCatch(Exception.class)
                                .to("direct:dead")),
                Named.of(
                        "a load of a stream that a split has read",
                        from -> from.split()
                                .body()
                                .streaming()
                                .to("direct:out")
                                .end()
                                .to(LOAD + "&checkpoint=sync")),
                Named.of(
                        "a split of a stream that a load has read",
                        from -> from.multicast()
                                .to(LOAD)
                                .split()
                                .body()
                                .streaming()
                                .to("direct:out")),
                Named.of("a redelivery that finds the stream read", ConsumerRouteTest::readsAndFailsOnce),
                Named.of("the same behind seda", from -> from.to("seda:once")),
                Named.of("an unread stream", from -> from.to("direct:out")),
                Named.of(
                        "a stream that is read in part",
                        from -> from.process(exchange ->
                                exchange.getMessage().getBody(Iterator.class).next())),
                Named.of(
                        "a disabled step",
                        from -> from.split().body().to("direct:out").end().to(LOAD + "&executionMode=Disabled")));
    }

    /** As a batch of another component does, whose write fails after it has taken the rows. */
    private static void readsAndFailsOnce(RouteDefinition from) {
        from.onException(Exception.class)
                .maximumRedeliveries(1)
                .redeliveryDelay(0)
                .end()
                .process(exchange -> {
                    Iterator<?> rows = exchange.getMessage().getBody(Iterator.class);
                    if (rows.hasNext()) {
                        rows.forEachRemaining(row -> {});
                        throw new IllegalStateException("once");
                    }
                });
    }

    static Stream<Named<Consumer<RouteDefinition>>> failuresThatTheRouteSettles() {
        return Stream.of(
                Named.of(
                        "a caught failure",
                        from -> from.doTry()
                                .to(FAILS_SECOND)
                                .doCatch(Exception.class)
                                .to("direct:dead")),
                Named.of(
                        "a caught split",
                        from -> from.doTry()
                                .to("direct:parts")
                                .doCatch(Exception.class)
                                .to("direct:dead")),
                Named.of(
                        "a part's dead letter",
                        from -> from.errorHandler(new DeadLetterChannelBuilder("direct:dead"))
                                .split()
                                .body()
                                .to(FAILS_SECOND)),
                Named.of("a failover", from -> from.loadBalance().failover().to(FAILS_SECOND, "direct:dead")),
                Named.of(
                        "a failover in a split",
                        from -> from.split().body().loadBalance().failover().to(FAILS_SECOND, "direct:dead")),
                Named.of(
                        "a circuit breaker's fallback",
                        from -> from.split()
                                .body()
                                .circuitBreaker()
                                .to(FAILS_SECOND)
                                .onFallback()
                                .to("direct:dead")));
    }

    @ParameterizedTest
    @MethodSource("failuresThatTheRouteSettles")
    void thePositionMovesAfter(Consumer<RouteDefinition> steps) throws Exception {
        routes(route -> route.from("direct:parts")
                .errorHandler(route.noErrorHandler())
                .split()
                .body()
                .to(FAILS_SECOND));

        consumer(BY_ID + "&outputType=SelectList", steps).run();

        assertThat(dead).hasSize(1);
        assertThat(position()).containsExactly("2");
    }

    @ParameterizedTest
    @MethodSource("noSuccess")
    @Timeout(20)
    void thePositionStaysAfter(Consumer<RouteDefinition> steps) throws Exception {
        routes(route -> {
            route.from("seda:read?pollTimeout=10").to("direct:out");
            readsAndFailsOnce(route.from("seda:once?pollTimeout=10"));
            route.from("seda:fails?pollTimeout=10").to("seda:read").throwException(new IllegalStateException("no"));
        });
        template.sendBody("seda:full?size=1", "first");
        consumer(BY_ID, steps).run();

        assertThat(errors).isEmpty();
        assertThat(position()).isEmpty();
    }

    @Test
    void aLaterRedeliveryDoesNotHideALoadThatFailedAndWasContinued() throws Exception {
        AtomicInteger attempts = new AtomicInteger();
        consumer(
                        BY_ID + "&outputType=SelectList",
                        from -> from.onException(Exception.class)
                                .maximumRedeliveries(1)
                                .redeliveryDelay(0)
                                .continued(true)
                                .end()
                                .to("vertica-load:absent?strategy=append&createTable=false")
                                .process(exchange -> {
                                    if (attempts.incrementAndGet() == 1) {
                                        throw new IllegalStateException("once");
                                    }
                                }))
                .run();

        assertThat(attempts).hasValue(2);
        assertThat(position()).isEmpty();
    }

    @Test
    void aLoadThatPassesOnItsRedeliveryMovesIt() throws Exception {
        spy.beforeStatement(Spy.once("INSERT INTO target", sql -> {
            throw new SQLException("down", "08006");
        }));
        consumer(
                        BY_ID + "&outputType=SelectList",
                        from -> from.onException(Exception.class)
                                .maximumRedeliveries(1)
                                .redeliveryDelay(0)
                                .end()
                                .to("sql-execute:add?sql=INSERT INTO target SELECT $id")
                                .to("direct:out"))
                .run();

        assertThat(out.get(0).getMessage().getHeader(Exchange.REDELIVERED)).isEqualTo(true);
        assertThat(position()).containsExactly("2");
    }

    @Test
    void aRedeliveryThatSucceedsMovesIt() throws Exception {
        AtomicInteger attempts = new AtomicInteger();
        consumer(
                        BY_ID,
                        from -> from.onException(Exception.class)
                                .maximumRedeliveries(1)
                                .redeliveryDelay(0)
                                .end()
                                .to(LOAD)
                                .process(exchange -> {
                                    if (attempts.incrementAndGet() == 1) {
                                        throw new IllegalStateException("once");
                                    }
                                }))
                .run();

        assertThat(position()).containsExactly("2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "&checkpoint=sync"})
    void behindSedaThePollLastsUntilTheOtherRouteHasEnded(String moves) throws Exception {
        routes(route -> route.from("seda:rows?pollTimeout=10").delay(50).to(LOAD + moves));
        Runnable poll = consumer(BY_ID, from -> from.to("seda:rows"));
        poll.run();
        poll.run();

        assertThat(position()).containsExactly("2");
        assertThat(db.column("SELECT id FROM target")).containsExactly(1L, 2L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "&outputType=SelectList"})
    void aRejectedPartDoesNotEndASplitThatStopsOnExceptions(String output) throws Exception {
        db.execute("CREATE TABLE picky (id INT CHECK (id > 1))");
        consumer(
                        BY_ID + "&orderBy=id" + output,
                        from -> from.split()
                                .body()
                                .streaming()
                                .stopOnException()
                                .to("vertica-load:picky?strategy=append&rejectUri=direct:dead")
                                .to("direct:out"))
                .run();

        assertThat(db.column("SELECT id FROM picky")).containsExactly(2L);
        assertThat(dead).hasSize(1);
        assertThat(out).hasSize(1);
        assertThat(position()).containsExactly("2");
    }

    static Stream<Named<Consumer<RouteDefinition>>> partsInMemory() {
        return Stream.of(
                Named.of("seda in a split", from -> from.split().body().to("seda:rows")),
                Named.of("seda in a multicast", from -> from.multicast().to("direct:out", "seda:rows")),
                Named.of("a second queue", from -> from.to("direct:queue").to("seda:more")),
                Named.of(
                        "a resequencer",
                        from -> from.split()
                                .body()
                                .resequence(Builder.simple("${body[id]}"))
                                .to(LOAD)),
                Named.of(
                        "an aggregator that names its memory",
                        from -> from.split()
                                .body()
                                .aggregate(Builder.constant("all"), AggregationStrategies.groupedBody())
                                .aggregationRepository(new MemoryAggregationRepository())
                                .completionSize(5)
                                .to(LOAD)),
                Named.of("a queue that discards", from -> from.to("seda:rows?discardWhenFull=true")),
                Named.of("one that needs no consumer", from -> from.to("seda:rows?discardIfNoConsumers=true")),
                Named.of("one that is purged", from -> from.to("seda:purged")),
                Named.of("seda behind direct", from -> from.split().body().to("direct:queue")),
                Named.of(
                        "an aggregator",
                        from -> from.split()
                                .body()
                                .aggregate(Builder.constant("all"), AggregationStrategies.groupedBody())
                                .completionSize(5)
                                .to(LOAD)));
    }

    @ParameterizedTest
    @MethodSource("partsInMemory")
    void refusesToStartARouteThatWouldKeepRowsIn(Consumer<RouteDefinition> steps) throws Exception {
        routes(route -> {
            route.from("direct:queue").to("seda:rows");
            route.from("seda:purged?purgeWhenStopping=true&pollTimeout=10").to(LOAD);
        });

        assertThat(startFailure(route -> steps.accept(route.from("vertica-select:" + BY_ID))))
                .hasMessageContainingAll("Step 'source'", "only in memory");
        assertThat(spy.connections()).isZero();
    }

    static Stream<Arguments> passingOverRows() {
        return Stream.of(
                misplaced(
                        "stopOnException",
                        from -> from.split()
                                .body()
                                .split()
                                .body()
                                .stopOnException()
                                .to(LOAD)),
                misplaced("onFallback", from -> from.circuitBreaker().to(LOAD)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("passingOverRows")
    void refusesToStartARouteThatWouldPassOverRows(String advice, Consumer<RouteDefinition> steps) {
        assertThat(startFailure(route -> steps.accept(route.from("vertica-select:" + BY_ID))))
                .hasMessageContainingAll("Step 'source'", advice);
    }

    @Test
    void splitsThatAllStopOnExceptionsFailThePollAndAnOpenBreakerMayThrow() throws Exception {
        consumer(
                        BY_ID + "&chunkSize=5",
                        from -> from.errorHandler(new DeadLetterChannelBuilder("direct:dead"))
                                .split()
                                .body()
                                .stopOnException()
                                .split()
                                .body()
                                .stopOnException()
                                .circuitBreaker()
                                .resilience4jConfiguration()
                                .throwExceptionWhenHalfOpenOrOpenState(true)
                                .end()
                                .to(FAILS_SECOND))
                .run();

        assertThat(db.column("SELECT COUNT(*) FROM target")).containsExactly(1L);
        assertThat(position()).isEmpty();
    }

    @Test
    void eachBranchOfAChoiceMayHaveAQueue() throws Exception {
        routes(route -> route.from("seda:rows").to(LOAD));

        consumer(
                        BY_ID,
                        from -> from.choice()
                                .when(exchange -> false)
                                .to("seda:more")
                                .otherwise()
                                .to("seda:rows"))
                .run();

        assertThat(position()).containsExactly("2");
    }

    @Test
    void theLogNamesAQueueThatHasDroppedThePollAndARestartGivesItsRowsAgain() throws Exception {
        try (CapturedLog log = new CapturedLog()) {
            SedaEndpoint queue = context.getEndpoint("seda:rows", SedaEndpoint.class);
            routes(route -> route.from("vertica-select:" + BY_ID + "&initialDelay=0&delay=10")
                    .routeId("sync")
                    .to("seda:rows"));
            await().until(() -> queue.getCurrentQueueSize() == 1);
            queue.purgeQueue();

            await().untilAsserted(() -> assertThat(log.entries())
                    .anySatisfy(
                            entry -> assertThat(entry).contains("Step 'source'", "from seda:rows", "route 'sync'")));
        }
        context.getRouteController().stopRoute("sync", 1, TimeUnit.MILLISECONDS);
        routes(route -> route.from("seda:rows?pollTimeout=10").to(LOAD));
        context.getRouteController().startRoute("sync");

        await().untilAsserted(() -> assertThat(position()).containsExactly("2"));
        assertThat(db.column("SELECT id FROM target")).containsExactly(1L, 2L);
    }

    @Test
    void partsMayGoToASedaThatIsWaitedForOrToAWireTap() throws Exception {
        routes(route -> route.from("seda:rows?pollTimeout=10").to(LOAD));
        consumer(BY_ID, from -> from.split().body().wireTap("seda:log").to("seda:rows?waitForTaskToComplete=Always"))
                .run();

        assertThat(db.column("SELECT id FROM target")).containsExactlyInAnyOrder(1L, 2L);
        assertThat(position()).containsExactly("2");
    }

    static Stream<Arguments> misplaced() {
        String moving = LOAD + "&checkpoint=sync";
        return Stream.of(
                misplaced("inside a split", from -> from.split().body().to(moving)),
                misplaced("does not come from a consumer", from -> from.to(LOAD + "&checkpoint=other")),
                misplaced("in another place", from -> from.to(moving + "&checkpointTable=elsewhere")),
                misplaced(
                        "not been read to their end",
                        from -> from.to("sql-execute:add?checkpoint=sync&sql=INSERT INTO target VALUES (0)")));
    }

    private static Arguments misplaced(String reason, Consumer<RouteDefinition> steps) {
        return Arguments.of(reason, steps);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("misplaced")
    void aStepThatCannotStandForThePollWritesNothing(String reason, Consumer<RouteDefinition> steps) throws Exception {
        consumer(
                        BY_ID,
                        from -> steps.accept((RouteDefinition) from.onException(Exception.class)
                                .to("direct:dead")
                                .end()))
                .run();

        assertThat(caught(dead.get(0))).hasMessageContaining(reason);
        assertThat(position()).isEmpty();
        assertThat(db.column("SELECT id FROM target")).isEmpty();
    }

    @Test
    void twoLoadsAndThePositionCommitTogetherInATransactedRoute() throws Exception {
        db.execute("CREATE TABLE second (id INT)");
        context.getRegistry()
                .bind("required", new SpringTransactionPolicy(new DataSourceTransactionManager(spy.dataSource())));
        AtomicBoolean failing = new AtomicBoolean(true);
        Runnable poll = consumer(
                BY_ID + "&outputType=SelectList",
                from -> from.transacted("required")
                        .setVariable("rows")
                        .body()
                        .to(LOAD)
                        .setBody()
                        .variable("rows")
                        .to("vertica-load:second?strategy=append&checkpoint=sync")
                        .filter(exchange -> failing.getAndSet(false))
                        .throwException(new IllegalStateException("later")));
        poll.run();
        assertThat(position()).isEmpty();
        poll.run();
        poll.run();

        assertThat(db.column("SELECT id FROM target UNION ALL SELECT id FROM second"))
                .containsExactlyInAnyOrder(1L, 2L, 1L, 2L);
    }

    @Test
    void aPollThatFailsBacksOffAndShowsInTheHealthCheck() throws Exception {
        ScheduledPollConsumer poll = (ScheduledPollConsumer) consumer(
                "absent?checkpoint=c&incrementalKey=id&lag=0s&backoffErrorThreshold=1&backoffMultiplier=3",
                from -> from.to(LOAD));
        poll.run();
        poll.run();

        assertThat(errors).singleElement().asString().contains("Step 'absent'", "does not exist");
        assertThat(poll.getHealthCheck().call().getState()).isEqualTo(HealthCheck.State.DOWN);
    }

    @Test
    void aPositionThatTheStoreMissedIsStoredBeforeTheNextPoll() throws Exception {
        Runnable poll = consumer(BY_ID, from -> from.to(LOAD));
        spy.beforeStatement(Spy.once("INSERT INTO \"camel_vertica_checkpoints\"", sql -> {
            throw new SQLException("down", "08006");
        }));
        poll.run();
        assertThat(errors).hasSize(1);
        poll.run();

        assertThat(position()).containsExactly("2");
        assertThat(db.column("SELECT id FROM target")).containsExactly(1L, 2L);
    }

    @Test
    void aGracefulStopWaitsForThePosition() throws Exception {
        CountDownLatch storing = new CountDownLatch(1);
        spy.beforeStatement(Spy.once("INSERT INTO \"camel_vertica_checkpoints\"", sql -> {
            storing.countDown();
            Thread.sleep(100);
        }));
        routes(route -> route.from("vertica-select:" + BY_ID + "&initialDelay=0")
                .routeId("sync")
                .to(LOAD));
        storing.await();
        context.getRouteController().stopRoute("sync");

        assertThat(position()).containsExactly("2");
    }

    @Test
    void aQueryThatFailsIsNeverRejectedAndReachesABridgedErrorHandler() throws Exception {
        context.getComponent("vertica-select", SelectComponent.class)
                .getOptions()
                .setRejectUri("direct:out");
        routes(route -> route.from("vertica-select:" + BY_ID
                        + "&outputFields=CAST('x' || id AS INT) AS n&bridgeErrorHandler=true&initialDelay=0")
                .onException(Exception.class)
                .handled(true)
                .process(exchange -> dead.add(exchange.copy()))
                .end()
                .to(LOAD));

        await().pollDelay(Duration.ZERO).until(() -> !dead.isEmpty());
        assertThat(caught(dead.get(0))).hasMessageContaining("Step 'source'");
        assertThat(out).isEmpty();
        assertThat(position()).isEmpty();
    }

    @Test
    void pollsOnceAMinuteAndShowsHowOldItsPositionIs() throws Exception {
        SimpleMeterRegistry meters = new SimpleMeterRegistry();
        context.getRegistry().bind("meters", meters);
        AtomicBoolean failing = new AtomicBoolean(true);
        Runnable poll = consumer(
                BY_ID, from -> from.to(LOAD).filter(exchange -> failing.get()).markRollbackOnly());
        assertThat(((ScheduledPollConsumer) poll).getDelay()).isEqualTo(60_000);
        Gauge age = meters.get("camel.vertica.position.age").gauge();
        Thread.sleep(50);
        poll.run();
        assertThat(age.value()).isGreaterThanOrEqualTo(0.05);

        failing.set(false);
        long before = System.nanoTime();
        poll.run();
        poll.run();
        assertThat(age.value()).isLessThanOrEqualTo((System.nanoTime() - before) / 1e9);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "incrementalKey=id | need a name in checkpoint",
                "checkpoint=c&lag=1s | lag needs incrementalKey",
                "checkpoint=c&limit=5 | would skip rows",
                "checkpoint=c&outputType=SelectOne | would skip rows",
                "where=id = $id | no message to fill it from",
                "mergeMode=flat | no input document",
                "checkpoint=c&checkpointStore=#nothing | nothing",
                "checkpoint=a=b | checkpoint must be a name"
            })
    void refusesToStartAConsumerWith(String options, String reason) {
        assertThat(startFailure(
                        route -> route.from("vertica-select:source?" + options).to("direct:out")))
                .hasMessageContaining(reason);
        assertThat(spy.connections()).isZero();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "vertica-select:source?checkpoint=c | only in from(",
                "vertica-select:source?delay=5 | only in from(",
                "vertica-load:target?strategy=append&delay=5 | delay",
                "vertica-load:target?strategy=append&position=$id | need a name in checkpoint",
                "vertica-load:target?strategy=append&checkpoint=c&position=id | must be one $field",
                "sql-execute:x?sql=DELETE FROM target&checkpoint=c&autoCommit=true | autoCommit=true"
            })
    void refusesToStartAStepWith(String uri, String reason) {
        assertThat(startFailure(uri)).hasMessageContaining(reason);
        assertThat(spy.connections()).isZero();
    }
}
