package io.github.camelvertica.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.camelvertica.document.BatchException;
import io.github.camelvertica.internal.value.Json;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.testkit.Engine;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

abstract class ExecuteBatchContract extends Contract {
    private static final String INSERT = "sql-execute:add?sql=INSERT INTO log (id, note) VALUES ($id, $note)";

    @BeforeEach
    void log() throws SQLException {
        db.execute("CREATE TABLE log (id INT " + primaryKey() + ", note VARCHAR(40) NOT NULL)");
    }

    /** Those at the given places have no note, which only the database objects to. */
    private static List<Map<String, Object>> documents(int count, Integer... bad) {
        return IntStream.range(0, count)
                .mapToObj(id -> {
                    Map<String, Object> document = new HashMap<>(Map.of("id", id));
                    document.put("note", List.of(bad).contains(id) ? null : "note " + id);
                    return document;
                })
                .toList();
    }

    @Test
    void manyDocumentsShareStatements() throws SQLException {
        Exchange result = send(INSERT, documents(6_000).iterator());

        assertThat(result.getMessage().getHeader("CamelJdbcUpdateCount")).isEqualTo(6_000);
        assertJson(db.rows("SELECT COUNT(DISTINCT id), MAX(note) FROM log"), "[[6000, 'note 999']]");
        assertThat(spy.takeStatements().size()).isLessThan(100);
    }

    @Test
    void updatesRunInInputOrder() throws SQLException {
        request(INSERT, documents(3));
        // An empty list is a subquery, which Databricks takes in an UPDATE and open-source Delta does not.
        String none = db.engine() == Engine.SPARK_STAND_IN ? "[9]" : "[]";

        Exchange result = send(
                "sql-execute:mark?sql=UPDATE log SET note = note || $mark WHERE id IN ($ids)",
                json("[{mark: 'a', ids: [0]}, {mark: 'b', ids: [1]}, {mark: 'c', ids: [0, 1]}, {mark: 'd', ids: " + none
                        + "}, {mark: 'e', ids: [0]}]"));

        assertThat(result.getMessage().getHeader("CamelJdbcUpdateCount")).isEqualTo(5);
        assertThat(db.column("SELECT note FROM log ORDER BY id")).containsExactly("note 0ace", "note 1bc", "note 2");
    }

    @Test
    void oneBadDocumentIsNamedAndNothingIsWritten() throws SQLException {
        BatchException failure = (BatchException) failure(INSERT, documents(5_100, 5_050));

        assertThat(failure.getFailures())
                .extracting(BatchException.Failure::index)
                .containsExactly(5_050L);
        assertNothingStayedOrTheErrorSaysWhat(failure);
    }

    @Test
    void onlyTheBadDocumentsAreRejectedEachWithItsOwnReason() throws SQLException {
        List<Object> documents = new ArrayList<>(documents(5_100, 5_050));
        boolean keyed = has(Capability.ENFORCED_KEYS);
        documents.set(
                5_020,
                json(
                        keyed
                                ? "{id: 3, note: 'a key from an earlier chunk'}"
                                : "{id: 3, note: '" + "long".repeat(11) + "'}"));
        documents.set(5_030, json("{id: 'x', note: 'no integer'}"));

        request(INSERT + "&rejectUri=direct:dead", documents.iterator());

        if (!has(Capability.TRANSACTIONS)) {
            // Rejects are sent before each statement commits, and so in the order in which they were found.
            dead.sort(Comparator.comparing(
                    reject -> reject.getMessage().getHeader("CamelVerticaDocumentIndex", Long.class)));
        }
        assertThat(dead)
                .extracting(reject -> reject.getMessage().getHeader("CamelVerticaDocumentIndex"))
                .containsExactly(5_020L, 5_030L, 5_050L);
        assertThat(caught(dead.get(0))).hasMessageContaining(keyed ? "same key" : "refused a value");
        assertThat(caught(dead.get(1))).hasMessageContaining("not an integer");
        assertThat(caught(dead.get(2))).hasMessageContaining("NULL");
        assertJson(db.rows("SELECT COUNT(*), COUNT(DISTINCT id) FROM log"), "[[5097, 5097]]");
        assertThat(db.value("SELECT note FROM log WHERE id = 3")).isEqualTo("note 3");
    }

    @Test
    void aRejectedDocumentLeavesNothingOfItsScript() throws SQLException {
        needs(Capability.TRANSACTIONS);
        db.execute("CREATE TABLE seen (id INT)");
        String script =
                "sql-execute:add?rejectUri=direct:dead&sql=INSERT INTO seen VALUES ($id); INSERT INTO log VALUES ($id, $note); SELECT COUNT(*) AS n FROM seen&mergeMode=none";

        assertJson(request(script, documents(4, 1, 2)), "[{n: 1}, {n: 2}]");

        assertThat(db.column("SELECT id FROM seen ORDER BY id")).containsExactly(0L, 3L);
        assertThat(dead).hasSize(2);
    }

    @Test
    void rejectsAreSentBeforeTheCommit() throws Exception {
        routes(route -> route.from("direct:broken").throwException(new IOException("full")));

        Exception failure = failure(INSERT + "&rejectUri=direct:broken", documents(3, 1));

        assertThat(failure).hasRootCauseMessage("full");
        assertNothingStayedOrTheErrorSaysWhat(failure);
    }

