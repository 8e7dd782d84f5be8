package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.builder.AggregationStrategies;
import org.apache.camel.builder.Builder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.model.RouteDefinition;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Routes in which a checkpoint could take a document for written that is not. None of it depends on the database. */
@OnDatabase(Engine.DUCKDB)
class CheckpointRouteTest extends Contract {
    private static final String LOAD = "vertica-load:t?strategy=append";
    private static final String BY_FILE = "&checkpoint=feed&checkpointKey=:#file";
    private static final String BY_N = "&checkpoint=feed&position=$n";
    private static final Map<String, Object> FILE = Map.of("file", "a.json", "offset", 7);

    @BeforeEach
    void createTables() throws SQLException {
        db.execute("CREATE TABLE t (n INT)", "CREATE TABLE u (n INT)");
    }

    private List<Object> stored() throws SQLException {
        return db.column("SELECT n FROM t ORDER BY n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                LOAD + BY_FILE,
                LOAD + BY_FILE + "&position=:#offset&rejectUri=direct:dead",
                "sql-execute:add?sql=INSERT INTO t VALUES ($n)&checkpoint=feed&position=:#offset"
            })
    void partsThatInheritTheirMarkAreRefusedBeforeAnyIsWritten(String write) throws Exception {
        routes(route -> {
            route.from("direct:plain").split().body().to(write);
            route.from("direct:shared")
                    .split()
                    .body()
                    .streaming()
                    .shareUnitOfWork()
                    .to(write);
            route.from("direct:nested")
                    .split()
                    .body()
                    .setHeader("file")
                    .simple("${body[0][n]}")
                    .to("direct:plain");
        });

        for (Exchange whole : List.of(
                send("direct:plain", numbered("n", 3), FILE),
                send("direct:shared", numbered("n", 3), FILE),
                send("direct:nested", List.of(numbered("n", 3)), FILE))) {
            assertThat(whole.getException()).hasMessageContaining("parts of a split");
        }
        assertThat(stored()).isEmpty();
        assertThat(dead).isEmpty();

        bodyOf(send(write, numbered("n", 3), FILE));
        assertThat(stored()).containsExactly(0L, 1L, 2L);
    }

    @Test
    void aSplitWithItsOwnStrategyIsRefusedAtItsSecondPartEachTime() throws Exception {
        routes(route -> route.from("direct:in")
                .split(route.body(), AggregationStrategies.useLatest())
                .to(LOAD + BY_FILE));

        for (int delivery = 0; delivery < 2; delivery++) {
            assertThat(send("direct:in", numbered("n", 3), FILE).getException())
                    .hasMessageContaining("parts of a split");
        }
    }

    @Test
    void soIsOneInsideAPlainSplitWhosePartsHaveKeysOfTheirOwn() throws Exception {
        routes(route -> route.from("direct:in")
                .split()
                .body()
                .setHeader("file")
                .simple("${body[0][n]}")
                .split(route.body(), AggregationStrategies.useLatest())
                .to(LOAD + BY_FILE));

        assertThat(send("direct:in", List.of(numbered("n", 3)), FILE).getException())
                .hasMessageContaining("parts of a split");
    }

    @Test
    void aLoopNeedsAKeyForEachPass() throws Exception {
        routes(route -> {
            route.from("direct:same").loop(2).to("direct:page");
            route.from("direct:own")
                    .loop(2)
                    .setHeader("file")
                    .exchangeProperty(Exchange.LOOP_INDEX)
                    .to("direct:page");
            route.from("direct:page")
                    .setBody(exchange -> Map.of("n", exchange.getProperty(Exchange.LOOP_INDEX)))
                    .to(LOAD + BY_FILE);
        });

        assertThat(send("direct:same", null, FILE).getException()).hasMessageContaining("passes of a loop");
        bodyOf(send("direct:own", null, FILE));

        assertThat(stored()).containsExactly(0L, 0L, 1L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"checkpointKey=:#own", "checkpointKey=:#file&position=:#own", "checkpointKey=:#file&position=$n"
            })
    void partsWithAMarkOfTheirOwnAreWrittenOnce(String mark) throws Exception {
        String write = LOAD + "&checkpoint=feed&" + mark;
        routes(route -> {
            route.from("direct:plain").split().body().to("direct:part");
            route.from("direct:own")
                    .split(route.body(), AggregationStrategies.useLatest())
                    .to("direct:part");
            route.from("direct:part").setHeader("own").simple("${body[n]}").to(write);
        });

        bodyOf(send("direct:plain", json("[{n: 0}, {n: 0}, {n: 1}]"), FILE));
        bodyOf(send("direct:own", numbered("n", 3), FILE));
        assertThat(stored()).containsExactly(0L, 1L, 2L);
    }

