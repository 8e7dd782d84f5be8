package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.document.MissingValueException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What each strategy does with the rows that the table already has. */
abstract class LoadStrategyContract extends LoadingContract {
    private static final String MERGE = "m?strategy=merge&primaryKey=id";
    private static final String WINDOW = "e?strategy=delete+insert&incrementalKey=d";

    private void createVersions() throws SQLException {
        db.execute(
                "CREATE TABLE m (id INT, rev INT, a VARCHAR(9), b VARCHAR(9))",
                "INSERT INTO m VALUES (1, 1, 'a1', 'b1'), (2, NULL, 'a2', 'b2'), (3, 5, 'a3', 'b3')");
    }

    private void createDays() throws SQLException {
        db.execute("CREATE TABLE e (id INT, d DATE)");
        load(
                "e?strategy=append",
                "[{id: 1, d: '2024-01-01'}, {id: 2, d: '2024-01-02'}, {id: 3, d: '2024-01-03'}, {id: 4, d: '2024-01-04'}]");
    }

    private Object ids(String table) {
        return ((List<?>) rowsOf(table))
                .stream().map(row -> ((Map<?, ?>) row).get("id")).toList();
    }

    @Test
    void aReplaceKeepsViewsAndEmptiesTheTableOnlyIfAllowed() throws SQLException {
        createVersions();
        db.execute("CREATE VIEW w AS SELECT id FROM m");

        assertThat(loadFailure("m?strategy=replace", "[]")).hasMessageContaining("allowEmpty");
        assertThat(loadFailure("m?strategy=replace&rejectUri=direct:dead&maxRejects=1", "[{id: 'x'}]"))
                .hasMessageContaining("allowEmpty");
        assertJson(ids("w"), "[1, 2, 3]");
        load("m?strategy=replace", "[{id: 8}, {id: 9}, {id: 9}]");
        assertJson(ids("w"), "[8, 9, 9]");
        load("m?strategy=replace&allowEmpty=true", "[]");
        assertJson(ids("w"), "[]");
        assertThat(stagingTables()).isEmpty();
    }

    @Test
    void aReaderAtAnyStepOfAReplaceSeesTheOldRowsOrTheNew() throws Exception {
        createVersions();
        List<Object> seen = new CopyOnWriteArrayList<>();
        // Redshift's lock has a reader wait for the commit. Elsewhere a reader that waited would hang this test.
        List<Future<?>> waiting = new ArrayList<>();
        spy.afterStatement(sql -> {
            FutureTask<Boolean> read = new FutureTask<>(() -> seen.add(db.column("SELECT id FROM m ORDER BY id")));
            if (sql.startsWith("LOCK \"")) {
                spy.afterStatement(later -> {});
                new Thread(read).start();
                waiting.add(read);
            } else {
                read.run();
                read.get();
            }
        });

        load("m?strategy=replace", "[{id: 8}, {id: 9}]");
        for (Future<?> read : waiting) {
            read.get();
        }

        assertThat(seen).contains(List.of(1L, 2L, 3L)).isSubsetOf(List.of(List.of(1L, 2L, 3L), List.of(8L, 9L)));
        assertThat(db.column("SELECT id FROM m ORDER BY id")).containsExactly(8L, 9L);
    }

    @Test
    void aMergeTakesEachFieldFromTheLastDocumentThatHasIt() throws SQLException {
        createVersions();

        assertJson(
                load(
                        MERGE,
                        "[{id: 1, a: 'lost'}, {id: 4, a: 'first'}, {id: 2, b: null}, {id: '1', a: 'last'}, {id: 4, b: 'last'}]"),
                "{loaded: 5, rejected: 0}");

        assertJson(
                rowsOf("m"),
                "[{id: 1, rev: 1, a: 'last', b: 'b1'}, {id: 2, rev: null, a: 'a2', b: null},"
                        + " {id: 3, rev: 5, a: 'a3', b: 'b3'}, {id: 4, rev: null, a: 'first', b: 'last'}]");
    }

    @Test
    void aMergeTakesTheHighestIncrementalKeyEvenIfItIsStored() throws SQLException {
        createVersions();
        Object documents = json("[{id: 1, rev: 3, a: 'high'}, {id: 1, rev: 2, a: 'low'}, {id: 1, rev: null, a: 'none'},"
                + " {id: 2, rev: 1, a: 'first'}, {id: 2, rev: 1, a: 'tie'}, {id: 3, rev: 4, a: 'stale'}]");

        for (int replay = 0; replay < 2; replay++) {
            Exchange exchange = send("vertica-load:" + MERGE + "&incrementalKey=rev", documents);
            bodyOf(exchange);
            assertJson(exchange.getMessage().getHeader("CamelVerticaMaxIncrementalKey"), "4");
            assertThat(db.column("SELECT a FROM m ORDER BY id")).containsExactly("high", "tie", "a3");
        }
        assertThat(loadFailure(MERGE + "&incrementalKey=rev", "{id: 1, a: 'unordered'}"))
                .hasMessageContaining("incrementalKey");
    }