    @Test
    void aSourceThatBreaksHalfWayWritesNothing() throws SQLException {
        String lines = documents(5_100).stream().map(Json::write).collect(joining("\n")) + "\n{\"id\": oops}";

        Exception failure = failure(INSERT + "&rejectUri=direct:dead", lines);

        assertThat(failure).hasMessageContaining("line 5101").hasMessageNotContaining("oops");
        assertNothingStayedOrTheErrorSaysWhat(failure);
    }

    @Test
    void withAutoCommitTheErrorSaysHowManyStayed() throws SQLException {
        assertThat(failure(INSERT + "&autoCommit=true", documents(9, 5)))
                .hasMessageContainingAll("index 5", "5 of the documents stayed");
        assertThat(db.column("SELECT id FROM log ORDER BY id")).containsExactly(0L, 1L, 2L, 3L, 4L);

        request(INSERT + "&autoCommit=true&rejectUri=direct:dead", documents(9, 5));
        boolean keyed = has(Capability.ENFORCED_KEYS);
        assertThat(dead).hasSize(keyed ? 6 : 1);
        assertThat(db.column("SELECT id FROM log")).hasSize(keyed ? 8 : 13);
    }

    @Test
    void textStaysTextAmongOthers() throws SQLException {
        List<String> notes =
                List.of("NULL", "", " padded ", "{a,b}", "[c]", "\"", "'", "\\", "\\\"", "x\ny", "?", "$id");

        request(
                INSERT,
                IntStream.range(0, notes.size())
                        .mapToObj(id -> Map.of("id", id, "note", notes.get(id)))
                        .toList());

        assertThat(db.column("SELECT note FROM log ORDER BY id")).isEqualTo(notes);
    }

    @Test
    void aRowMayHaveConstantsAndExpressionsAndValuesThatAreRounded() throws SQLException {
        db.execute("CREATE TABLE sales (id INT, code VARCHAR(9), sold DATE, price NUMERIC(6,2), gone DATE)");
        String insert = "sql-execute:add?sql=INSERT INTO sales VALUES ($id, UPPER($code), '2024-03-04', $price, NULL)";

        request(insert, json("[{id: 1, code: 'a', price: 1.5}, {id: 2, code: null, price: null}]"));
        request(insert, json("[{id: 3, code: 'c', price: 1.256}, {id: 4, code: 'd', price: 2}]"));

        assertJson(
                db.rows(
                        "SELECT id, code, price FROM sales WHERE sold = DATE '2024-03-04' AND gone IS NULL ORDER BY id"),
                "[[1, 'A', 1.5], [2, null, null], [3, 'C', 1.26], [4, 'D', 2]]");
    }

    @Test
    void insertedRowsTakeTheirDefaultsAndSequenceNumbersInInputOrder() throws SQLException {
        assumeTrue(dialect().types().isInsertedFromArray(SqlType.of(Kind.INTEGER, "")), "Rows are not sent as arrays");
        db.execute("CREATE SEQUENCE turn", "CREATE TABLE turns (id INT, turn BIGINT, note VARCHAR(9) DEFAULT 'none')");
        String insert = "sql-execute:add?sql=INSERT INTO turns ";

        request(insert + "(id, turn) VALUES ($id, nextval('turn'))", numbered("id", 7_000));
        assertThat(spy.takeStatements()).hasSize(2).allMatch(sql -> sql.length() < 300);
        request(insert + "VALUES ($id, nextval('turn') - 7000, DEFAULT)", numbered("id", 3));

        assertJson(db.rows("SELECT turn - id, note, COUNT(*) FROM turns GROUP BY 1, 2"), "[[1, 'none', 7003]]");

        db.execute("CREATE TABLE pairs (id INT, a BIGINT, b BIGINT)");
        request(
                "sql-execute:add?sql=INSERT INTO pairs VALUES ($id, nextval('turn'), nextval('turn'))",
                numbered("id", 3));
        assertJson(db.column("SELECT DISTINCT b - a FROM pairs"), "[1]");
    }

    @Test
    void eachRefusedDocumentCostsAFewStatementsAndNotTheWholeBatch() throws SQLException {
        needs(Capability.TRANSACTIONS);

        request(INSERT + "&rejectUri=direct:dead", documents(5_600, 5_100, 5_200, 5_300));

        assertThat(dead).hasSize(3);
        assertJson(db.rows("SELECT COUNT(*), COUNT(DISTINCT id) FROM log"), "[[5597, 5597]]");
        assertThat(spy.takeStatements().size()).isLessThan(150);
    }

    @Test
    void noDocumentsRunNothing() {
        assertJson(request(INSERT, List.of()), "[]");
        assertThat(spy.takeStatements()).isEmpty();
    }

    private void assertNothingStayedOrTheErrorSaysWhat(Exception failure) throws SQLException {
        List<Object> stayed = db.column("SELECT id FROM log");
        if (has(Capability.TRANSACTIONS)) {
            assertThat(stayed).isEmpty();
        } else if (stayed.isEmpty()) {
            assertThat(failure).hasMessageNotContaining("stayed committed");
        } else {
            assertThat(stayed).doesNotHaveDuplicates();
            assertThat(failure).hasMessageContaining(" " + stayed.size() + " of the documents stayed committed");
        }
    }
}
