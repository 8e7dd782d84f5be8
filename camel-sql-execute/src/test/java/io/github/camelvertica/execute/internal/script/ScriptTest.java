package io.github.camelvertica.execute.internal.script;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.camelvertica.internal.jdbc.Vendors;
import io.github.camelvertica.internal.uri.SqlSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {

    private static Script script(String sql) {
        return script(sql, "postgresql");
    }

    private static Script script(String sql, String scheme) {
        return new Script(
                new SqlSource("sql", sql, false),
                Vendors.ofScheme(scheme).orElseThrow().dialect());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            INSERT INTO s.Orders (country) SELECT code FROM country | orders
            INSERT INTO orders VALUES (1) ON CONFLICT (id) DO UPDATE SET country = 1 | orders
            WITH gone AS (DELETE FROM ONLY a RETURNING *) INSERT INTO "B" SELECT * FROM gone | a b
            MERGE INTO a USING b ON a.id = b.id WHEN MATCHED THEN UPDATE SET c = 1 | a
            UPDATE o SET n = 1 FROM s.orders AS o | o orders
            CREATE TEMP TABLE work (country INT); SET country = 1; DELETE FROM a | a
            TRUNCATE a, b | truncate a b
            """)
    void onlyTheTablesThatItWritesCountAsWritten(String sql, String tables) {
        assertThat(script(sql).written()).containsExactlyInAnyOrder(tables.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ALTER TABLE t ADD n INT | true | false
            SELECT 1 AS n INTO t | true | false
            CREATE TEMP TABLE w (n INT); DROP TABLE t | true | false
            CREATE TEMP TABLE w (n INT); CREATE INDEX i ON w (n); DROP TABLE w | false | false
            CREATE TEMP TABLE w (n INT); ALTER TABLE w RENAME TO v | true | true
            CREATE TABLE pg_temp.w (n INT) | false | false
            CREATE TEMP SEQUENCE s | false | true
            SELECT 1 AS n INTO TEMP w | false | false
            INSERT INTO temp SELECT 1 | false | false
            TRUNCATE t; ANALYZE t; CALL p() | false | false
            SET LOCAL a = 1; SELECT set_config('a', lower('B'), true) | false | false
            SELECT set_config('a', 'b', false) | false | true
            SET a = 1 | false | true
            DECLARE c CURSOR FOR SELECT 1 | false | false
            DECLARE c CURSOR WITH HOLD FOR SELECT 1 | false | true
            DO $$ BEGIN CREATE TEMP TABLE w (n INT); END $$ | true | true
            DO $$ BEGIN UPDATE t SET n = 1; END $$ | true | false
            """)
    void itsWordsTellWhatItLeavesBehind(String sql, boolean changesTables, boolean costsConnection) {
        assertThat(script(sql).changesTables()).as("changes tables").isEqualTo(changesTables);
        assertThat(script(sql).cleanup().costsConnection())
                .as("costs its connection")
                .isEqualTo(costsConnection);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            postgresql | LISTEN news | true
            postgresql | SELECT 1 WHERE (pg_try_advisory_lock(7)) | true
            postgresql | SELECT pg_advisory_xact_lock(7) | false
            postgresql | DO $$ BEGIN PERFORM set_config('a', 'b', false); END $$ | true
            redshift | SELECT set_config('query_group', 'b', false) | true
            redshift | CREATE TABLE #w (n INT) | true
            redshift | SELECT 1 AS n INTO #w | true
            duckdb | PRAGMA threads = 1 | true
            duckdb | PRAGMA table_info('t') | false
            vertica | DO $$ BEGIN CREATE LOCAL TEMP TABLE w (n INT); END $$ | true
            vertica | SELECT set_config('a', 'b', false) | false
            """)
    void eachDatabaseHasItsOwnWaysToChangeASession(String scheme, String sql, boolean costsConnection) {
        assertThat(script(sql, scheme).cleanup().costsConnection()).isEqualTo(costsConnection);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            redshift | CREATE TABLE #w (n INT); DROP TABLE v | true
            redshift | SELECT 1 AS n INTO #w; DROP TABLE #w | false
            vertica | DROP TABLE IF EXISTS W; CREATE LOCAL TEMP TABLE w (n INT) | false
            databricks | CREATE OR REPLACE TEMPORARY VIEW w AS SELECT 1 | false
            postgres | CREATE TEMP SEQUENCE IF NOT EXISTS s | true
            """)
    void manyDocumentsAreRefusedWhatOutlastsARun(String scheme, String sql, boolean refused) {
        assertThat(catchThrowable(script(sql, scheme).cleanup()::checkFitForMany) != null)
                .isEqualTo(refused);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPDATE t SET n = $n",
                "UPDATE t SET id = $n WHERE id = $id",
                "UPDATE t SET n = 1 WHERE id >= $id",
                "UPDATE t SET n = 1 WHERE id = $id + 1",
                "UPDATE t SET n = 1 WHERE id = $id OR n = 2",
                "UPDATE t SET n = 1 WHERE NOT id = $id",
                "UPDATE t SET n = f(n) WHERE id = $id",
                "UPDATE t SET n = (SELECT MAX(n) FROM t) WHERE id = $id",
                "UPDATE t SET n = u.n FROM u WHERE t.id = $id",
                "DELETE FROM t WHERE CASE WHEN a AND id = $id AND b THEN c END",
                "DELETE FROM t USING u WHERE u.id = $id",
                "INSERT INTO t (id) VALUES ($id) ON CONFLICT (id) DO UPDATE SET id = 0",
                "INSERT INTO t (id) VALUES ($id / 2) ON CONFLICT (id) DO NOTHING",
                "INSERT INTO t (id) VALUES ($id) ON CONFLICT DO NOTHING"
            })
    void aChangeIsNotKeyedIfTwoKeysCouldMeetInOneRow(String sql) {
        assertThat(script(sql).last().rowKey()).isNull();
    }

    @Test
    void anUpsertIsKeyedByItsConflictColumns() {
        RowKey key = requireNonNull(script(
                        "INSERT INTO t (n, ID) VALUES ($a + $b, $id) ON CONFLICT (id) DO UPDATE SET n = t.n + EXCLUDED.n")
                .last()
                .rowKey());

        assertThat(key.parts()).extracting(RowKey.Part::slot).containsExactly(2);
    }

    @Test
    void aKeyedChangeReadsItsValuesFromStaging() {
        assertThat(staged("UPDATE t o SET a = $a, b = b + $b WHERE o.id = $id AND v < $v"))
                .isEqualTo("UPDATE t o SET a = c0, b = b + c1 FROM s WHERE r AND o.id = c2 AND v < c3");
        assertThat(staged("DELETE FROM t WHERE $a = a AND n <= -1 AND b = $b"))
                .isEqualTo("DELETE FROM t WHERE (a, b) IN (SELECT c0, c1 FROM s WHERE r) AND n <= -1");
        assertThat(staged("DELETE FROM t WHERE id = $id AND v < $v")).isEqualTo("null");
    }

    private static String staged(String sql) {
        return String.valueOf(requireNonNull(script(sql).last().keyedChange()).over("s", "r", slot -> "c" + slot))
                .replaceAll("\\s+", " ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1\tplain", "1\tit's"})
    void aDumpWithRowsIsRefusedWithAdvice(String row) {
        assertThatThrownBy(() -> script("SET a = 1;\nCOPY t (id, v) FROM stdin;\n" + row + "\n\\.\n"))
                .hasMessageContainingAll("COPY FROM stdin", "vertica-load");
    }

    @Test
    void aCommandForPsqlIsNamedUnlessItOnlyGuardsADump() {
        assertThat(script("\\restrict 1a\r\nSELECT '\n\\connect x';\n-- done\n\\unrestrict 1a")
                        .statements())
                .hasSize(1);
        assertThatThrownBy(() -> script("SELECT 1;\n\\connect other\nSELECT 2"))
                .hasMessageContaining("\\connect, which is a command for psql");
    }
}
