package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The types that PostgreSQL's users make, and those of its own that no other database has. */
@OnDatabase(Engine.POSTGRESQL)
class PostgresValuesTest extends LoadingContract {
    private static final String INSERT = "sql-execute:add?sql=INSERT INTO t VALUES ($v)";

    @BeforeEach
    void types() throws SQLException {
        db.execute("""
                DROP SCHEMA IF EXISTS "Sales" CASCADE;
                CREATE SCHEMA "Sales";
                CREATE TYPE "Sales"."Mood" AS ENUM ('', ' ', 'so so', 'NULL');
                CREATE TYPE _plain AS ENUM ('a');
                CREATE TYPE pair AS (n INT, s TEXT);
                CREATE DOMAIN price AS NUMERIC(6,2);
                CREATE DOMAIN "Sales".list_price AS price;
                CREATE DOMAIN moment AS TIMESTAMPTZ(3);
                CREATE DOMAIN birthday AS DATE;
                CREATE DOMAIN code AS VARCHAR(2);
                CREATE DOMAIN blob AS BYTEA;
                CREATE DOMAIN tags AS TEXT[];
                CREATE DOMAIN doc AS JSONB""");
    }

    static Stream<Arguments> columns() {
        return Stream.of(
                Arguments.of("JSONB", List.of("\"first\"", "\"{}\"", "\"\"", "1.10", "true", "null", "{\"a\": \"1\"}")),
                Arguments.of("JSON", List.of(" {\"a\":1, \"a\":2} ", "\"\\u0000\"", "1e400")),
                Arguments.of("JSONB[]", List.of("{\"\\\"a\\\"\",1,\"[1]\",NULL,\"null\"}", "{{1,2},{3,4}}")),
                Arguments.of("doc[]", List.of("{\"\\\"a\\\"\",1,\"{}\"}")),
                Arguments.of(
                        "INTERVAL",
                        List.of(
                                "30 days",
                                "720:00:00",
                                "1 day -02:00:00",
                                "-1 year -1 mon 3 days 00:00:00.000001",
                                "0")),
                Arguments.of("INTERVAL[]", List.of("{\"2 days\",48:00:00}")),
                Arguments.of("NUMERIC", List.of("NaN", "Infinity", "-Infinity", "1.500")),
                Arguments.of("NUMERIC(5,-2)", List.of("12300", "NaN")),
                Arguments.of("NUMERIC(2,4)[]", List.of("{0.0012,NaN}")),
                Arguments.of("\"Sales\".\"Mood\"", List.of("", " ", "NULL")),
                Arguments.of("\"Sales\".\"Mood\"[]", List.of("{\"\",\" \",\"so so\",\"NULL\",NULL}", "{}")),
                Arguments.of("_plain", List.of("a")),
                Arguments.of("_plain[]", List.of("{a}")),
                Arguments.of("pair[]", List.of("{\"(1,\\\"a b\\\")\",\"(,)\"}")),
                Arguments.of("BOX[]", List.of("{(1,1),(0,0);(2,2),(1,1)}")),
                Arguments.of("TSVECTOR", List.of("")),
                Arguments.of("\"Sales\".list_price[]", List.of("{{1.50,NULL},{NaN,2}}")),
                Arguments.of(
                        "moment[]",
                        List.of("{\"2024-03-10 02:30:00.5+05:30\",infinity,\"0044-03-15 12:00:00+00 BC\"}")),
                Arguments.of("blob[]", List.of("{\"\\\\x00ff\"}")),
                Arguments.of("tags", List.of("{a,\"b c\"}")),
                Arguments.of("tags[]", List.of("{\"{a,b}\",\"{c}\"}")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("columns")
    void whatASelectGaveIsStoredUnchanged(String type, List<String> literals) throws Exception {
        db.execute("CREATE TABLE source (v " + type + ")", "CREATE TABLE t (LIKE source)");
        for (String literal : literals) {
            db.execute("INSERT INTO source VALUES ($q$" + literal + "$q$)");
        }
        List<?> rows = (List<?>) request("vertica-select:source", null);

        for (String writer : List.of(INSERT, "vertica-load:t?strategy=append")) {
            request(writer, rows);

            assertThat(db.column("SELECT v::text FROM t"))
                    .as(writer)
                    .isEqualTo(db.column("SELECT v::text FROM source"));
            db.execute("DELETE FROM t");
        }
        routes(route -> route.from("direct:copy")
                .to("vertica-select:source?outputType=StreamList")
                .to("vertica-load:t?strategy=append"));
        request("direct:copy", null);
        assertThat(db.column("SELECT v::text FROM t")).isEqualTo(db.column("SELECT v::text FROM source"));
        db.execute("DELETE FROM t");

        // The manual lists the JSON that has no spelling of its own in an export.
        if (!type.startsWith("JSON")) {
            assertSurvivesExports("v::text", "csv", "jsonl");
        } else if (type.equals("JSONB")) {
            assertSurvivesExports("v::text", "csv");
            db.execute("DELETE FROM source WHERE v IN ('null', '\"\"', '\"{}\"')");
            assertSurvivesExports("v::text", "jsonl");
        }
    }

    @Test
    void anArrayOfADomainOrEnumIsAListOfItsBaseType() throws SQLException {
        db.execute(
                "CREATE TABLE t AS SELECT '{1.5}'::\"Sales\".list_price[] AS p, '{2024-02-29}'::birthday[] AS d, '{so so}'::\"Sales\".\"Mood\"[] AS m");

        assertThat(request("vertica-select:t?outputType=SelectOne", null))
                .isEqualTo(Map.of(
                        "p",
                        List.of(new BigDecimal("1.50")),
                        "d",
                        List.of(LocalDate.of(2024, 2, 29)),
                        "m",
                        List.of("so so")));
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        tags      | ['x', 'y z']            | {x,"y z"}
        doc       | {k: 1}                  | {"k": 1}
        doc       | '[1]'                   | [1]
        doc       | '1'                     | "1"
        doc       | ' [draft] title'        | " [draft] title"
        birthday  | ' 2024-02-29T00:00 '    | 2024-02-29
        price[]   | '{1.5, NULL}'           | {1.50,NULL}
        INT[]     | '[[1], [2]]'            | {{1},{2}}
        """)
    void aDomainIsItsBaseType(String type, String given, String stored) throws SQLException {
        db.execute("CREATE TABLE t (v " + type + ")");

        load("t?strategy=replace", "{v: " + given + "}");
        request(INSERT, json("{v: " + given + "}"));

        assertThat(db.column("SELECT v::text FROM t")).containsExactly(stored, stored);
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        birthday             | '03/04/2024'                  | is not a date
        "Sales".list_price[] | [1.239]                       | an element that has 3 decimals, but numeric(6,2) keeps 2
        moment[]             | ['2024-01-01T00:00:00.0001Z'] | finer than the 3 decimals
        NUMERIC(5,-2)        | 12345                         | multiples of 100
        NUMERIC(5,2)         | 'Infinity'                    | is infinite
        code[]               | ['ab ']                       | longer than the 2 characters
        JSONB                | {a: ['x\\u0000']}             | U+0000
        JSONB[]              | [{'\\u0000': 1}]              | U+0000
        """)
    void whatWouldBeChangedFailsItsDocument(String type, String given, String reason) throws SQLException {
        db.execute("CREATE TABLE t (v " + type + ")");

        assertJson(
                load("t?strategy=append&rejectUri=direct:dead", "[{v: " + given + "}, {v: null}]"),
                "{loaded: 1, rejected: 1}");

        assertThat(caught(dead.get(0)))
                .isInstanceOf(InvalidValueException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void aDateForADomainIsNeverLeftToTheServersDateStyle() throws SQLException {
        db.execute("CREATE TABLE t (v birthday)");

        assertThat(failure(INSERT, json("{v: '03/04/2024'}"))).isInstanceOf(InvalidValueException.class);
    }

    @Test
    void jsonStaysJsonThroughALookup() throws Exception {
        db.execute("CREATE TABLE source AS SELECT 1 AS id, '\"a\"'::jsonb AS v", "CREATE TABLE t (v JSONB, n INT)");
        routes(route -> route.from("direct:in")
                .to("vertica-select:source")
                .to("vertica-lookup:source?keys=id&outputFields=id AS n&mergeMode=flat")
                .to("vertica-load:t?strategy=append&onNewField=ignore"));

        request("direct:in", null);

        assertThat(db.column("SELECT v::text FROM t")).containsExactly("\"a\"");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "vertica-select:%s",
                "vertica-select:t?where=%s = 1",
                "vertica-select:t?outputFields=\"%s\"",
                "vertica-lookup:%s?keys=id",
                "vertica-lookup:t?keys=%s=$id",
                "sql-execute:x?sql=DELETE FROM %s",
                "vertica-load:%s?strategy=replace",
                "vertica-load:%s.t?strategy=append"
            })
    void aNameThatWouldBeCutNeverMeansAnother(String uri) throws SQLException {
        String stored = "é".repeat(31) + "n";
        db.execute("CREATE TABLE " + stored + " AS SELECT 1 AS id", "CREATE TABLE t AS SELECT 1 AS " + stored);

        assertThat(failure(uri.formatted(stored + "x"), json("{id: 1}")))
                .isInstanceOf(StatementException.class)
                .hasMessageContaining("too long");

        assertJson(rowsOf(stored), "[{id: 1}]");
    }
}
