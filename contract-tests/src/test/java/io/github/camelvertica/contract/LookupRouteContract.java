package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.lookup.LookupBatchStrategy;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.camel.builder.AggregationStrategies;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Prefetch and the aggregate EIP, under each of Camel's ways to handle an error. */
abstract class LookupRouteContract extends Contract {
    private static final String LOOKUP = "vertica-lookup:people?keys=id&outputFields=name&mergeMode=flat&cache=never";
    private static final String PREFETCH = LOOKUP + "&prefetch=true";
    private static final String MIXED = "[{id: 2}, {id: 9}, {id: 'x'}, {id: 1}, {}, {id: 3}]";
    private static final String GOOD = "[{id: 2, name: 'Bo'}, {id: 1, name: 'Ann'}, {id: 3, name: 'Cy'}]";
    private static final String BAD = "[{id: 9}, {id: 'x'}, {}]";

    @BeforeEach
    void people() throws SQLException {
        createPeople();
    }

    @ParameterizedTest
    @ValueSource(strings = {"deadLetterChannel", "useOriginalMessage", "onException", "doTry"})
    void eachBadDocumentArrivesAloneAndUnchanged(String handler) throws Exception {
        routes(route -> {
            switch (handler) {
                case "deadLetterChannel" -> route.errorHandler(route.deadLetterChannel("direct:dead"));
                case "useOriginalMessage" ->
                    route.errorHandler(route.deadLetterChannel("direct:dead").useOriginalMessage());
                case "onException" ->
                    route.onException(DocumentException.class).handled(true).to("direct:dead");
                default -> {}
            }
            var each = route.from("direct:in").to(PREFETCH).split(route.body());
            if (handler.equals("doTry")) {
                each.doTry()
                        .to(LOOKUP)
                        .to("direct:out")
                        .doCatch(DocumentException.class)
                        .to("direct:dead");
            } else {
                each.to(LOOKUP).to("direct:out");
            }
        });

        request("direct:in", json(MIXED));

        assertJson(bodies(out), GOOD);
        assertJson(bodies(dead), BAD);
        assertThat(dead)
                .extracting(exchange -> caught(exchange).getClass().getSimpleName())
                .containsExactly("NoMatchException", "InvalidValueException", "MissingValueException");
        assertThat(spy.takeStatements()).hasSize(1);
    }

    @Test
    void aNullAmongManyIsDeadLetteredToo() throws Exception {
        routes(route -> {
            route.errorHandler(route.deadLetterChannel("direct:dead"));
            route.from("direct:in").to(PREFETCH).split(route.body()).to(LOOKUP).to("direct:out");
        });

        request("direct:in", "[null, {\"id\": 1}, 7, \"{}\"]");

        assertJson(bodies(out), "[{id: 1, name: 'Ann'}]");
        assertThat(dead).hasSize(3);
    }

    @Test
    void aRedeliveryAsksAgain() throws Exception {
        routes(route -> {
            route.errorHandler(route.deadLetterChannel("direct:dead")
                    .maximumRedeliveries(1)
                    .redeliveryDelay(0)
                    .onRedelivery(exchange -> db.execute("UPDATE people SET id = 9 WHERE id = 4")));
            route.from("direct:in").to(PREFETCH).split(route.body()).to(LOOKUP).to("direct:out");
        });

        request("direct:in", json("[{id: 9}, {id: 8}, {id: 1}]"));

        assertJson(bodies(out), "[{id: 9, name: 'Di'}, {id: 1, name: 'Ann'}]");
        assertJson(bodies(dead), "[{id: 8}]");
    }

    @Test
    void aRedeliveredIteratorIsRefused() throws Exception {
        routes(route -> {
            route.errorHandler(route.deadLetterChannel("direct:dead")
                    .maximumRedeliveries(1)
                    .redeliveryDelay(0));
            route.from("direct:in").to(LOOKUP).to("direct:out");
        });

        request("direct:in", ((List<?>) json(MIXED)).iterator());

        assertThat(out).isEmpty();
        assertThat(caught(dead.get(0))).hasMessageContaining("Only its tail is left");
    }

