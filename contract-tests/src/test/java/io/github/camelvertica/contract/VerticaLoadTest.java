package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a load does about Vertica's keys, defaults, plans and privileges. */
class VerticaLoadTest {
    @Nested
    @OnDatabase(Engine.VERTICA_STAND_IN)
    class OnTheStandIn extends Emulated {}

    @Nested
    @OnDatabase(Engine.VERTICA)
    class OnVertica extends Emulated {
        @ParameterizedTest
        @ValueSource(strings = {"append", "replace", "merge&primaryKey=id"})
        void aDefaultMayReadItsRowOrAnotherTable(String strategy) throws SQLException {
            db.execute(
                    "CREATE TABLE names (id INT, name VARCHAR(8))",
                    "INSERT INTO names VALUES (1, 'Ann')",
                    "CREATE TABLE t (id INT, twice INT DEFAULT (id * 2), name VARCHAR(8) DEFAULT (SELECT name FROM names WHERE names.id = t.id),"
                            + " later VARCHAR(8) SET USING (SELECT name FROM names WHERE names.id = t.id))");

            load("t?strategy=" + strategy, "[{id: 1}, {id: 2, twice: 9, name: 'Bo'}]");

            assertJson(db.rows("SELECT * FROM t ORDER BY id"), "[[1, 2, 'Ann', null], [2, 9, 'Bo', null]]");
        }

        @Test
        void aMergeOfWholeDocumentsGetsTheOptimisedPlan() throws SQLException {
            db.execute("CREATE TABLE t (id INT PRIMARY KEY ENABLED, v INT)");
            load("t?strategy=merge&primaryKey=id&label=" + db.schema(), "[{id: 1, v: 1}, {id: 2, v: 2}]");

            assertThat(db.column(
                            "SELECT path_line FROM v_monitor.query_plan_profiles JOIN v_monitor.query_profiles USING (transaction_id, statement_id)"
                                    + " WHERE identifier = '" + db.schema() + "' AND query LIKE 'MERGE%'"))
                    .anySatisfy(line -> assertThat(line).asString().contains("[Semi]"));
        }

        /** The manual's way to replace a large table without delete vectors. */
        @Test
        void aTwinIsLoadedAndSwappedIn() throws SQLException {
            db.execute(
                    "CREATE TABLE t (id INT, part INT NOT NULL) PARTITION BY part",
                    "INSERT INTO t VALUES (1, 2024)",
                    "CREATE TABLE twin LIKE t INCLUDING PROJECTIONS");

            load("twin?strategy=append", "[{id: 2, part: 2025}]");
            request("sql-execute:swap?sql=SELECT SWAP_PARTITIONS_BETWEEN_TABLES('twin', 1900, 2999, 't')", null);

            assertJson(rowsOf("t"), "[{id: 2, part: 2025}]");
        }
    }

    abstract static class Emulated extends LoadingContract {
        @Test
        void aReplayedAppendAddsNoRowUnderAKeyThatALoadCreated() throws SQLException {
            String append = "t?strategy=append&primaryKey=id";
            load(append, "[{id: 1}, {id: 2}]");

            assertThat(failure("vertica-load:" + append, json("[{id: 1}, {id: 2}]")))
                    .hasStackTraceContaining("same key");
            assertJson(rowsOf("t"), "[{id: 1}, {id: 2}]");
        }

        @Test
        void aFlexTableIsRefusedAndNoDocumentIsBlamed() throws SQLException {
            db.execute("CREATE FLEX TABLE t ()");

            assertThat(failure("vertica-load:t?strategy=append&rejectUri=direct:dead", json("[{a: 1}]")))
                    .isInstanceOf(StatementException.class)
                    .hasMessageContaining("is a flex table");
            assertThat(dead).isEmpty();
        }

        @ParameterizedTest
        @ValueSource(strings = {"append", "replace", "merge&primaryKey=id"})
        void aDefaultThatOnlyTheServerCanWorkOutIsNeverPasted(String strategy) throws SQLException {
            db.execute("CREATE SEQUENCE numbers", "CREATE TABLE t (id INT, n INT DEFAULT NEXTVAL('numbers'))");

            load("t?strategy=" + strategy, "[{id: 1}, {id: 2, n: -1}, {id: 3, n: null}]");

            assertJson(db.rows("SELECT id, SIGN(n) FROM t ORDER BY id"), "[[1, 1], [2, -1], [3, null]]");
            assertThat(spy.takeStatements())
                    .noneMatch(sql -> sql.toLowerCase(Locale.ROOT).contains("nextval"));
        }

