package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelvertica.jdbc.UnknownOutcomeException;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Small loads as the network sees them, through the database's own driver. */
abstract class SmallLoadWireContract extends LoadingContract {

    @Override
    String accountUrl() throws Exception {
        return throughProxy();
    }

    /** How many round trips a load of a few documents may take. */
    abstract int mostRoundTrips(boolean merges);

    @ParameterizedTest
    @ValueSource(strings = {"append", "merge&primaryKey=id"})
    void aFewDocumentsTakeAFewRoundTrips(String strategy) throws SQLException {
        db.execute("CREATE TABLE t (id INT " + primaryKey() + ", v VARCHAR(9))");
        long least = Long.MAX_VALUE;

        // The least, since now and then a load describes its table or the pool tests a connection.
        for (int round = 0; round < 6; round++) {
            long before = proxy.roundTrips();
            load("t?strategy=" + strategy, "[{id: 1%1$s, v: 'a'}, {id: 2%1$s, v: 'b'}]".formatted(round));
            least = Math.min(least, proxy.roundTrips() - before);
        }

        assertThat(least).isBetween(1L, (long) mostRoundTrips(!strategy.equals("append")));
    }

    @Test
    void everyExchangeOfACommitWhoseAnswerIsLostIsToldSoAndNoneIsWrittenAgain() throws Exception {
        db.execute("CREATE TABLE t (id INT)");
        int exchanges = 10;
        CountDownLatch taken = new CountDownLatch(exchanges);
        routes(route -> {
            route.errorHandler(route.deadLetterChannel("direct:dead"));
            route.from("seda:in")
                    .process(exchange -> taken.countDown())
                    .to("vertica-load:t?strategy=append&pipelined=true&retries=3&autoCommit=false")
                    .to("direct:out");
        });
        AtomicInteger commits = new AtomicInteger();
        spy.beforeCommit(sql -> {
            switch (commits.incrementAndGet()) {
                case 1 -> taken.await();
                case 2 -> proxy.loseNextAnswer();
                default -> {}
            }
        });

        template.sendBody("seda:in", Map.of("id", 0));
        await().until(() -> commits.get() == 1);
        IntStream.range(1, exchanges).forEach(id -> template.sendBody("seda:in", Map.of("id", id)));

        await().until(() -> out.size() + dead.size() == exchanges);
        assertThat(dead)
                .hasSizeGreaterThanOrEqualTo(exchanges - 2)
                .allSatisfy(exchange -> assertThat(caught(exchange)).isInstanceOf(UnknownOutcomeException.class));
        assertThat(db.value("SELECT COUNT(*) FROM t")).isEqualTo((long) exchanges);
    }
}
