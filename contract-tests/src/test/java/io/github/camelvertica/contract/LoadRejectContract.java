package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.internal.jdbc.StepMetrics;
import io.github.camelvertica.internal.step.VerticaComponent;
import io.github.camelvertica.jdbc.StatementException;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.camel.Exchange;
import org.apache.camel.spring.spi.SpringTransactionPolicy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;

/** With a {@code rejectUri}, what only the database can refuse still fails its own document alone. */
abstract class LoadRejectContract extends LoadingContract {
    private static final String REJECT = "&rejectUri=direct:dead";

    private void createChecked() throws SQLException {
        needs(Capability.ENFORCED_KEYS);
        needs(Capability.INLINE_CHECKS);
        db.execute("CREATE TABLE t (id INT " + primaryKey() + ", n INT CHECK (n > 0))", "INSERT INTO t VALUES (9, 1)");
    }

    private long statements() {
        return context.getComponent("vertica-load", VerticaComponent.class)
                .metrics("t")
                .get(StepMetrics.Counter.QUERIES);
    }

    @Test
    void anAppendRejectsWhatBreaksAKeyOrACheck() throws SQLException {
        createChecked();

        Exchange exchange = send(
                "vertica-load:t?strategy=append&incrementalKey=id" + REJECT,
                json("[{id: 1, n: 1}, {id: 20, n: -1}, {id: 9, n: 1}, {id: 'x'}, {id: 3}, {id: 1, n: 2}]"));

        assertJson(bodyOf(exchange), "{loaded: 2, rejected: 4}");
        assertJson(exchange.getMessage().getHeader("CamelVerticaMaxIncrementalKey"), "3");
        assertThat(dead)
                .map(reject -> reject.getMessage().getHeader("CamelVerticaDocumentIndex", Long.class))
                .containsExactlyInAnyOrder(1L, 2L, 3L, 5L);
        assertJson(rowsOf("t"), "[{id: 1, n: 1}, {id: 3, n: null}, {id: 9, n: 1}]");
    }

    @Test
    void aStreamWithManyRefusalsTakesFewStatements() throws SQLException {
        createChecked();
        int documents = 1_200;

        Object result = request(
                "vertica-load:t?strategy=append" + REJECT,
                IntStream.range(10, 10 + documents)
                        .mapToObj(id -> Map.of("id", id, "n", id % 200))
                        .iterator());

        assertJson(result, "{loaded: 1194, rejected: 6}");
        assertThat(db.value("SELECT COUNT(*) FROM t")).isEqualTo(1_195L);
        // Vertica's checks are not read from its catalog, so each refusal is found by halving.
        assertThat(statements()).isLessThan(db.engine().isVertica() ? 150 : 40);
    }

