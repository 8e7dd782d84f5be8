package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the endpoints do only on Vertica. */
class VerticaFeaturesTest {
    @Nested
    @OnDatabase(Engine.VERTICA_STAND_IN)
    class OnTheStandIn extends Emulated {
        /** Only an Eon database has namespaces. */
        @Test
        void aTableInANamespaceIsNotTakenForItsNamesake() throws SQLException {
            String schema = "ns_1." + db.schema();
            db.execute(
                    "CREATE TABLE t (other INT)", "CREATE SCHEMA " + schema, "CREATE TABLE " + schema + ".t (n INT)");
            try {
                load(schema + ".t?strategy=append", "{n: 1}");
                load(db.value("SELECT CURRENT_DATABASE()") + "." + db.schema() + ".t?strategy=append", "{other: 2}");

                assertJson(rowsOf(schema + ".t"), "[{n: 1}]");
                assertJson(rowsOf("t"), "[{other: 2}]");
            } finally {
                db.execute("DROP SCHEMA " + schema + " CASCADE");
            }
        }
    }

    @Nested
    @OnDatabase(Engine.VERTICA)
    class OnVertica extends Emulated {
        @ParameterizedTest
        @ValueSource(strings = {"append", "replace"})
        void aLoadFillsASetAndPassesOverARow(String strategy) throws SQLException {
            db.execute("CREATE TABLE t (id INT, tags SET[INT], owner ROW(name VARCHAR(8)))");

            load("t?strategy=" + strategy, "[{id: 1, tags: [2, 1, 2]}]");

            assertJson(rowsOf("t"), "[{id: 1, tags: [1, 2], owner: null}]");
        }
    }

    abstract static class Emulated extends LoadingContract {
        @ParameterizedTest
        @ValueSource(strings = {"append", "replace", "merge&primaryKey=id"})
        void aLoadFillsArrays(String strategy) throws SQLException {
            db.execute("CREATE TABLE t (id INT, n ARRAY[INT], s ARRAY[VARCHAR(8)], d ARRAY[NUMERIC(4,2)],"
                    + " b ARRAY[BOOLEAN], f ARRAY[FLOAT], at ARRAY[TIMESTAMP])");
            String rows = "[{id: 1, n: [1, null, -3], s: ['a,b', '[é]', '', ' x|y\\n', null], d: [1.25], b: [true],"
                    + " f: [0.1], at: ['2024-03-10T02:30']},"
                    + " {id: 2, n: [], s: [], d: null, b: null, f: null, at: null}]";

            load("t?strategy=" + strategy, rows);

            assertJson(rowsOf("t"), rows);
        }

        @ParameterizedTest
        @ValueSource(strings = {"IDENTITY", "INT DEFAULT NEXTVAL('numbers')", "ARRAY[INT]"})
        void aTableThatMergeRefusesIsStillMerged(String type) throws SQLException {
            db.execute(
                    "CREATE SEQUENCE numbers",
                    "CREATE TABLE t (id INT, version INT, v VARCHAR(8) DEFAULT 'none', odd " + type + ")",
                    "INSERT INTO t (id, version, v) VALUES (1, 1, 'old'), (2, 5, 'newer'), (3, 1, 'kept')");
            assertThat(failure(
                            "sql-execute:q?sql=MERGE INTO t USING (SELECT 1 AS n) s ON t.id = s.n"
                                    + " WHEN NOT MATCHED THEN INSERT (id) VALUES (s.n)",
                            null))
                    .isInstanceOf(StatementException.class);

            load(
                    "t?strategy=merge&primaryKey=id&incrementalKey=version",
                    "[{id: 1, version: 3, v: 'won'}, {id: 1, version: 2, v: 'lost'}, {id: 2, version: 2, v: 'late'},"
                            + " {id: 3, version: 2}, {id: 4, version: 1}]");
            load("t?strategy=merge&primaryKey=id", "[{id: 4}, {id: 5}]");

            assertJson(
                    db.rows("SELECT id, version, v FROM t ORDER BY id"),
                    "[[1, 3, 'won'], [2, 5, 'newer'], [3, 2, 'kept'], [4, 1, 'none'], [5, null, 'none']]");
        }

        @Test
        void aMonthIsNeverThirtyDays() throws SQLException {
            db.execute("CREATE TABLE t (ts TIMESTAMP, v INTERVAL)", "INSERT INTO t VALUES ('2024-02-01', '30 days')");
            Object month = json("{span: 'P1M'}");

            assertJson(
                    request("sql-execute:q?mergeMode=none&sql=RAW(SELECT ts + $span AS due FROM t)", month),
                    "[{due: '2024-03-01T00:00'}]");
            assertThat(List.of(
                            "vertica-select:t?where=v = $span",
                            "vertica-lookup:t?keys=v=$span",
                            "sql-execute:q?sql=UPDATE t SET v = $span"))
                    .allSatisfy(uri -> assertThat(failure(uri, month))
                            .isInstanceOf(InvalidValueException.class)
                            .hasMessageContaining("has months"));
        }