    @Test
    void aSecondStepOfOneCheckpointIsRefusedUnlessItHasAnotherKey() throws Exception {
        routes(route -> route.from("direct:in")
                .to("sql-execute:add?sql=INSERT INTO u VALUES ($n)" + BY_FILE)
                .setHeader("file")
                .header("second")
                .to(LOAD + BY_FILE));

        assertThat(send("direct:in", numbered("n", 1), Map.of("file", "a", "second", "a"))
                        .getException())
                .hasMessageContaining("checkpoint of its own");
        bodyOf(send("direct:in", numbered("n", 1), Map.of("file", "a", "second", "b")));
        assertThat(stored()).containsExactly(0L);
    }

    @Test
    void aStepMayTakeTheCheckpointOfOneThatFailed() throws Exception {
        routes(route -> route.from("direct:in")
                .doTry()
                .to("vertica-load:absent?strategy=append&createTable=false" + BY_N)
                .doCatch(Exception.class)
                .to(LOAD + BY_N));

        request("direct:in", Map.of("n", 1));
        assertThat(stored()).containsExactly(1L);
    }

    @Test
    void aRejectRouteCannotMoveThePositionPastTheOtherDocuments() throws Exception {
        routes(route -> route.from("direct:mend")
                .setBody(exchange ->
                        Map.of("n", exchange.getMessage().getBody(Map.class).get("n")))
                .to(LOAD + BY_N));

        assertThat(failure(LOAD + BY_N + "&rejectUri=direct:mend", json("[{n: 1}, {n: 2, unknown: 0}]")))
                .cause()
                .hasMessageContaining("checkpoint of its own");
        assertThat(stored()).isEmpty();
    }

    @Test
    void pipelinedExchangesWaitForTheRedeliveryOfAnEarlierPosition() throws Exception {
        CountDownLatch allPending = new CountDownLatch(1);
        request(LOAD + BY_N, Map.of("n", 0));
        routes(route -> {
            route.errorHandler(route.deadLetterChannel("direct:dead")
                    .maximumRedeliveries(1)
                    .redeliveryDelay(100));
            route.from("seda:in?pollTimeout=10")
                    .filter(route.body().isEqualTo("last"))
                    .process(exchange -> allPending.countDown())
                    .stop()
                    .end()
                    .to(LOAD + BY_N + "&pipelined=true")
                    .to("direct:out");
        });
        CountDownLatch writing = new CountDownLatch(1);
        spy.beforeStatement(Spy.once("checkpoint_key, last_position", sql -> {
            writing.countDown();
            allPending.await();
            throw new SQLException("down", "08006");
        }));
        template.sendBody("seda:in", Map.of("n", 1));
        writing.await();
        List.of(Map.of("n", 2), Map.of("n", 3), "last", Map.of("n", 4))
                .forEach(body -> template.sendBody("seda:in", body));
        await().pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(10)).until(() -> out.size() + dead.size() == 4);