    @Test
    void aNewRowNeedsItsRequiredFieldsAndAnOldOneDoesNot() throws SQLException {
        db.execute("CREATE TABLE t (id INT, name VARCHAR(9) NOT NULL, n INT)", "INSERT INTO t VALUES (1, 'Ann', 0)");
        String merge = "t?strategy=merge&primaryKey=id" + REJECT;

        send("vertica-load:" + merge, json("{id: 4, n: 4}"));
        assertJson(bodies(dead), "[{id: 4, n: 4}]");

        needs(Capability.TRANSACTIONS);
        load(merge, "[{id: 1, n: 1}, {id: 2, n: 2}, {id: 2, name: 'Bo'}]");
        assertJson(bodies(dead), "[{id: 4, n: 4}, {id: 2, n: 2}]");
        assertJson(rowsOf("t"), "[{id: 1, name: 'Ann', n: 1}, {id: 2, name: 'Bo', n: null}]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"replace", "deleteInsert&incrementalKey=id"})
    void aLoadThatDeletesRejectsOnlyAsManyAsItMay(String strategy) throws SQLException {
        createChecked();
        String uri = "t?strategy=" + strategy + REJECT;
        String documents = "[{id: 8, n: 8}, {id: 9, n: 9}, {id: 8, n: 1}, {id: 7, n: -1}]";

        assertThat(loadFailure(uri, documents)).isInstanceOf(StatementException.class);
        assertThat(loadFailure(uri + "&maxRejects=1", documents)).hasMessageContaining("maxRejects=1");
        assertThat(dead).isEmpty();
        load(uri + "&maxRejects=2", documents);

        assertJson(bodies(dead), "[{id: 8, n: 1}, {id: 7, n: -1}]");
        assertJson(rowsOf("t"), "[{id: 8, n: 8}, {id: 9, n: 9}]");
    }

    @Test
    void aLaterDocumentOfItsKeyDoesNotCoverUpABadOne() throws SQLException {
        createChecked();

        load("t?strategy=merge&primaryKey=id" + REJECT, "[{id: 9, n: -1}, {id: 9, n: 2}]");

        assertJson(bodies(dead), "[{id: 9, n: -1}]");
        assertJson(rowsOf("t"), "[{id: 9, n: 2}]");
    }

    @Test
    void whenAKeysLastDocumentIsRejectedTheOneBeforeItIsKept() throws SQLException {
        createChecked();

        load("t?strategy=append&primaryKey=id" + REJECT, "[{id: 1, n: 1}, {id: 1, n: 2}, {id: 1, n: -1}]");

        assertJson(bodies(dead), "[{id: 1, n: -1}]");
        assertJson(rowsOf("t"), "[{id: 1, n: 2}, {id: 9, n: 1}]");
    }

    @Test
    void textOutsideTheWindowIsRejected() throws SQLException {
        needs(Capability.TRANSACTIONS);
        db.execute("CREATE TABLE t (k VARCHAR(3))");

        load("t?strategy=deleteInsert&incrementalKey=k&intervalEnd=m&maxRejects=1" + REJECT, "[{k: 'a'}, {k: 'z'}]");

        assertJson(bodies(dead), "[{k: 'z'}]");
        assertJson(rowsOf("t"), "[{k: 'a'}]");
    }

    @Test
    void aNewColumnOutlivesTheSearch() throws SQLException {
        createChecked();

        load("t?strategy=merge&primaryKey=id&onNewField=add" + REJECT, "[{id: 1, n: -1}, {id: 9, extra: 5}]");

        assertJson(rowsOf("t"), "[{id: 9, n: 1, extra: 5}]");
    }

    @Test
    void inTheRoutesTransactionTheEarlierStepsStay() throws Exception {
        needs(Capability.SAVEPOINTS);
        createChecked();
        context.getRegistry()
                .bind("required", new SpringTransactionPolicy(new DataSourceTransactionManager(spy.dataSource())));
        routes(route -> route.from("direct:in")
                .transacted("required")
                .to("sql-execute:first?sql=INSERT INTO t VALUES (5, 5)")
                .to("vertica-load:t?strategy=append" + REJECT));

        assertJson(request("direct:in", json("[{id: 1}, {id: 5}, {id: 2}]")), "{loaded: 2, rejected: 1}");

        assertThat(db.column("SELECT id FROM t ORDER BY id")).containsExactly(1L, 2L, 5L, 9L);
    }

    /** Row 9 is stored, and of key 1 only the second document passes the check. */
    @ParameterizedTest
    @ValueSource(ints = {9, 1})
    void manyRefusalsOfOneKeyTakeOneSearch(int id) throws SQLException {
        createChecked();
        int documents = 100;

        Object result = request(
                "vertica-load:t?strategy=append&primaryKey=id" + REJECT,
                IntStream.range(0, documents)
                        .mapToObj(i -> Map.of("id", id, "n", id == 9 || i == 1 ? 1 : -1))
                        .toList());

        assertJson(result, id == 9 ? "{loaded: 0, rejected: 100}" : "{loaded: 2, rejected: 98}");
        assertThat(statements()).isLessThan(3L * documents + 40);
        assertThat(spy.connections()).isLessThanOrEqualTo(4);
    }

    @Test
    void theBestVersionThatPassesIsKeptAndLowerOnesAreNotJudged() throws SQLException {
        createChecked();
        db.execute("ALTER TABLE t ADD COLUMN rev INT");

        load(
                "t?strategy=replace&primaryKey=id&incrementalKey=rev&maxRejects=2" + REJECT,
                "[{id: 1, rev: 4, n: -1}, {id: 1, rev: 3, n: -1}, {id: 2, rev: 1, n: 1}, {id: 1, rev: 2, n: 2},"
                        + " {id: 1, rev: 1, n: -1}, {id: 2, rev: 2, n: 5}]");

        assertJson(bodies(dead), "[{id: 1, rev: 4, n: -1}, {id: 1, rev: 3, n: -1}]");
        assertJson(db.rows("SELECT id, n FROM t ORDER BY id"), "[[1, 2], [2, 5]]");
    }
}
