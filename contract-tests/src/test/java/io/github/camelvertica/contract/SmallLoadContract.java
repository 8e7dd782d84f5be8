package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelvertica.internal.jdbc.StepMetrics;
import io.github.camelvertica.internal.step.VerticaComponent;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a load of a few documents costs, alone and beside others. */
abstract class SmallLoadContract extends LoadingContract {
    private static final String MERGE = "t?strategy=merge&primaryKey=id";

    /** More documents than a load holds in memory. */
    private static final int BULK = 1_001;

    private void createTable() throws SQLException {
        db.execute("CREATE TABLE t (id INT " + (has(Capability.ENFORCED_KEYS) ? primaryKey() : "")
                + ", v VARCHAR(9), n INT DEFAULT 7)");
    }

    /** The first words of the statements of a load. It is repeated until it has not had to describe the table. */
    private List<String> verbsOf(String tableAndOptions, IntFunction<String> documents) {
        AtomicInteger round = new AtomicInteger();
        load(tableAndOptions, documents.apply(round.get()));
        return await().pollDelay(Duration.ZERO)
                .atMost(Duration.ofMinutes(2))
                .until(
                        () -> {
                            spy.takeStatements();
                            load(tableAndOptions, documents.apply(round.incrementAndGet()));
                            return spy.takeStatements().stream()
                                    .map(sql -> sql.split("\\s", 2)[0])
                                    .toList();
                        },
                        verbs -> Collections.disjoint(verbs, List.of("SELECT", "WITH", "SHOW")));
    }

    @Test
    void anAppendIsOneStatement() throws SQLException {
        createTable();

        List<String> verbs =
                verbsOf("t?strategy=append", round -> "[{id: 1%1$s, v: 'a'}, {id: 2%1$s}]".formatted(round));

        // The spy does not see the one COPY of Vertica's driver.
        assertThat(verbs).isEqualTo(db.engine().isVertica() ? List.of() : List.of("INSERT"));
    }

    @Test
    void aMergeHasNoDdlAndNoLockWhereTheDatabaseNeedsNone() throws SQLException {
        createTable();

        List<String> verbs = verbsOf(MERGE, round -> "[{id: 1, v: 'a'}, {id: 2, n: 1}, {id: 3%s}]".formatted(round));

        switch (dialect().name()) {
            case "Vertica" -> assertThat(verbs).containsExactly("LOCK", "MERGE");
            case "Redshift" -> assertThat(verbs).containsExactly("LOCK", "UPDATE", "INSERT");
            default -> assertThat(verbs).containsExactly("MERGE");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"append", "merge&primaryKey=id"})
    void theSameDocumentsEndAlikeInASmallLoadAndALargeOne(String strategy) throws SQLException {
        String columns =
                " (id INT, t VARCHAR(30) DEFAULT 'none', c CHAR(3), n NUMERIC(20,4), f DOUBLE PRECISION, b BOOLEAN, d DATE, z TIMESTAMP)";
        db.execute("CREATE TABLE small" + columns, "CREATE TABLE large" + columns);
        List<String> rounds = List.of(
                "[{id: 1, t: \"it's \\\\ \\t ?\", c: 'x', n: 1234567890123456.789, f: 1e-300, b: true, d: '1500-02-28',"
                        + " z: '2024-03-10T02:30:00.000001'}, {id: 2, n: 0.5, t: ''}, {id: 3, t: null}, {id: 4}]",
                "[{id: 1, n: null, b: false}, {id: 2, c: 'yz', d: '9999-12-31'}, {id: 5, f: -0.5}]");

        for (String documents : rounds) {
            load("small?strategy=" + strategy, documents);
            List<Object> padded = new ArrayList<>((List<?>) json(documents));
            IntStream.range(100, 100 + BULK).forEach(id -> padded.add(Map.of("id", id)));
            request("vertica-load:large?strategy=" + strategy, padded);
        }

        String rows = "?where=id < 100&orderBy=id, c, b";
        assertThat((List<?>) request("vertica-select:small" + rows, null))
                .hasSize(strategy.equals("append") ? 7 : 5)
                .isEqualTo(request("vertica-select:large" + rows, null));
    }