        @Test
        void valuesFinerThanTheirColumnsAreOneCopyAndRoundedAsTheServerRounds() throws SQLException {
            String columns = " (n INT, price NUMERIC(8,2), seen TIMESTAMP(3), sent TIMESTAMPTZ)";
            db.execute("CREATE TABLE t" + columns, "CREATE TABLE reference" + columns);
            Random random = new Random(18);
            List<Map<String, Object>> documents = new ArrayList<>();
            StringJoiner literals = new StringJoiner(", ", "INSERT INTO reference VALUES ", "");
            for (int n = 0; n < 200; n++) {
                BigDecimal price = BigDecimal.valueOf(random.nextInt(20_000) - 10_000, n % 2 == 0 ? 3 : 2);
                // An odd number of nanoseconds is never half a microsecond, which servers may round either way.
                Instant sent = Instant.parse("2024-12-31T23:59:59.998Z").plusNanos(random.nextInt(2_000_000) | 1);
                LocalDateTime seen = LocalDateTime.ofInstant(sent, ZoneOffset.UTC);
                documents.add(Map.of("n", n, "price", price, "seen", seen, "sent", sent));
                literals.add("(%d, %s, '%s', '%s')".formatted(n, price, seen, sent));
            }
            db.execute(literals.toString());

            request("sql-execute:q?sql=INSERT INTO t VALUES ($n, $price, $seen, $sent)", documents);

            assertThat(db.rows("SELECT * FROM t ORDER BY n")).isEqualTo(db.rows("SELECT * FROM reference ORDER BY n"));
            assertThat(spy.takeStatements())
                    .filteredOn(sql -> sql.startsWith("INSERT"))
                    .singleElement()
                    .asString()
                    .endsWith("(?, ?, ?, ?)");
        }

        @Test
        void placeholdersInTheSourceOfAMergeTakeTheirValuesTypes() throws SQLException {
            db.execute("CREATE TABLE t (id INT, v VARCHAR(8))");

            request(
                    "sql-execute:q?sql=MERGE INTO t USING (SELECT $id AS id, $v AS v) s ON t.id = s.id"
                            + " WHEN NOT MATCHED THEN INSERT (id, v) VALUES (s.id, s.v)",
                    json("{id: 1, v: 'a'}"));

            assertJson(rowsOf("t"), "[{id: 1, v: 'a'}]");
        }

        @Test
        void aMetaFunctionCountsAsCommittedThoughItIsAQuery() throws SQLException {
            db.execute("CREATE TABLE t (n INT NOT NULL)");

            assertThat(failure("sql-execute:q?sql=SELECT ANALYZE_STATISTICS('t'); INSERT INTO t VALUES (NULL)", null))
                    .hasMessageContaining("Statement 1 stayed committed");
        }

        @Test
        void anElementThatWouldChangeFailsItsDocument() throws SQLException {
            db.execute("CREATE TABLE t (n ARRAY[INT], s ARRAY[VARCHAR(4)], d ARRAY[NUMERIC(4,2)],"
                    + " at ARRAY[TIMESTAMP(0)])");

            assertJson(
                    load(
                            "t?strategy=append&rejectUri=direct:dead",
                            "[{n: ['7']}, {n: [1.5]}, {n: [[1]]}, {n: [-9223372036854775808]}, {s: ['ééa']},"
                                    + " {s: ['NULL']}, {s: ['\"']}, {s: ['\\\\']}, {d: [1.234]},"
                                    + " {at: ['2024-01-01T00:00:00.5']}]"),
                    "{loaded: 1, rejected: 9}");
            assertThat(dead).allSatisfy(reject -> assertThat(caught(reject)).hasMessageContaining("has an element"));
            assertJson(rowsOf("t"), "[{n: [7], s: null, d: null, at: null}]");
        }

        @ParameterizedTest
        @ValueSource(strings = {"DO $$ BEGIN NULL; END $$", "SELECT ANALYZE_STATISTICS('t')"})
        void anErrorAfterAProcedureOrMetaFunctionSaysWhatItCommitted(String sql) throws SQLException {
            db.execute("CREATE TABLE t (n INT NOT NULL)");

            assertThat(failure(
                            "sql-execute:q?sql=INSERT INTO t VALUES (1); " + sql + "; INSERT INTO t VALUES (NULL)",
                            null))
                    .hasMessageContaining("Statements 1 to 2 stayed committed");
            assertThat(db.column("SELECT n FROM t")).containsExactly(1L);
        }
    }
}
