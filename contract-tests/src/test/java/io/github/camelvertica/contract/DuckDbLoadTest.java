package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only DuckDB has. */
@OnDatabase(Engine.DUCKDB)
class DuckDbLoadTest extends LoadingContract {
    @ParameterizedTest
    @ValueSource(strings = {"append", "merge&primaryKey=id"})
    void itsOwnTypesAreCopiedExactly(String strategy) throws Exception {
        db.execute(
                "CREATE TABLE source (id TINYINT, u UINTEGER, h HUGEINT, f FLOAT, ns TIMESTAMP_NS, d DATE, ts TIMESTAMPTZ,"
                        + " tz TIMETZ, m ENUM('a''b', 'c'), j JSON, s STRUCT(a INT, b VARCHAR), l VARCHAR[], ll DOUBLE[][], lb BLOB[], ls STRUCT(a DATE)[])",
                "INSERT INTO source VALUES (1, 4294967295, 1e30, 0.1, '2024-01-01 00:00:00.123456789', 'infinity', '-infinity',"
                        + " '01:02:03+04', 'a''b', '{\"a\": 1}', {a: 1, b: 'x,''y'}, ['a,\"b\\', NULL, 'NULL', ''], [[0.1, 'nan'::DOUBLE], NULL],"
                        + " ['\\x00a'::BLOB], [{a: '2024-01-02'}])",
                "INSERT INTO source (id, d) VALUES (2, '0044-03-15 (BC)')",
                "CREATE TABLE t AS FROM source LIMIT 0");
        routes(route -> route.from("direct:in").to("vertica-select:source").to("vertica-load:t?strategy=" + strategy));

        assertJson(request("direct:in", null), "{loaded: 2, rejected: 0}");

        assertThat(db.column("SELECT CAST(t AS VARCHAR) FROM t ORDER BY id"))
                .isEqualTo(db.column("SELECT CAST(source AS VARCHAR) FROM source ORDER BY id"));
    }

    @Test
    void whatItsTypesCannotHoldIsRejected() throws SQLException {
        db.execute("CREATE TABLE t (u UTINYINT, d DATE, f FLOAT, twice INT AS (u * 2.0))");

        assertJson(
                load(
                        "t?strategy=append&rejectUri=direct:dead",
                        "[{u: 256}, {u: -1}, {d: '+9999999-01-01'}, {f: 0.123456789}, {twice: 1}, {u: 255}]"),
                "{loaded: 1, rejected: 5}");
    }

    @Test
    void aDuplicateKeyIsNotSwallowed() throws SQLException {
        db.execute("CREATE TABLE t (id INT PRIMARY KEY)");

        assertThat(loadFailure("t?strategy=append", "[{id: 1}, {id: 1}]")).hasMessageContaining("same key");
        assertJson(rowsOf("t"), "[]");
    }

    @Test
    void findsATableInAnAttachedDatabase() throws SQLException {
        db.execute("ATTACH ':memory:' AS other", "CREATE TABLE other.t (there INT)", "CREATE TABLE t (here INT)");

        load("other.t?strategy=replace", "{there: 1}");
        load("t?strategy=replace", "{here: 2}");

        assertJson(db.rows("SELECT * FROM other.t, t"), "[[1, 2]]");
    }
}