        @Test
        void aMergeNamesTheDefaultsThatNoDocumentHas() throws SQLException {
            db.execute("CREATE TABLE t (id INT, v INT DEFAULT 7)", "INSERT INTO t VALUES (1, 1)");

            load("t?strategy=merge&primaryKey=id", "[{id: 1}, {id: 2}]");

            assertJson(rowsOf("t"), "[{id: 1, v: 1}, {id: 2, v: 7}]");
            assertThat(merge()).contains("INSERT (\"id\", \"v\")");
        }

        @ParameterizedTest
        @CsvSource(delimiter = '|', textBlock = """
                PRIMARY KEY ENABLED | [{id: 1, v: 5}, {id: 2, v: 6}] | true  | [[1, 5], [2, 6]]
                UNIQUE              | [{id: 1, v: 5}, {id: 2, v: 6}] | true  | [[1, 5], [2, 6]]
                NOT NULL            | [{id: 1, v: 5}, {id: 2, v: 6}] | false | [[1, 5], [2, 6]]
                PRIMARY KEY         | [{id: 1}, {id: 2, v: 6}]       | false | [[1, 1], [2, 6]]
                """)
        void onlyWholeDocumentsUnderADeclaredKeySetEveryColumn(
                String key, String documents, boolean setsKey, String rows) throws SQLException {
            db.execute("CREATE TABLE t (id INT " + key + ", v INT)", "INSERT INTO t VALUES (1, 1)");

            load("t?strategy=merge&primaryKey=id", documents);

            assertJson(db.rows("SELECT * FROM t ORDER BY id"), rows);
            assertThat(merge().contains("WHEN MATCHED THEN UPDATE SET \"id\" = s.\"id\", \"v\" = s.\"v\" WHEN"))
                    .isEqualTo(setsKey);
        }

        @Test
        void aDeleteTakesOnlyTheRowsThatAreNotNewer() throws SQLException {
            db.execute(
                    "CREATE TABLE t (id INT, rev INT)",
                    "INSERT INTO t VALUES (1, NULL), (2, 4), (2, 6), (3, 6), (4, NULL)");

            load(
                    "t?strategy=merge&primaryKey=id&incrementalKey=rev&deleteWhen=$gone",
                    "[{id: 1, rev: 5, gone: true}, {id: 2, rev: 5, gone: true}, {id: 3, rev: 5, gone: true}]");

            assertJson(db.rows("SELECT * FROM t ORDER BY id"), "[[2, 6], [3, 6], [4, null]]");
        }

        @Test
        void lateDocumentsThatLeaveOutDefaultsInManyWaysGetEachOfThem() throws SQLException {
            db.execute(
                    "CREATE SEQUENCE numbers",
                    "CREATE TABLE t (id INT, a VARCHAR(9) DEFAULT 'it''s', b NUMERIC(4,1) DEFAULT -1.5, c BOOLEAN DEFAULT TRUE,"
                            + " d DATE DEFAULT '2024-02-29', n INT DEFAULT NEXTVAL('numbers'))");
            List<Object> documents = new ArrayList<>(
                    Collections.nCopies(1_000, json("{id: 0, a: null, b: null, c: null, d: null, n: null}")));
            documents.addAll(
                    (List<?>) json("[{id: 1, a: 'x'}, {id: 2, b: null}, {id: 3, c: false}, {id: 4, n: 9}, {id: 5}]"));

            request("vertica-load:t?strategy=append", documents.iterator());

            assertJson(
                    request("vertica-select:t?where=id > 0&orderBy=id&outputFields=a, b, c, d", null),
                    "[{a: 'x', b: -1.5, c: true, d: '2024-02-29'}, {a: \"it's\", b: null, c: true, d: '2024-02-29'},"
                            + " {a: \"it's\", b: -1.5, c: false, d: '2024-02-29'}, {a: \"it's\", b: -1.5, c: true, d: '2024-02-29'},"
                            + " {a: \"it's\", b: -1.5, c: true, d: '2024-02-29'}]");
            assertJson(db.value("SELECT COUNT(DISTINCT n) FROM t"), "5");
            assertThat(spy.takeStatements())
                    .anyMatch(sql -> sql.contains("default_3"))
                    .noneMatch(sql -> sql.startsWith("CREATE"));
        }

        private String merge() {
            return spy.takeStatements().stream()
                    .filter(sql -> sql.startsWith("MERGE"))
                    .findFirst()
                    .orElseThrow();
        }
    }
}
