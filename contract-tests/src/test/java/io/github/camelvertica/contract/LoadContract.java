package io.github.camelvertica.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.catalog.Catalog;
import io.github.camelvertica.document.BatchException;
import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.jdbc.StatementException;
import java.io.ByteArrayInputStream;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for a load whatever its strategy, mostly shown by an append. */
abstract class LoadContract extends LoadingContract {
    private static final String DIRTY =
            "[{id: 1, v: 'a'}, {id: 'secret', v: 'b'}, {id: 3, w: 'c'}, {id: 4.5}, {id: 5}]";

    @BeforeEach
    void createTable() throws SQLException {
        db.execute("CREATE TABLE t (id INT, v VARCHAR(4))");
    }

    @Test
    void putsFieldsInColumnsByNameInAnyCase() {
        Exchange exchange = send(
                "vertica-load:T?strategy=append&incrementalKey=ID", "{\"V\": \"a\", \"id\": \" 7 \"}\n{\"ID\": 2.0}");

        assertJson(bodyOf(exchange), "{loaded: 2, rejected: 0}");
        assertJson(exchange.getMessage().getHeader("CamelVerticaMaxIncrementalKey"), "7");
        assertJson(rowsOf("t"), "[{id: 2, v: null}, {id: 7, v: 'a'}]");
        assertThat(loadFailure("t?strategy=append", "{id: 1, ID: 2}")).hasMessageContaining("twice");
    }

    @Test
    void anEmptyBodyLoadsNothingAndLeavesNoWatermark() {
        Exchange exchange = send(
                "vertica-load:t?strategy=merge&primaryKey=id&incrementalKey=id",
                " ",
                Map.of("CamelVerticaMaxIncrementalKey", 9));

        assertJson(bodyOf(exchange), "{loaded: 0, rejected: 0}");
        assertThat(exchange.getMessage().getHeaders()).doesNotContainKey("CamelVerticaMaxIncrementalKey");
    }

    @Test
    void oneBadDocumentFailsThemAllAndEachFailureIsListed() {
        BatchException failure = (BatchException) loadFailure("t?strategy=append", DIRTY);

        assertThat(failure.getFailures())
                .extracting(BatchException.Failure::index)
                .containsExactly(1L, 2L, 3L);
        assertThat(failure).hasMessageContainingAll("Step 't'", "id", "'w'").hasMessageNotContaining("secret");
        assertJson(rowsOf("t"), "[]");
    }

    @Test
    void rejectsGoToTheirRouteAndTheRestIsLoaded() {
        Exchange exchange =
                send("vertica-load:t?strategy=append&rejectUri=direct:dead", json(DIRTY), Map.of("trace", "t1"));

        assertJson(bodyOf(exchange), "{loaded: 2, rejected: 3}");
        assertJson(bodies(dead), "[{id: 'secret', v: 'b'}, {id: 3, w: 'c'}, {id: 4.5}]");
        assertThat(dead.get(2).getMessage().getHeaders())
                .containsEntry("trace", "t1")
                .containsEntry("CamelVerticaDocumentIndex", 3L);
        assertThat(caught(dead.get(2))).isInstanceOf(InvalidValueException.class);
        assertJson(rowsOf("t"), "[{id: 1, v: 'a'}, {id: 5, v: null}]");
    }

    @Test
    void tooManyRejectsOrAFailedSendLoadNothing() throws Exception {
        routes(route -> route.from("direct:broken").throwException(new IllegalStateException("full")));

        assertThat(loadFailure("t?strategy=append&rejectUri=direct:dead&maxRejects=2", DIRTY))
                .hasMessageContaining("maxRejects=2");
        assertThat(loadFailure("t?strategy=replace&rejectUri=direct:dead", DIRTY))
                .hasMessageContaining("maxRejects=0");
        assertThat(loadFailure("t?strategy=append&rejectUri=direct:broken", DIRTY))
                .hasMessageContaining("rejectUri");
        assertThat(dead).isEmpty();
        assertJson(rowsOf("t"), "[]");
        assertJson(load("t?strategy=replace&rejectUri=direct:dead&maxRejects=3", DIRTY), "{loaded: 2, rejected: 3}");
    }

    @Test
    void nothingIsRoundedAndNoRequiredValueIsLeftOut() throws SQLException {
        db.execute("CREATE TABLE u (id INT NOT NULL, price NUMERIC(4,2), seen TIMESTAMP, pause "
                + (hasType("INTERVAL") ? "INTERVAL" : "INT") + ")");

        assertJson(
                load(
                        "u?strategy=append&rejectUri=direct:dead",
                        "[{id: 1, price: 1.500}, {id: 2, price: 1.501}, {id: 3, price: 100}, {id: null}, {price: 1},"
                                + " {id: 4, seen: '2024-01-01T00:00:00.0000001'}, {id: 5, pause: 'PT0.0000001S'}]"),
                "{loaded: 1, rejected: 6}");
        assertJson(rowsOf("u"), "[{id: 1, price: 1.5, seen: null, pause: null}]");
    }

