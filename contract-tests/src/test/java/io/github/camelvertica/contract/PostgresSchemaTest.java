package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The tables and columns that a load makes and widens on PostgreSQL. */
@OnDatabase(Engine.POSTGRESQL)
class PostgresSchemaTest extends LoadingContract {

    private List<Object> types() throws SQLException {
        return db.column(
                "SELECT format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = 't'::regclass AND attnum > 0 ORDER BY attnum");
    }

    @Test
    void onlyWhatIsTooNarrowIsWidened() throws SQLException {
        db.execute(
                "CREATE TABLE t (id INT PRIMARY KEY, big SMALLINT, n INT, price NUMERIC(6,2), code VARCHAR(2) COLLATE \"C\", same VARCHAR(2))",
                "INSERT INTO t VALUES (1, 1, 1, 9999.99, 'a', 'a')");
        String documents =
                "[{id: 2, big: 70000, n: 3.7, price: 1.234, code: 'abcd', same: 'éé'}, {id: 3, price: 12345}, {id: 'x'}]";

        assertJson(
                load("t?strategy=merge&primaryKey=id&widenColumns=true&rejectUri=direct:dead", documents),
                "{loaded: 2, rejected: 1}");

        assertThat(types())
                .containsExactly(
                        "integer", "bigint", "numeric", "numeric(8,3)", "character varying(4)", "character varying(2)");
        assertThat(db.column("SELECT collation for (code) FROM t LIMIT 1")).containsExactly("\"C\"");
        assertJson(db.column("SELECT price FROM t ORDER BY id"), "[9999.99, 1.234, 12345]");
    }

    @Test
    void theAlterThatAnErrorNamesLetsTheDocumentIn() throws SQLException {
        db.execute("CREATE TABLE t (code VARCHAR(2))");

        String message = loadFailure("t?strategy=append", "{code: 'abc'}").getMessage();
        assertThat(message).contains("character varying(2)", "widenColumns=true");
        db.execute(message.substring(message.indexOf("ALTER TABLE")));

        assertJson(load("t?strategy=append", "{code: 'abc'}"), "{loaded: 1, rejected: 0}");
    }

    @Test
    void aDomainIsNotGivenUpForAWiderType() throws SQLException {
        db.execute("CREATE DOMAIN code AS VARCHAR(2) CHECK (VALUE <> '')", "CREATE TABLE t (c code)");

        assertThat(loadFailure("t?strategy=append&widenColumns=true", "{c: 'abc'}"))
                .isInstanceOf(InvalidValueException.class)
                .hasMessageNotContaining("ALTER");
    }

    @Test
    void aNewTableTakesItsTypesAndOptionsAsWritten() throws SQLException {
        load(
                "t?strategy=append&type.Price=NUMERIC(6,2) NOT NULL&tableOptions=WITH (fillfactor = 70)&pattern.seen=epochMillis",
                "{price: 1, seen: 1500}");

        assertThat(types()).containsExactly("numeric(6,2)", "timestamp with time zone");
        assertThat(db.value("SELECT reloptions::text FROM pg_class WHERE oid = 't'::regclass"))
                .isEqualTo("{fillfactor=70}");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "column.a=a|takes a $path",
                "pattern.a=YYYY-MM-dd|no whole date",
                "pattern.a=yyyy-MM-dd hh:mm|no whole date",
                "pattern.a=b|pattern.a is not valid",
                "type.a=INT; DROP TABLE t|Remove the ';'",
                "tableOptions=ORDER BY $a|cannot have a placeholder",
                "inferTypes=true&createTable=false|need createTable=true"
            })
    void aWrongOptionFailsWhenTheRouteStarts(String option, String reason) {
        assertThat(startFailure("vertica-load:t?strategy=append&" + option)).hasMessageContaining(reason);
    }

    @Test
    void noTableIsMadeBesideOneThatDiffersOnlyInCase() throws SQLException {
        String schema = db.schema() + "_b";
        db.execute("CREATE TABLE \"Invoice\" (id INT)", "CREATE SCHEMA \"" + schema.toUpperCase(Locale.ROOT) + "\"");

        for (String name : List.of("Invoice", "invoice", db.schema() + ".INVOICE")) {
            assertThat(loadFailure(name + "?strategy=append", "{id: 1}")).hasMessageContaining("\"Invoice\" does");
        }
        assertThat(loadFailure(schema + ".t?strategy=append", "{id: 1}")).hasMessageContaining("without quotes");
        load("\"invoice\"?strategy=append", "{id: 1}");
        assertJson(rowsOf("invoice"), "[{id: 1}]");
    }

    @Test
    void ignoreNeverDropsAFieldThatHasAColumn() throws SQLException {
        db.execute(
                "CREATE TABLE t (id INT GENERATED ALWAYS AS IDENTITY, twice INT GENERATED ALWAYS AS (id * 2) STORED)");

        assertThat(loadFailure("t?strategy=append&onNewField=ignore", "{id: 1, twice: 5}"))
                .hasMessageContaining("only the database");
        load("t?strategy=append&onNewField=ignore", "{id: 70, other: 1}");

        assertJson(rowsOf("t"), "[{id: 70, twice: 140}]");
    }

    @Test
    void loadsThatWidenOneColumnAtOnceNeverNarrowIt() throws Exception {
        db.execute("CREATE TABLE t (n NUMERIC(2,1))");
        List<String> numbers = List.of("1.12345", "12345", "1.123", "123.12");

        numbers.stream()
                .map(n -> template.asyncRequestBody("vertica-load:t?strategy=append&widenColumns=true", Map.of("n", n)))
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(types()).containsExactly("numeric(10,5)");
        assertJson(db.column("SELECT n FROM t ORDER BY n"), "[1.123, 1.12345, 123.12, 12345]");
    }

    @Test
    void aTableIsWidenedForAStreamOfItsOwnRows() throws Exception {
        db.execute("CREATE TABLE t (n SMALLINT)", "INSERT INTO t SELECT generate_series(1, 3000)");
        routes(route -> route.from("direct:in")
                .to("vertica-select:t?outputFields=n * 100 AS n&outputType=StreamList")
                .to("vertica-load:t?strategy=replace&widenColumns=true&queryTimeout=30s"));

        request("direct:in", null);

        assertJson(db.value("SELECT MAX(n) FROM t"), "300000");
    }

    @Test
    void theOptionsSurviveADynamicUriAndAreValidatedAtStart() throws Exception {
        db.execute("CREATE TABLE t (seen TIMESTAMP, n INT)");
        routes(
                route -> route.from("direct:in")
                        .toD(
                                "vertica-load:${header.table}?strategy=append&pattern.seen=d MMM yyyy, HH:mm&column.n=$a.n,:#n&nullValues=not known,-"));

        bodyOf(send(
                "direct:in",
                json("[{seen: '4 Mar 2024, 10:30', a: {n: 1}}, {seen: 'not known'}]"),
                Map.of("table", "t", "n", 2)));

        assertJson(rowsOf("t"), "[{seen: '2024-03-04T10:30', n: 1}, {seen: null, n: 2}]");
        assertThat(startFailure("vertica-load:t?strategy=append&column.sen=$x&executionMode=ValidateAndExecute"))
                .hasMessageContaining("Did you mean seen");
    }
}