    @Test
    void aMergeTakesSeveralKeyColumnsAndNoNullAmongThem() throws SQLException {
        db.execute("CREATE TABLE k (id INT, \"a,b\" VARCHAR(4))", "INSERT INTO k VALUES (1, 'x')");
        String uri = "k?strategy=merge&primaryKey=id,\"a,b\"";

        load(uri, "[{id: 1, 'a,b': 'x'}, {id: 1, 'a,b': 'y'}, {id: 1, 'a,b': 'y'}, {id: 2, 'a,b': 'x'}]");

        assertJson(ids("k"), "[1, 1, 2]");
        assertThat(loadFailure(uri, "{id: 3, 'a,b': null}")).isInstanceOf(InvalidValueException.class);
        assertThat(loadFailure(uri, "{id: 3}")).isInstanceOf(InvalidValueException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"append", "replace", "deleteInsert&incrementalKey=id"})
    void everyStrategyKeepsOneOfEqualKeys(String strategy) throws SQLException {
        db.execute("CREATE TABLE k (id INT, v VARCHAR(9))");

        load("k?primaryKey=id&strategy=" + strategy, "[{id: 1, v: 'first'}, {id: 1, v: 'last'}]");

        assertJson(rowsOf("k"), "[{id: 1, v: 'last'}]");
    }

    @Test
    void theWindowIsThatOfTheRowsWithBothEnds() throws SQLException {
        createDays();

        load(WINDOW, "[]");
        assertThat(loadFailure(WINDOW, "{id: 9, d: null}")).isInstanceOf(InvalidValueException.class);
        load(WINDOW, "[{id: 30, d: '2024-01-03'}, {id: 20, d: '2024-01-02'}]");

        assertJson(ids("e"), "[1, 4, 20, 30]");
    }

    @Test
    void theWindowMayBeGivenAsValuesOrHeadersBehindToD() throws Exception {
        createDays();
        routes(route -> route.from("direct:in")
                .toD("vertica-load:" + WINDOW + "&intervalStart=2024-01-02&intervalEnd=:#until"));
        Object row = json("{id: 20, d: '2024-01-02'}");

        assertThat(send("direct:in", row).getException()).isInstanceOf(MissingValueException.class);
        assertThat(send("direct:in", row, Map.of("until", "2024-01-01")).getException())
                .hasMessageContaining("after");
        bodyOf(send("direct:in", row, Map.of("until", "2024-01-03")));
        assertJson(ids("e"), "[1, 4, 20]");
        bodyOf(send("direct:in", List.of(), Map.of("until", LocalDate.of(2024, 1, 4))));
        assertJson(ids("e"), "[1]");
    }

    @Test
    void aDocumentOutsideAGivenWindowFails() throws SQLException {
        createDays();
        String window = WINDOW + "&intervalStart=2024-01-02&intervalEnd=2024-01-03";

        assertThat(loadFailure(window, "{id: 9, d: '2024-01-01'}")).hasMessageContaining("outside the window");
        load(window + "&rejectUri=direct:dead&maxRejects=1", "[{id: 30, d: '2024-01-03'}, {id: 40, d: '2024-01-04'}]");

        assertJson(bodies(dead), "[{id: 40, d: '2024-01-04'}]");
        assertJson(ids("e"), "[1, 4, 30]");
    }

    @Test
    void theDatabaseSaysWhetherTextIsOutsideTheWindow() throws SQLException {
        createVersions();
        String window = "m?strategy=deleteInsert&incrementalKey=a&intervalStart=a2";

        assertThat(loadFailure(window, "[{id: 8, a: 'a1'}, {id: 9, a: 'a3'}]"))
                .hasMessageContaining("outside the window");
        load(window, "{id: 9, a: 'a3'}");

        assertJson(ids("m"), "[1, 9]");
    }

    @Test
    void aDocumentThatDeletesNeedsOnlyItsKeys() throws SQLException {
        db.execute("CREATE TABLE m (id INT, n INT NOT NULL)", "INSERT INTO m VALUES (1, 1), (2, 2), (3, 3)");
        String uri = MERGE + "&deleteWhen=$gone";

        assertJson(
                load(
                        uri,
                        "[{id: 1, gone: true, n: null}, {id: 2, gone: 'TRUE', other: 'x'}, {id: 3, gone: false, n: 4},"
                                + " {id: 5, gone: null, n: 5}, {id: 6, n: 6}, {id: 7, gone: true}]"),
                "{loaded: 6, rejected: 0}");

        assertThat(loadFailure(uri, "{id: 3, gone: 'perhaps'}")).isInstanceOf(InvalidValueException.class);
        assertThat(loadFailure(uri, "{gone: true}")).hasMessageContaining("primaryKey");
        assertJson(rowsOf("m"), "[{id: 3, n: 4}, {id: 5, n: 5}, {id: 6, n: 6}]");
    }

    @Test
    void theFieldThatMarksADeleteGetsNoColumn() {
        load(
                "made?strategy=merge&primaryKey=id&onNewField=add&deleteWhen=$op = 'it''s gone'",
                "[{op: 'c', id: 1, v: 'a'}, {op: 'c', id: 2, v: 'b'}, {op: \"it's gone\", id: 1}]");

        assertJson(rowsOf("made"), "[{id: 2, v: 'b'}]");
    }

    @Test
    void theWatermarkOfTextIsTheDatabases() throws SQLException {
        createVersions();

        Exchange exchange =
                send("vertica-load:m?strategy=append&incrementalKey=a", json("[{a: 'b'}, {a: 'c'}, {a: null}]"));

        assertThat(exchange.getMessage().getHeader("CamelVerticaMaxIncrementalKey"))
                .isEqualTo("c");
    }
}
