package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** DuckDB's lists, structs and maps, whose members are checked as columns are. */
@OnDatabase(Engine.DUCKDB)
class DuckDbValuesTest extends LoadingContract {
    private static final List<String> WRITERS =
            List.of("sql-execute:add?sql=INSERT INTO t VALUES ($v)", "vertica-load:t?strategy=append");

    static Stream<String> expressions() {
        return Stream.of(
                "'\"first\"'::JSON",
                "'1.10'::JSON",
                "'{\"a\": NaN}'::JSON",
                "['\"a\"', '1.10', 'null', NULL]::JSON[]",
                "INTERVAL 30 DAYS",
                "[INTERVAL '1 month 2 days 03:00:00', INTERVAL 48 HOURS]",
                "{'a \"%s': 12345678901234567890.123456789012345678, b: '\\x00a'::BLOB, j: '\"x\"'::JSON, i: INTERVAL 2 DAYS, d: DATE 'infinity'}",
                "{e: 'x,)'::ENUM('x,)', 'y'), deep: [{t: TIMESTAMPTZ '2024-06-01 12:00:00Z', f: 'nan'::DOUBLE}]}",
                "MAP {DATE '2024-02-29': [1.25], DATE '0044-03-15 (BC)': NULL}",
                "MAP {'\\xFF'::BLOB: '\"x\"'::JSON}",
                "MAP {'': ' ', 'null': 'NULL'}",
                "[1, 2]::INT[2]");
    }

    @ParameterizedTest
    @MethodSource("expressions")
    void whatASelectGaveIsStoredUnchanged(String expression) throws SQLException {
        db.execute("CREATE TABLE source AS SELECT " + expression + " AS v", "CREATE TABLE t AS FROM source LIMIT 0");
        Object rows = request("vertica-select:source", null);

        WRITERS.forEach(writer -> request(writer, rows));

        Object original = db.value("SELECT v::VARCHAR FROM source");
        assertThat(db.column("SELECT v::VARCHAR FROM t")).containsExactly(original, original);
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        STRUCT(a INT, b INT)    | {A: '1'}                  | {'a': 1, 'b': NULL}
        STRUCT(a INT, b INT)    | '{"b": 2}'                | {'a': NULL, 'b': 2}
        MAP(INT, DECIMAL(6,2))  | {'1': 1.5}                | {1=1.50}
        VARCHAR[]               | "[a b, 'c,d', NULL]"      | [a b, 'c,d', NULL]
        JSON                    | 'first'                   | "first"
        """)
    void membersAreConverted(String type, String given, String stored) throws SQLException {
        db.execute("CREATE TABLE t (v " + type + ")");

        WRITERS.forEach(writer -> request(writer, json("{v: " + given + "}")));

        assertThat(db.column("SELECT v::VARCHAR FROM t")).containsExactly(stored, stored);
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        STRUCT(a DECIMAL(6,2))      | {a: 1.239}          | has 3 decimals, but DECIMAL(6,2) keeps 2
        STRUCT(a INT)[]             | [{a: 1.5}]          | is not an integer
        STRUCT(a INT)               | {a: 1, b: 2}        | has a field other than a
        STRUCT(a DATE)              | {a: '03/04/2024'}   | has a field a that is not a date
        MAP(VARCHAR, DECIMAL(6,2))  | {eur: 12345}        | has 5 digits before the point
        MAP(INT, INT)               | {'1.5': 1}          | is not an integer
        MAP(INT, INT)               | {'1': 1, '01': 2}   | equal to another
        """)
    void aMemberIsNeverRoundedOrDropped(String type, String given, String reason) throws SQLException {
        db.execute("CREATE TABLE t (v " + type + ")");

        for (String writer : WRITERS) {
            assertThat(failure(writer, json("{v: " + given + "}")))
                    .isInstanceOf(InvalidValueException.class)
                    .hasMessageContaining(reason);
        }
    }

    @Test
    void aColumnIsWidenedAsFarAsItsTypeGoes() throws SQLException {
        db.execute(
                "CREATE TABLE t (id INT PRIMARY KEY, n INT, price DECIMAL(4,2))", "INSERT INTO t VALUES (1, 5, 99.99)");

        load(
                "t?strategy=merge&primaryKey=id&widenColumns=true&rejectUri=direct:dead",
                "[{id: 2, n: 3.7, price: 100.001}]");

        assertJson(rowsOf("t"), "[{id: 1, n: 5, price: 99.99}, {id: 2, n: 3.7, price: 100.001}]");
        assertThat(loadFailure("t?strategy=append&widenColumns=true", "{id: 3, price: 1e-40}"))
                .hasMessageContaining("has 40 decimals");
    }

    @Test
    void aLoadDoesNotTurnTheNumberInAUnionIntoText() throws SQLException {
        db.execute("CREATE TABLE unions (u UNION(n INT, s VARCHAR))", "INSERT INTO unions VALUES (7)");

        assertThat(failure("vertica-load:unions?strategy=append", request("vertica-select:unions", null)))
                .hasMessageContaining("UNION or VARIANT");
    }
}
