package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.github.camelvertica.catalog.Catalog;
import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.testkit.Engine;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.camel.Message;
import org.apache.camel.support.DefaultMessage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The schemas, tables and columns that a load makes. */
abstract class LoadSchemaContract extends LoadingContract {
    @Test
    void createsTheSchemaAndTheTable() throws SQLException {
        String schema = db.schema() + "_new";
        try {
            load(schema + ".Users?strategy=merge&primaryKey=id", "[{id: 1, price: 2}, {id: 2, price: 2.75, ok: true}]");

            assertJson(rowsOf(schema + ".users"), "[{id: 1, price: 2, ok: null}, {id: 2, price: 2.75, ok: true}]");
        } finally {
            db.execute("DROP SCHEMA IF EXISTS " + schema + " CASCADE");
        }
    }

    @Test
    void typesFitTheLastValueOfAStreamAndLeaveRoom() {
        String wide = "é".repeat(3_000);
        Iterator<?> source = IntStream.range(0, 6_000)
                .mapToObj(id -> id < 5_999
                        ? Map.of("id", id, "n", 1, "v", 2)
                        : Map.of("id", id, "n", new BigDecimal("0.25"), "v", wide))
                .iterator();

        assertJson(request("vertica-load:t?strategy=append", source), "{loaded: 6000, rejected: 0}");
        load("t?strategy=append", "{id: 9000000000, n: 1234567890.123456789, v: '" + wide + wide + "'}");

        assertJson(
                request("vertica-select:t?where=id >= 5998&orderBy=id", null),
                "[{id: 5998, n: 1, v: '2'}, {id: 5999, n: 0.25, v: '" + wide + "'},"
                        + " {id: 9000000000, n: 1234567890.123456789, v: '" + wide + wide + "'}]");
    }

    @Test
    void valuesThatNoTypeOfTheirKindHoldsAreStillKept() {
        Map<String, Object> document = Map.of(
                "fine", Instant.parse("2024-01-01T00:00:00.123456789Z"),
                "huge", BigInteger.TEN.pow(50),
                "months", Period.ofMonths(1),
                "nested", Map.of("a", List.of(1)));

        request("vertica-load:t?strategy=append", document);

        Map<?, ?> row = (Map<?, ?>) request("vertica-select:t?outputType=SelectOne", null);
        assertThat(row.get("fine")).hasToString("2024-01-01T00:00:00.123456789Z");
        assertThat(new BigDecimal(row.get("huge").toString())).isEqualByComparingTo("1e50");
        assertThat(row.get("months")).hasToString("P1M");
        assertJson(json(row.get("nested").toString()), "{a: [1]}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SelectList", "StreamList", "StreamList&chunkSize=3"})
    void aSelectGivesItsOwnTypes(String outputType) throws Exception {
        createPeople();
        routes(route -> route.from("direct:in")
                .to("vertica-select:people?outputFields=*, CAST(NULL AS DATE) AS seen&outputType=" + outputType)
                .to("vertica-load:twin?strategy=replace"));

        assertJson(request("direct:in", null), "{loaded: 4, rejected: 0}");

        assertThat(request("vertica-select:twin?outputFields=id,name,city,score&orderBy=id", null))
                .isEqualTo(rowsOf("people"));
        assertThat(loadFailure("twin?strategy=append", "{seen: 'x'}")).hasMessageContaining("not a date");
        String longer = "{name: '" + "n".repeat(21) + "'}";
        if (db.engine().isVertica() || db.engine() == Engine.POSTGRESQL) {
            assertThat(loadFailure("twin?strategy=append", longer)).hasMessageContaining("longer than the 20");
        } else {
            // The select's type has no length, or one that might count characters where the column counts bytes.
            assertJson(load("twin?strategy=append", longer), "{loaded: 1, rejected: 0}");
        }
    }