        assertThat(stored()).containsExactly(0L, 1L, 2L, 3L, 4L);
    }

    private static final String INTO_U = "sql-execute:add?sql=INSERT INTO u VALUES ($n)";

    static Stream<Named<Consumer<RouteDefinition>>> twoCopies() {
        return Stream.of(
                Named.of("a multicast", from -> from.multicast().to("direct:t", "direct:u")),
                Named.of(
                        "a parallel one",
                        from -> from.multicast().parallelProcessing().to("direct:t", "direct:u")),
                Named.of("a recipient list", from -> from.recipientList(Builder.constant("direct:t,direct:u"))),
                Named.of(
                        "a nested multicast",
                        from -> from.multicast().to("direct:t").multicast().to("direct:out", "direct:u")),
                Named.of(
                        "a step after a multicast",
                        from -> from.multicast()
                                .to("direct:u", "direct:out")
                                .end()
                                .to("direct:t")),
                Named.of(
                        "a multicast in a split",
                        from -> from.split().body().multicast().to("direct:t", "direct:u")),
                Named.of("splits in a multicast", from -> from.multicast().to("direct:eachT", "direct:eachU")),
                Named.of("two splits", from -> from.to("direct:eachT", "direct:eachU")));
    }

    private void addWrites(RouteBuilder route) {
        route.from("direct:t").to(LOAD + BY_N + "&retries=3&retryInterval=0");
        route.from("direct:u").to(INTO_U + BY_N + "&retries=3&retryInterval=0");
        route.from("direct:eachT").split().body().to("direct:t");
        route.from("direct:eachU").split().body().to("direct:u");
        route.from("direct:either")
                .choice()
                .when()
                .simple("${body[n]} == 0")
                .to("direct:t")
                .otherwise()
                .to("direct:u");
    }

    @ParameterizedTest
    @MethodSource("twoCopies")
    void aSecondStepIsRefusedAtEachDeliveryAlsoIn(Consumer<RouteDefinition> steps) throws Exception {
        routes(route -> {
            addWrites(route);
            steps.accept(route.from("direct:in"));
        });

        for (int delivery = 0; delivery < 2; delivery++) {
            assertThat(send("direct:in", numbered("n", 2), Map.of()).getException())
                    .hasStackTraceContaining("checkpoint of its own");
        }
    }

    static Stream<Named<Consumer<RouteDefinition>>> oneStepForEachDocument() {
        return Stream.of(
                Named.of("a choice in a split", from -> from.split().body().to("direct:either")),
                Named.of(
                        "one with its own strategy",
                        from -> from.split(Builder.body(), AggregationStrategies.useLatest())
                                .to("direct:either")),
                Named.of(
                        "both in a multicast",
                        from -> from.multicast().to("direct:out").split().body().to("direct:either")),
                Named.of(
                        "a multicast in a split",
                        from -> from.split().body().multicast().to("direct:out", "direct:either")),
                Named.of(
                        "a step in place of a branch that failed",
                        from -> from.split()
                                .body()
                                .doTry()
                                .recipientList(Builder.constant(
                                        "vertica-load:absent?strategy=append&createTable=false" + BY_N))
                                .end()
                                .endDoTry()
                                .doCatch(Exception.class)
                                .to("direct:either")));
    }

    @ParameterizedTest
    @MethodSource("oneStepForEachDocument")
    void twoStepsMayShareACheckpointWith(Consumer<RouteDefinition> steps) throws Exception {
        routes(route -> {
            addWrites(route);
            steps.accept(route.from("direct:in"));
        });

        request("direct:in", numbered("n", 3));
        request("direct:in", numbered("n", 4));
        assertThat(stored()).containsExactly(0L);
        assertThat(db.column("SELECT n FROM u ORDER BY n")).containsExactly(1L, 2L, 3L);
    }

    @Test
    void branchesMayShareACheckpointUnderOtherKeysAndOneStepMayRepeat() throws Exception {
        routes(route -> {
            route.from("direct:in").multicast().to("direct:t", "direct:u", "direct:t");
            route.from("direct:t").toD(LOAD + BY_FILE, -1);
            route.from("direct:u").setHeader("file").constant("other").to(INTO_U + BY_FILE);
        });

        bodyOf(send("direct:in", numbered("n", 2), FILE));
        assertThat(db.column("SELECT n FROM t UNION ALL SELECT n FROM u")).containsExactlyInAnyOrder(0L, 1L, 0L, 1L);
    }

    @Test
    void aKeyInAVariableIsGuardedAsOneInAHeaderIs() throws Exception {
        routes(route -> {
            route.from("direct:split")
                    .setVariable("file")
                    .constant("a")
                    .split()
                    .body()
                    .to(LOAD + BY_FILE);
            route.from("direct:two")
                    .setVariable("file")
                    .constant("b")
                    .to("sql-execute:add?sql=INSERT INTO u VALUES ($n)" + BY_FILE)
                    .setVariable("file")
                    .constant("c")
                    .to(LOAD + BY_FILE);
        });

        assertThat(send("direct:split", numbered("n", 3)).getException()).hasMessageContaining("parts of a split");
        assertThat(stored()).isEmpty();

        request("direct:two", numbered("n", 1));
        assertThat(stored()).containsExactly(0L);
    }

    @Test
    void oneUriInTwoPlacesOfARouteIsTwoSteps() throws Exception {
        routes(route -> route.from("direct:in")
                .to(LOAD + BY_FILE)
                .setBody(exchange -> Map.of("n", 5))
                .to(LOAD + BY_FILE));

        assertThat(send("direct:in", numbered("n", 1), FILE).getException())
                .hasMessageContaining("checkpoint of its own");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRedeliveryThatHasBeenOvertakenFailsAndIsNotSkipped(boolean pipelined) throws Exception {
        request(LOAD + BY_N, Map.of("n", 0));
        routes(route -> {
            route.errorHandler(route.deadLetterChannel("direct:dead")
                    .maximumRedeliveries(1)
                    .redeliveryDelay(1)
                    .asyncDelayedRedelivery()
                    .onRedelivery(exchange -> await().until(() -> out.size() == 1)));
            route.from("seda:in").to(LOAD + BY_N + "&pipelined=" + pipelined).to("direct:out");
        });
        spy.beforeStatement(Spy.once("checkpoint_key, last_position", sql -> {
            template.sendBody("seda:in", Map.of("n", 2));
            throw new SQLException("down", "08006");
        }));

        template.sendBody("seda:in", Map.of("n", 1));
        await().until(() -> out.size() + dead.size() == 2);

        assertThat(stored()).containsExactly(0L, 2L);
        assertJson(bodies(dead), "[{n: 1}]");
        assertThat(caught(dead.get(0))).hasMessageContaining("before this one was redelivered");
    }

    @Test
    void aReplayThatIsRedeliveredIsStillSkipped() throws Exception {
        routes(route -> {
            route.errorHandler(route.deadLetterChannel("direct:dead")
                    .maximumRedeliveries(1)
                    .redeliveryDelay(0));
            route.from("direct:in").to(LOAD + BY_N);
        });
        request("direct:in", numbered("n", 2));
        failTheNextReadOfThePosition();

        assertJson(request("direct:in", numbered("n", 3)), "{loaded: 1, rejected: 0, skipped: 2}");
    }

    @Test
    void aRedeliveryIsSkippedIfAnotherConsumerHasTakenItsKeyOver() throws Exception {
        routes(route -> {
            route.errorHandler(route.deadLetterChannel("direct:dead")
                    .maximumRedeliveries(1)
                    .redeliveryDelay(0)
                    .onRedelivery(exchange -> atOnce(1, other -> request("direct:in", numbered("n", 3)))));
            route.from("direct:in").to(LOAD + BY_N);
        });
        request(LOAD + "&checkpoint=other&position=$n", List.of());
        failTheNextReadOfThePosition();

        assertJson(request("direct:in", numbered("n", 2)), "{loaded: 0, rejected: 0, skipped: 2}");
        assertThat(stored()).containsExactly(0L, 1L, 2L);
    }

    @Test
    void aMessageThatStandsTwiceInABatchIsWrittenOnce() throws Exception {
        db.execute("CREATE TABLE copy (id INT, v VARCHAR(9))");
        List<Exchange> batch = Stream.of(1, 2, 1)
                .map(offset -> {
                    Exchange record = createExchangeWithBody("{\"id\": 7, \"v\": \"v" + offset + "\"}");
                    record.getMessage().setHeader("offset", offset);
                    return record;
                })
                .toList();

        assertJson(
                request("vertica-load:copy?strategy=merge&primaryKey=id&checkpoint=feed&position=:#offset", batch),
                "{loaded: 2, rejected: 0, skipped: 1}");
        assertJson(db.rows("SELECT * FROM copy"), "[[7, 'v2']]");
    }

    @Test
    void equalPartsOfOneMessageAreAllWrittenIfTheyAreGatheredAgain() throws Exception {
        routes(route -> route.from("direct:in")
                .split(route.body(), AggregationStrategies.groupedExchange())
                .log("part")
                .end()
                .to(LOAD + "&checkpoint=feed&position=:#offset"));

        bodyOf(send("direct:in", json("[{n: 1}, {n: 2}, {n: 1}]"), FILE));

        assertThat(stored()).containsExactly(1L, 1L, 2L);
    }

    private void failTheNextReadOfThePosition() {
        spy.beforeStatement(Spy.once("checkpoint_key, last_position", sql -> {
            throw new SQLException("down", "08006");
        }));
    }
}
