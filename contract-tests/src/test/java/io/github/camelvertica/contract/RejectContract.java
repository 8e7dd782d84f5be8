package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.document.StepException;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.model.RouteDefinition;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code rejectUri} promises in every step: a document is written or rejected, never both or neither. */
abstract class RejectContract extends Contract {
    private static final String INSERT = "sql-execute:add?sql=INSERT INTO t VALUES ($id)";
    private static final String APPEND = "vertica-load:t?strategy=append";
    private static final String ONE_BAD = "[{id: 1}, {id: 'x'}]";

    @BeforeEach
    void tables() throws SQLException {
        db.execute("CREATE TABLE t (id INT)", "CREATE TABLE bad (id VARCHAR(9))");
    }

    @ParameterizedTest
    @ValueSource(strings = {"deadLetter", "handled", "continued", "nested"})
    void aSendHasFailedAlsoWhenAnErrorHandlerDealtWithIt(String handler) throws Exception {
        routes(route -> {
            RouteDefinition rejects = route.from("direct:rejects");
            switch (handler) {
                case "handled" ->
                    rejects.onException(IOException.class).handled(true).end();
                case "continued" ->
                    rejects.onException(IOException.class).continued(true).end();
                default -> rejects.errorHandler(route.deadLetterChannel("direct:dead"));
            }
            rejects.throwException(new IOException("disk full"));
            route.from("direct:outer").to("direct:rejects");
        });
        String rejectUri = "&rejectUri=direct:" + (handler.equals("nested") ? "outer" : "rejects");

        for (String write : List.of(INSERT, APPEND)) {
            assertThat(failure(write + rejectUri, json(ONE_BAD)))
                    .hasMessageContaining("could not be sent")
                    .hasRootCauseMessage("disk full");
        }

        assertThat(db.column("SELECT id FROM t")).hasSizeLessThanOrEqualTo(has(Capability.TRANSACTIONS) ? 0 : 1);
    }

    @Test
    void aSendThatARedeliveryOrAFallbackCompletedHasNotFailed() throws Exception {
        AtomicInteger attempts = new AtomicInteger();
        routes(route -> route.from("direct:rejects")
                .errorHandler(route.deadLetterChannel("direct:out")
                        .maximumRedeliveries(1)
                        .redeliveryDelay(0))
                .process(exchange -> {
                    if (attempts.incrementAndGet() == 1) {
                        throw new IOException("busy");
                    }
                })
                .doTry()
                .throwException(new IOException("disk full"))
                .doCatch(IOException.class)
                .to("direct:dead"));

        request(INSERT + "&rejectUri=direct:rejects", json(ONE_BAD));

        assertJson(bodies(dead), "[{id: 'x'}]");
        assertThat(db.column("SELECT id FROM t")).containsExactly(1L);
    }

    @ParameterizedTest
    @ValueSource(strings = {INSERT, APPEND})
    void aRejectRouteCanUseTheOnlyConnection(String write) throws Exception {
        try (Account single = new Account(db.accountUrl())) {
            single.setMaximumPoolSize(1);
            context.getRegistry().bind("single", single);
            routes(route -> route.from("direct:rejects").to("vertica-load:bad?strategy=append&dataSource=#single"));

            atOnce(4, caller -> request(write + "&dataSource=#single&rejectUri=direct:rejects", json(ONE_BAD)));
        }

        assertThat(db.column("SELECT id FROM t")).hasSize(4);
        assertThat(db.column("SELECT id FROM bad")).hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"SelectList", "StreamList"})
    void aSelectRejectsADocumentAndGoesOn(String outputType) throws Exception {
        db.execute("INSERT INTO t VALUES (1), (2)");
        routes(route -> route.from("direct:in")
                .to(
                        "vertica-select:t?where=id = CAST(CAST($id AS VARCHAR(9)) AS INT)&mergeMode=none&rejectUri=direct:dead&outputType="
                                + outputType)
                .split(route.body())
                .to("direct:out"));

        request("direct:in", json("[{}, {id: 1}, {id: 'x'}, {id: 2}]"));
        request("direct:in", json("{id: 'y'}"));

        assertJson(bodies(out), "[{id: 1}, {id: 2}]");
        assertJson(bodies(dead), "[{}, {id: 'x'}, {id: 'y'}]");
    }

    @Test
    void aSelectIntoAHeaderLeavesLaterStepsOnlyTheOthers() throws SQLException {
        db.execute("INSERT INTO t VALUES (1)");

        assertJson(
                request("vertica-select:t?where=id = $id&outputHeader=rows&rejectUri=direct:dead", json(ONE_BAD)),
                "[{id: 1}]");
    }

    @Test
    void eachExchangeHasAFailureOfItsOwn() {
        List<Object> failures = atOnce(
                4,
                caller -> send("vertica-lookup:t?keys=nothing&label=step" + caller, Map.of("nothing", 1))
                        .getException());

        assertThat(failures)
                .extracting(failure -> ((StepException) failure).getStep())
                .containsExactly("step0", "step1", "step2", "step3");
    }

    @Test
    void aStreamsRejectRouteCanUseTheOnlyConnection() throws Exception {
        db.execute("INSERT INTO t VALUES (1), (2)");
        try (Account single = new Account(db.accountUrl())) {
            single.setMaximumPoolSize(1);
            context.getRegistry().bind("single", single);
            routes(route -> {
                route.from("direct:rejects").to("sql-execute:bad?sql=INSERT INTO bad VALUES ($id)&dataSource=#single");
                route.from("direct:in")
                        .to(
                                "vertica-select:t?where=id = $id&outputType=StreamList&dataSource=#single&rejectUri=direct:rejects")
                        .split(route.body())
                        .streaming()
                        .to("direct:out");
            });

            request("direct:in", json("[{id: 'x'}, {id: 1}, {id: 'y'}, {id: 2}]"));
        }

        assertJson(bodies(out), "[{id: 1}, {id: 2}]");
        assertThat(db.column("SELECT id FROM bad")).containsExactlyInAnyOrder("x", "y");
    }
}