    @Test
    void onlyAnEmptyStreamHasColumnsForAnEmptyTable() throws Exception {
        createPeople();
        routes(route -> route.from("direct:in")
                .to("vertica-select:people?where=id = 0&outputType=StreamList")
                .to("vertica-load:twin?strategy=append"));

        assertJson(load("none?strategy=append", "[]"), "{loaded: 0, rejected: 0}");
        assertThat(loadFailure("none?strategy=append", "[{}]")).hasMessageContaining("no field");
        assertThat(loadFailure("none?strategy=merge&primaryKey=id", "{n: 1}")).hasMessageContaining("key id");
        request("direct:in", null);

        assertThat(new Catalog(account).tables(db.schema()))
                .extracting(Catalog.Table::name)
                .containsExactly("people", "twin");
    }

    @Test
    void aNewFieldFailsIsIgnoredOrIsAdded() throws SQLException {
        db.execute("CREATE TABLE t (id INT, name VARCHAR(9))");

        assertThat(loadFailure("t?strategy=append", "{id: 1, nmae: 'x'}")).hasMessageContaining("Did you mean name?");
        load("t?strategy=append&onNewField=ignore", "{id: 2, extra: 'x'}");
        load("t?strategy=merge&primaryKey=id&onNewField=add", "[{id: 3}, {id: 4, extra: 'y', EXTRA2: null}]");

        assertThat(db.column("SELECT extra FROM t WHERE extra2 IS NULL ORDER BY id"))
                .containsExactly(null, null, "y");
        assertThat(loadFailure("tt?strategy=append&createTable=false", "{id: 1}"))
                .hasMessageContaining("Did you mean");
    }

    @Test
    void aTableThatAStepHasChangedIsSeenAtOnce() throws SQLException {
        db.execute("CREATE TABLE t (n NUMERIC(6,3))");
        load("t?strategy=append", "{n: 1.234}");
        request("sql-execute:change?sql=DROP TABLE t; CREATE TABLE t (n NUMERIC(6,1))", null);

        assertThat(loadFailure("t?strategy=append", "{n: 1.234}")).isInstanceOf(InvalidValueException.class);
    }

    @Test
    void fieldNamesStayNames() {
        Map<String, Object> document = new LinkedHashMap<>();
        List<String> names = List.of(
                "id",
                "select",
                "a b",
                "a\"; drop table t; --",
                "it's",
                "a?",
                "$x",
                "{d}",
                "%s",
                "a\\b",
                "a.b",
                "東京",
                "load_place",
                "load_shape",
                "load_rank",
                "s",
                "t");
        names.forEach(name -> document.put(name, "is " + name));

        request("vertica-load:t?strategy=append", document);
        request("vertica-load:t?strategy=merge&primaryKey=id", List.of(document, document, Map.of("id", "is id")));

        assertThat(rowsOf("t")).isEqualTo(List.of(document));
    }

    @Test
    void aNameThatTheDatabaseWouldCutIsRefused() {
        assumeFalse(db.engine() == Engine.DUCKDB, "DuckDB has no limit");

        assertThat(loadFailure("t?strategy=append", "{id: 1, " + "n".repeat(300) + ": 2}"))
                .hasMessageContaining("too long");
    }

    @Test
    void aSpooledMessageIsRejectedWithItsOwnHeaders() {
        Message good = new DefaultMessage(context);
        good.setBody(new Person(1, LocalDate.of(2024, 1, 2)));
        Message bad = new DefaultMessage(context);
        bad.setBody("{\"id\": null}");
        bad.setHeader("trace", "t2");

        request(
                "vertica-load:t?strategy=merge&primaryKey=id&rejectUri=direct:dead",
                List.of(good, bad).iterator());

        assertJson(rowsOf("t"), "[{id: 1, born: '2024-01-02'}]");
        assertThat(bodies(dead)).containsExactly("{\"id\": null}");
        assertThat(dead.get(0).getMessage().getHeader("trace")).isEqualTo("t2");
    }

    public record Person(int id, LocalDate born) {}
}