    @Test
    void aPrefetchedAnswerIsDroppedAfterOurOwnWrite() throws Exception {
        routes(route -> route.from("direct:in")
                .to(PREFETCH)
                .split(route.body())
                .to(LOOKUP + "&onMiss=passThrough")
                .to("direct:out")
                .filter(route.simple("${body[name]} == null"))
                .to("sql-execute:add?sql=INSERT INTO people (id, name) VALUES ($id, 'new')"));

        request("direct:in", json("[{id: 9}, {id: 9}]"));

        assertJson(bodies(out), "[{id: 9, name: null}, {id: 9, name: 'new'}]");
    }

    @Test
    void aggregatedMessagesKeepTheirHeadersAndAGracefulStopLosesNone() throws Exception {
        routes(route -> route.from("direct:in")
                .routeId("batching")
                .aggregate(route.constant("all"), new LookupBatchStrategy())
                .completionSize(4)
                .completionTimeout(60_000)
                .forceCompletionOnStop()
                .to("vertica-lookup:people?keys=id=:#id&outputValue=name&cache=never&rejectUri=direct:dead")
                .split(route.body())
                .process(exchange -> out.add(exchange.copy())));

        for (int id : List.of(4, 3, 9, 2, 1, 3)) {
            bodyOf(send("direct:in", null, Map.of("id", id)));
        }
        context.getRouteController().stopRoute("batching");

        assertThat(out)
                .extracting(exchange -> exchange.getMessage().getHeader("id") + " "
                        + exchange.getMessage().getBody())
                .containsExactlyInAnyOrder("4 Di", "3 Cy", "2 Bo", "1 Ann", "3 Cy");
        assertThat(dead)
                .extracting(exchange -> exchange.getMessage().getHeader("id"))
                .containsExactly(9);
        assertThat(spy.takeStatements()).hasSize(2);
    }

    @Test
    void aggregatesInYamlUntilTheTimeout() throws Exception {
        yaml("""
                - errorHandler:
                    deadLetterChannel: {deadLetterUri: "direct:dead", useOriginalMessage: true}
                - from:
                    uri: direct:in
                    steps:
                      - aggregate:
                          aggregationStrategy: "#class:io.github.camelvertica.lookup.LookupBatchStrategy"
                          correlationExpression: {constant: all}
                          completionSize: 1000
                          completionTimeout: 200
                          completionTimeoutCheckerInterval: 50
                          forceCompletionOnStop: true
                          steps:
                            - to: %s
                            - split:
                                simple: ${body}
                                steps:
                                  - to: %s
                                  - to: direct:out
                """.formatted(PREFETCH, LOOKUP));

        ((List<?>) json(MIXED)).forEach(document -> request("direct:in", document));

        await().until(() -> out.size() + dead.size() == 6);
        assertJson(bodies(out), GOOD);
        assertJson(bodies(dead), BAD);
    }

    @ParameterizedTest
    @ValueSource(strings = {"direct:gather", "direct:chunks"})
    void aSplitThatGathersItsPartsLeavesOutThoseThatWereDroppedOrRejected(String start) throws Exception {
        routes(route -> {
            route.from("direct:chunks")
                    .setBody(exchange -> List.of(exchange.getMessage().getBody()))
                    .split(route.body())
                    .to("direct:gather");
            route.from("direct:gather")
                    .split(route.body(), AggregationStrategies.groupedBody())
                    .stopOnException()
                    .to("direct:each")
                    .end()
                    .to("direct:out");
            route.from("direct:each").to(LOOKUP + "&onMiss=drop&rejectUri=direct:dead");
        });

        request(start, json("[{id: 9}, {id: 2}, {id: 'x'}, {id: 1}, {id: 3}, {id: 8}]"));

        assertJson(bodies(out), "[" + GOOD + "]");
        assertJson(bodies(dead), "[{id: 'x'}]");
    }

    @Test
    void aDocumentThatIsDroppedInAnEnrichOrAMulticastStopsItsPart() throws Exception {
        routes(route -> {
            route.from("direct:enrich")
                    .split(route.body(), AggregationStrategies.groupedBody())
                    .enrich("direct:each")
                    .to("direct:out");
            route.from("direct:multicast")
                    .split(route.body())
                    .multicast()
                    .to("direct:each")
                    .end()
                    .to("direct:out");
            route.from("direct:each").to(LOOKUP + "&onMiss=drop");
        });

        request("direct:enrich", json("[{id: 2}, {id: 9}]"));
        request("direct:multicast", json("[{id: 9}, {id: 1}, {id: 3}]"));

        assertJson(bodies(out), GOOD);
    }
}
