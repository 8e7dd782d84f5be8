package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The write law: many documents leave a table as they would one at a time, and so do exchanges that share a commit. */
abstract class WriteLawContract extends LoadingContract {
    /** More than a load holds in memory, so that it is staged and the database combines its documents. */
    private static final int BULK = 1_050;

    private static final int EXCHANGES = 24;

    private static String merge(boolean versioned) {
        return "vertica-load:t?strategy=merge&primaryKey=id&deleteWhen=$op = 'd'"
                + (versioned ? "&incrementalKey=rev" : "");
    }

    private static List<Map<String, Object>> documents(Random random, int count, int keys, boolean deletes) {
        return Stream.generate(() -> MergeOracle.document(random, random.nextInt(keys), deletes))
                .limit(count)
                .toList();
    }

    private void assertRowsAre(MergeOracle oracle) throws SQLException {
        assertThat(comparable(db.rows("SELECT id, rev, a, b, c FROM t ORDER BY id")))
                .isEqualTo(comparable(oracle.rows()));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aListOfAnySizeEndsAsItsDocumentsWouldOneByOne(boolean versioned) throws SQLException {
        db.execute("CREATE TABLE t " + MergeOracle.TABLE.formatted("", "", ""));
        MergeOracle oracle = new MergeOracle(versioned, false, false);
        Random random = new Random(14);

        // How many documents, of how many keys.
        int[][] lists = {{BULK, 200}, {1, 9}, {4, 2}, {7, 3}, {60, 9}, {BULK, 250}, {12, 12}, {9, 4}};
        for (int i = 0; i < lists.length; i++) {
            List<Map<String, Object>> documents = documents(random, lists[i][0], lists[i][1], i != 3);
            documents.forEach(oracle::apply);

            assertJson(request(merge(versioned), documents), "{loaded: " + documents.size() + ", rejected: 0}");
            assertRowsAre(oracle);
        }
    }

    /** A table that refuses a new row without {@code c} and, where the database can, a negative {@code a}. */
    private MergeOracle createStrictTable(boolean versioned) throws SQLException {
        boolean checks = has(Capability.INLINE_CHECKS);
        db.execute("CREATE TABLE t "
                + MergeOracle.TABLE.formatted(
                        has(Capability.ENFORCED_KEYS) ? primaryKey() : "", checks ? "CHECK (a >= 0)" : "", "NOT NULL"));
        return new MergeOracle(versioned, true, checks);
    }

    /** One in fifteen has a value that only the database refuses, or one that is no number. */
    private static List<Map<String, Object>> spoiled(List<Map<String, Object>> documents, Random random) {
        documents.stream()
                .filter(document -> document.containsKey("a") && random.nextInt(10) == 0)
                .forEach(document -> document.put("a", random.nextBoolean() ? -1 : "x"));
        return documents;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPipelinedConsumersExchangesEndAsTheyWouldOneAfterAnother(boolean versioned) throws Exception {
        MergeOracle oracle = createStrictTable(versioned);
        routes(route -> {
            route.errorHandler(route.deadLetterChannel("direct:dead"));
            route.from("seda:in").to(merge(versioned) + "&pipelined=true").to("direct:out");
        });
        Random random = new Random(16);
        List<Integer> succeeding = new ArrayList<>();

        for (int number = 0; number < EXCHANGES; number++) {
            List<Map<String, Object>> documents =
                    spoiled(documents(random, 1 + random.nextInt(mostInAnExchange()), 12, true), random);
            if (oracle.applyAll(documents)) {
                succeeding.add(number);
            }
            template.sendBodyAndHeader("seda:in", documents, "number", number);
        }

        await().atMost(Duration.ofMinutes(10)).until(() -> out.size() + dead.size() == EXCHANGES);
        assertThat(out)
                .map(exchange -> exchange.getMessage().getHeader("number", Integer.class))
                .isEqualTo(succeeding);
        assertRowsAre(oracle);
    }

    /** Without a transaction, a list's documents of one key are always combined before the database judges them. */
    private int mostInAnExchange() {
        return has(Capability.TRANSACTIONS) ? 3 : 1;
    }

    @Test
    void concurrentCallersEachGetTheirOwnOutcome() throws Exception {
        MergeOracle oracle = createStrictTable(true);
        Random random = new Random(17);
        int callers = 6;
        List<Callable<Object>> work = new ArrayList<>();
        for (int caller = 0; caller < callers; caller++) {
            // Each has keys of its own, so that the oracle need not know who came first.
            int firstKey = 10 * caller;
            Map<List<Map<String, Object>>, Boolean> outcomes = new LinkedHashMap<>();
            while (outcomes.size() < EXCHANGES / callers) {
                List<Map<String, Object>> documents = Stream.generate(
                                () -> MergeOracle.document(random, firstKey + random.nextInt(3), true))
                        .limit(1 + random.nextInt(mostInAnExchange()))
                        .toList();
                outcomes.computeIfAbsent(spoiled(documents, random), oracle::applyAll);
            }
            work.add(() -> {
                outcomes.forEach((documents, succeeds) -> {
                    Exchange exchange = send(merge(true), documents);
                    assertThat(exchange.isFailed())
                            .as("the failure of %s", documents)
                            .isEqualTo(!succeeds);
                    if (succeeds) {
                        assertJson(bodyOf(exchange), "{loaded: " + documents.size() + ", rejected: 0}");
                    }
                });
                return true;
            });
        }

        ExecutorService threads = Executors.newFixedThreadPool(callers);
        try {
            for (Future<Object> done : threads.invokeAll(work)) {
                done.get();
            }
        } finally {
            threads.shutdown();
        }

        assertRowsAre(oracle);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aListRejectsTheDocumentsThatWouldBeRefusedOneByOne(boolean versioned) throws SQLException {
        needs(Capability.TRANSACTIONS);
        MergeOracle oracle = createStrictTable(versioned);
        Random random = new Random(15);

        for (int size : new int[] {3, 8, 25}) {
            List<Map<String, Object>> documents = spoiled(documents(random, size, 6, true), random);
            List<Long> refused = LongStream.range(0, size)
                    .filter(index -> !oracle.apply(documents.get((int) index)))
                    .boxed()
                    .toList();
            dead.clear();

            request(merge(versioned) + "&rejectUri=direct:dead", documents);

            assertThat(dead)
                    .map(reject -> reject.getMessage().getHeader("CamelVerticaDocumentIndex", Long.class))
                    .containsExactlyInAnyOrderElementsOf(refused);
            assertRowsAre(oracle);
        }
    }

    @Test
    void aLongListWithManyRefusalsRejectsTheSameDocumentsInFewStatements() throws SQLException {
        assumeTrue(
                Set.of("PostgreSQL", "DuckDB").contains(dialect().name()),
                "Its constraints are not read from the catalog");
        db.execute("CREATE TABLE t " + MergeOracle.TABLE.formatted("PRIMARY KEY", "UNIQUE CHECK (a >= 0)", "NOT NULL"));
        MergeOracle oracle = new MergeOracle(true, true, true).withUniqueA();
        Random random = new Random(18);
        List<Map<String, Object>> documents = spoiled(documents(random, BULK, 900, false), random);
        List<Long> refused = LongStream.range(0, BULK)
                .filter(index -> !oracle.apply(documents.get((int) index)))
                .boxed()
                .toList();

        request(merge(true) + "&rejectUri=direct:dead", documents);

        assertThat(dead)
                .map(reject -> reject.getMessage().getHeader("CamelVerticaDocumentIndex", Long.class))
                .containsExactlyInAnyOrderElementsOf(refused);
        assertRowsAre(oracle);
        assertThat(spy.takeStatements().size()).isLessThan(refused.size() / 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"append", "merge&primaryKey=id"})
    void aLaterExchangeDoesNotSupplyTheRowThatAnEarlierOneRefersTo(String strategy) throws Exception {
        assumeTrue(Set.of("PostgreSQL", "DuckDB").contains(dialect().name()), "It enforces no foreign keys");
        db.execute("CREATE TABLE t (id INT PRIMARY KEY, parent INT REFERENCES t (id))");

        loadInABurst("t?strategy=" + strategy, (List<?>)
                json("[{id: 0}, {id: 1}, {id: 2, parent: 3}, {id: 3}, {id: 4, parent: 3}]"));

        assertJson(bodies(dead), "[{id: 2, parent: 3}]");
        assertJson(db.column("SELECT id FROM t ORDER BY id"), "[0, 1, 3, 4]");
    }
}