    @ParameterizedTest
    @ValueSource(strings = {"append", "merge&primaryKey=id"})
    void exchangesThatComeWhileOneIsWrittenShareTheNextCommit(String strategy) throws Exception {
        createTable();
        int exchanges = 40;
        CountDownLatch taken = new CountDownLatch(exchanges + 1);
        routes(route -> route.from("seda:in")
                .process(exchange -> taken.countDown())
                .to("vertica-load:t?pipelined=true&incrementalKey=id&strategy=" + strategy)
                .to("direct:out"));
        // The first exchange describes the table, on the consumer's thread.
        template.sendBody("seda:in", Map.of("id", -1));
        await().atMost(Duration.ofMinutes(2)).until(() -> out.size() == 1);
        out.clear();
        int before = spy.connections();

        spy.beforeConnection(unused -> taken.await(5, TimeUnit.SECONDS));

        IntStream.range(0, exchanges).forEach(id -> template.sendBody("seda:in", Map.of("id", id)));

        await().atMost(Duration.ofMinutes(2)).until(() -> out.size() == exchanges);
        assertThat(spy.connections() - before).isLessThanOrEqualTo(4);
        assertThat(db.value("SELECT COUNT(*) FROM t")).isEqualTo(exchanges + 1L);
        for (int id = 0; id < exchanges; id++) {
            assertJson(bodyOf(out.get(id)), "{loaded: 1, rejected: 0}");
            assertJson(out.get(id).getMessage().getHeader("CamelVerticaMaxIncrementalKey"), String.valueOf(id));
        }
    }

    /** @param alike how many documents have every field, before those that lack some at random */
    @ParameterizedTest
    @CsvSource({"0, false", BULK + ", false", BULK + ", true"})
    void documentsThatLeaveOutDefaultsAtRandomTakeAHandfulOfStatements(int alike, boolean readOnce)
            throws SQLException {
        List<String> fields = IntStream.range(0, 10).mapToObj(i -> "f" + i).toList();
        db.execute("CREATE TABLE t (id INT, " + String.join(" INT DEFAULT 1, ", fields) + " INT DEFAULT 1)");
        Random random = new Random(3);
        List<Map<String, Object>> documents = new ArrayList<>();
        long absent = 0;
        for (int id = 0; id < alike + 200; id++) {
            Map<String, Object> document = new HashMap<>(Map.of("id", id));
            for (String field : fields) {
                if (id < alike || random.nextBoolean()) {
                    document.put(field, 0);
                } else {
                    absent++;
                }
            }
            documents.add(document);
        }

        request("vertica-load:t?strategy=append&label=defaults", readOnce ? documents.iterator() : documents);

        assertThat(context.getComponent("vertica-load", VerticaComponent.class)
                        .metrics("defaults")
                        .get(StepMetrics.Counter.QUERIES))
                .isLessThanOrEqualTo(15);
        assertJson(db.value("SELECT SUM(" + String.join(" + ", fields) + ") FROM t"), String.valueOf(absent));
    }

    @Test
    void aDocumentIsNotBlamedForAColumnThatCameAfterTheTableWasDescribed() throws SQLException {
        createTable();
        load(MERGE, "{id: 1}");

        db.execute("ALTER TABLE t ADD COLUMN extra INT");
        load(MERGE, "{id: 1, extra: 5}");

        assertJson(db.value("SELECT extra FROM t"), "5");
    }

    @Test
    void aMergeOnPlainTextKeysHasNoDdl() throws SQLException {
        db.execute("CREATE TABLE t (id VARCHAR(9), v INT)");

        assertThat(verbsOf(MERGE, round -> "[{id: 'a', v: 1}, {id: 'b', v: 2}, {id: 'a', v: 3}]"))
                .doesNotContain("CREATE");
        assertJson(rowsOf("t"), "[{id: 'a', v: 3}, {id: 'b', v: 2}]");
    }

    @Test
    void theDatabaseStillJudgesTextKeysThatDifferOnlyInCase() throws SQLException {
        db.execute("CREATE TABLE t (id VARCHAR(9), v INT)");

        load(MERGE, "[{id: 'a', v: 1}, {id: 'A', v: 2}]");

        assertJson(db.rows("SELECT id, v FROM t ORDER BY v"), "[['a', 1], ['A', 2]]");
    }
}