    @Test
    void textIsNotCutEvenOfItsSpaces() {
        needs(Capability.TEXT_LENGTHS);

        assertJson(
                load(
                        "t?strategy=append&rejectUri=direct:dead",
                        "[{id: 1, v: 'abcd'}, {id: 2, v: 'abcde'}, {id: 3, v: 'abcd '}]"),
                "{loaded: 1, rejected: 2}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"append", "replace", "merge&primaryKey=id", "deleteInsert&incrementalKey=id"})
    void anAbsentFieldTakesItsDefaultAndANullDoesNot(String strategy) throws SQLException {
        db.execute("CREATE TABLE u (id INT, a VARCHAR(4) DEFAULT 'x', b INT DEFAULT 7, c INT DEFAULT 8)");

        load("u?strategy=" + strategy, "[{id: 1, a: 'a'}, {id: 2, b: null}, {id: 3, a: null}, {id: 4, a: 'b', b: 1}]");

        assertJson(
                rowsOf("u"),
                "[{id: 1, a: 'a', b: 7, c: 8}, {id: 2, a: 'x', b: null, c: 8}, {id: 3, a: null, b: 7, c: 8},"
                        + " {id: 4, a: 'b', b: 1, c: 8}]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"append", "replace"})
    void anEmptyDocumentFails(String strategy) throws SQLException {
        db.execute("CREATE TABLE u (n INT DEFAULT 7)");

        assertThat(loadFailure("u?strategy=" + strategy, "[{n: 1}, {}]"))
                .hasMessageContaining("At index 1: The document has no field");

        assertJson(rowsOf("u"), "[]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"append", "replace", "merge&primaryKey=id"})
    void aSourceThatFailsHalfWayLoadsNothingAndIsNotReadAgain(String strategy) throws SQLException {
        db.execute("INSERT INTO t VALUES (1, 'old')");
        Iterator<?> source = numbered(20_000, id -> {
            if (id == 10_000) {
                throw new IllegalStateException("the source broke");
            }
        });

        assertThat(failure("vertica-load:t?strategy=" + strategy, source)).hasMessage("the source broke");
        assertThat(failure("vertica-load:t?strategy=" + strategy, source)).hasMessageContaining("tail");
        assertJson(rowsOf("t"), "[{id: 1, v: 'old'}]");
        assertThat(stagingTables()).isEmpty();
    }

    @Test
    void aBrokenConstraintFailsTheLoadWithoutQuotingIt() throws SQLException {
        needs(Capability.INLINE_CHECKS);
        db.execute("CREATE TABLE u (v VARCHAR(9), CHECK (v <> 'secret'))", "INSERT INTO u VALUES ('old')");

        for (String strategy : List.of("append", "replace")) {
            assertThat(loadFailure("u?strategy=" + strategy, "[{v: 'new'}, {v: 'secret'}]"))
                    .isInstanceOf(StatementException.class)
                    .hasMessageNotContaining("secret");
        }
        assertJson(rowsOf("u"), "[{v: 'old'}]");
    }

    @Test
    void validatesAtStartWithoutWriting() throws Exception {
        String validated = "&executionMode=ValidateAndExecute";
        routes(route -> route.from("direct:in").to("vertica-load:fresh?strategy=append" + validated));

        assertThat(new Catalog(account).tables(db.schema()))
                .extracting(Catalog.Table::name)
                .containsExactly("t");
        assertThat(startFailure("vertica-load:t?strategy=merge&primaryKey=idd" + validated))
                .hasMessageContaining("Did you mean id?");
        assertThat(startFailure("vertica-load:fresh?strategy=append&createTable=false" + validated))
                .hasMessageContaining("does not exist");
        assertThat(startFailure("vertica-load:t?strategy=deleteInsert&incrementalKey=id&intervalEnd=x" + validated))
                .hasMessageContaining("intervalEnd");
    }

    @ParameterizedTest
    @ValueSource(strings = {"append&primaryKey=id", "replace", "merge&primaryKey=id"})
    void aDefaultOfAnotherTypeIsConvertedForItsColumn(String strategy) throws SQLException {
        db.execute("CREATE TABLE u (id INT, code VARCHAR(9) DEFAULT 0)");

        load("u?strategy=" + strategy, "[{id: 1, code: 'x'}, {id: 2}]");

        assertJson(rowsOf("u"), "[{id: 1, code: 'x'}, {id: 2, code: '0'}]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"[{\"id\":1,}, {\"id\":2}]", "{\"id\":1}\n{\"id\":2}\n]\n{\"id\":3}", "{\"id\":1,}\n{\"id\":2}"})
    void aSyntaxErrorStillFailsALoadThatStartsAgainForAChangedTable(String text) throws Exception {
        routes(route -> route.from("direct:in")
                .streamCache("false")
                .to("vertica-load:t?strategy=append&rejectUri=direct:dead"));
        for (boolean readOnce : List.of(false, true)) {
            request("direct:in", json("{id: 0}"));
            db.execute("ALTER TABLE t ADD COLUMN extra_" + readOnce + " INT");

            byte[] bytes = text.getBytes(UTF_8);
            assertThat(failure("direct:in", readOnce ? new ByteArrayInputStream(bytes) : bytes))
                    .hasMessageContaining("line");
        }
        assertJson(db.column("SELECT id FROM t"), "[0, 0]");
    }
}
