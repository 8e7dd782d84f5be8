package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelvertica.jdbc.StatementException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.Map;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

abstract class StreamContract extends Contract {
    private static final String NUMBERS = "vertica-select:numbers?outputType=StreamList&orderBy=n";

    @Test
    void streamsEveryRowAloneOrInChunks() throws Exception {
        createNumbers(1);
        routes(route -> route.from("direct:in")
                .to(NUMBERS + "&chunkSize=4")
                .split(route.body())
                .streaming()
                .to("direct:out"));

        request("direct:in", json("{ignored: true}"));

        assertJson(
                bodies(out), "[[{n: 0}, {n: 1}, {n: 2}, {n: 3}], [{n: 4}, {n: 5}, {n: 6}, {n: 7}], [{n: 8}, {n: 9}]]");
    }

    @Test
    void streamsTheRowsOfManyDocumentsInOrder() throws Exception {
        createNumbers(1);
        routes(route -> route.from("direct:in")
                .to(NUMBERS + "&where=n > $min&mergeMode=flat&onEmpty=original")
                .split(route.body())
                .streaming()
                .to("direct:out"));

        request("direct:in", json("[{min: 7}, {min: 9}, {min: 8}]"));

        assertJson(bodies(out), "[{min: 7, n: 8}, {min: 7, n: 9}, {min: 9}, {min: 8, n: 9}]");
    }

    @Test
    void aStreamThatOutlivesItsExchangeIsCancelledAndThrows() throws SQLException {
        createNumbers(4);

        Iterator<?> rows = (Iterator<?>) request(NUMBERS, null);

        assertThat(spy.cancels()).isOne();
        assertThatThrownBy(rows::hasNext).isInstanceOf(StatementException.class).hasMessageContaining("closed");
        assertThatThrownBy(rows::next).isInstanceOf(StatementException.class);
        assertJson(request("vertica-select:numbers?outputFields=COUNT(*) AS n", null), "[{n: 10000}]");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void stopsPullingOnceItsExchangeHasFailed(boolean handled) throws Exception {
        createNumbers(4);
        routes(route -> {
            route.errorHandler(handled ? route.deadLetterChannel("direct:dead") : route.noErrorHandler());
            route.from("direct:in")
                    .to(NUMBERS)
                    .split(route.body())
                    .streaming()
                    .stopOnException()
                    .to("direct:out")
                    .throwException(new IllegalStateException("the first row fails"));
        });

        send("direct:in", null);

        assertThat(out).hasSize(1);
        assertThat(spy.cancels())
                .as("a drained stream would have nothing to cancel")
                .isOne();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSplitGoesOnPastARowThatFails(boolean handled) throws Exception {
        createNumbers(1);
        routes(route -> {
            route.errorHandler(handled ? route.deadLetterChannel("direct:dead") : route.noErrorHandler());
            route.from("direct:in")
                    .to(NUMBERS)
                    .split(route.body())
                    .streaming()
                    .to("direct:out")
                    .filter(route.exchangeProperty(Exchange.SPLIT_INDEX).isEqualTo(3))
                    .throwException(new IllegalStateException("the fourth row fails"));
        });

        Exception failure = send("direct:in", null).getException();

        assertThat(out).hasSize(10);
        assertThat(dead).hasSize(handled ? 1 : 0);
        assertThat(failure == null ? null : failure.getMessage()).isEqualTo(handled ? null : "the fourth row fails");
    }

    @Test
    void anEarlierCaughtExceptionDoesNotEndIt() throws Exception {
        createNumbers(1);
        routes(route -> route.from("direct:in")
                .doTry()
                .throwException(new IllegalStateException("earlier"))
                .doCatch(IllegalStateException.class)
                .to(NUMBERS)
                .split(route.body())
                .streaming()
                .to("direct:out"));

        request("direct:in", null);

        assertThat(out).hasSize(10);
    }

    @Test
    void outlivesAProducerThatCamelDoesNotCache() throws Exception {
        routes(route -> route.from("direct:in")
                .toD("vertica-select:${header.table}?outputType=StreamList", -1)
                .split(route.body())
                .streaming()
                .to("direct:out"));
        db.execute("CREATE TABLE few (n INT)", "INSERT INTO few VALUES (1), (2), (3)");

        bodyOf(send("direct:in", null, Map.of("table", "few")));

        assertThat(out).hasSize(3);
    }

    @Test
    void givesTheConnectionBackAsItFoundIt() throws Exception {
        createNumbers(1);
        try (Connection only = db.connect()) {
            context.getRegistry()
                    .bind("bare", new org.springframework.jdbc.datasource.SingleConnectionDataSource(only, true));
            routes(route -> route.from("direct:in")
                    .to(NUMBERS + "&dataSource=#bare")
                    .split(route.body())
                    .streaming()
                    .to("direct:out"));

            request("direct:in", null);

            assertThat(out).hasSize(10);
            assertThat(only.getAutoCommit()).isTrue();
        }
    }
}
