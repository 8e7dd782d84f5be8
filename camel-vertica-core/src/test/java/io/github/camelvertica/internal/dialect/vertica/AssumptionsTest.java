package io.github.camelvertica.internal.dialect.vertica;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.github.camelvertica.internal.jdbc.Execution;
import io.github.camelvertica.internal.jdbc.Intent;
import io.github.camelvertica.internal.jdbc.RunOptions;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.ErrorKind;
import io.github.camelvertica.spi.KeyTable;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import io.github.camelvertica.testkit.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.time.Duration;
import java.time.Period;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What the dialect takes for granted about a Vertica server and no server has confirmed. Only {@code OnVertica} settles
 * it. The stand-in was written to the same assumptions, so passing there shows just that these tests run.
 */
class AssumptionsTest {
    @Nested
    @OnDatabase(Engine.VERTICA_STAND_IN)
    class OnTheStandIn extends Emulated {}

    @Nested
    @OnDatabase(Engine.VERTICA)
    class OnVertica extends Emulated {
        @Test
        void aLabelWithAQuoteReachesTheQueryProfile() throws SQLException {
            db.execute("CREATE TABLE t (n INT)");
            try (Step labelled = new Step(db.accountUrl(), RunOptions.defaults("Ann's step"))) {
                labelled.rows("SELECT COUNT(*) FROM t");

                assertThat(labelled.column("SELECT identifier FROM v_monitor.query_profiles"
                                + " WHERE session_id = (SELECT session_id FROM v_monitor.current_session)"))
                        .contains("Ann's step");
            }
        }

        @Test
        void aLocalFileCannotBeCopied(@TempDir Path directory) throws Exception {
            db.execute("CREATE TABLE t (n INT)");
            Path file = Files.writeString(directory.resolve("rows"), "1\n");

            assertThatThrownBy(() -> step.update("COPY t FROM LOCAL " + VerticaText.quoted(file.toString())))
                    .isInstanceOf(StatementException.class);
            assertThat(db.rows("SELECT * FROM t")).isEmpty();
        }

        @Test
        void aClosedSessionCountsAsALostConnection() throws SQLException {
            Object session = step.executed("SELECT session_id FROM v_monitor.current_session");

            assertThatThrownBy(() -> step.database.run(Intent.SINGLE, open -> {
                        db.value("SELECT CLOSE_SESSION('" + session + "')");
                        return open.query(open.sql().text("SELECT SLEEP(10)")).allRows();
                    }))
                    .isInstanceOfSatisfying(
                            StatementException.class,
                            e -> assertThat(e.getKind()).isEqualTo(ErrorKind.CONNECTION_LOST));
            assertThat(step.column("SELECT 1")).containsExactly(1L);
        }

        @Test
        void setsRowsAndNestedArraysComeAsJson() {
            assertThat(step.executed("SELECT SET[2, 1]")).isEqualTo(List.of(1L, 2L));
            assertThat(step.executed("SELECT ROW('Ann' AS name)")).isEqualTo(Map.of("name", "Ann"));
            assertThat(step.executed("SELECT ARRAY[ARRAY['a']]")).isEqualTo(List.of(List.of("a")));
        }

        @Test
        void anEmptyArrayNeedsNoCast() throws SQLException {
            db.execute("CREATE TABLE t (v ARRAY[INT])");
            step.update("INSERT INTO t VALUES ($v)", List.of());

            assertThat(step.column("SELECT v FROM t")).containsExactly(List.of());
        }

        @Test
        void anIntervalsTypeNamesItsFirstUnit() {
            assertThat(step.executed("SELECT INTERVAL '30:15' HOUR TO MINUTE")).isEqualTo(Duration.parse("PT30H15M"));
            assertThat(step.executed("SELECT INTERVAL '90.5' SECOND")).isEqualTo(Duration.parse("PT90.5S"));
            assertThat(step.executed("SELECT INTERVAL '3' YEAR")).isEqualTo(Period.ofYears(3));
        }
    }

    abstract static class Emulated {
        TestDatabase db;
        Step step;

        @BeforeEach
        void connect() {
            step = new Step(db.accountUrl());
        }

        @AfterEach
        void close() {
            step.close();
        }

        @ParameterizedTest
        @CsvSource(delimiter = '|', textBlock = """
                ts = ?::VARCHAR(128)::TIMESTAMP   | Varchar
                n = ?::VARCHAR(128)::NUMERIC(9,1) | Varchar
                ts = ?                            | Timestamp
                n IN (?, 1)                       | Integer
                (n, ts) IN ((?, ?), (?, ?))       | Integer
                """)
        void aParameterIsDescribedByItsFirstCastOrItsColumn(String condition, String type) throws SQLException {
            db.execute("CREATE TABLE t (n INT, ts TIMESTAMP)");
            try (Connection connection = db.connect();
                    PreparedStatement query = connection.prepareStatement("SELECT n FROM t WHERE " + condition)) {
                assertThat(query.getParameterMetaData().getParameterTypeName(1)).isEqualTo(type);
            }
        }

        @ParameterizedTest
        @CsvSource(delimiter = '|', textBlock = """
                1 | n         | ?      | 10000
                2 | (n, m)    | (?, ?) | 1000
                """)
        void aLongListOfParametersIsNotTooComplex(int width, String columns, String item, int items)
                throws SQLException {
            db.execute("CREATE TABLE t (n INT, m INT)", "INSERT INTO t VALUES (7, 7)");
            String list = String.join(", ", Collections.nCopies(items, item));
            try (Connection connection = db.connect();
                    PreparedStatement query =
                            connection.prepareStatement("SELECT n FROM t WHERE " + columns + " IN (" + list + ")")) {
                for (int i = 0; i < items * width; i++) {
                    query.setLong(i + 1, i / width);
                }

                assertThat(query.executeQuery().next()).isTrue();
            }
        }

        @Test
        void theLargestTableOfKeysIsNotTooComplex() {
            KeyTable table = step.database.dialect().keyTable();
            List<List<Value>> keys = LongStream.range(0, table.maxKeys(2))
                    .mapToObj(n ->
                            List.of(Value.convert(SqlType.ANY, "é".repeat((int) n)), Value.convert(SqlType.ANY, n)))
                    .toList();

            List<Row> rows = step.database.run(Intent.SINGLE, session -> {
                BoundSql sql = session.sql().text("SELECT * FROM (");
                table.write(List.of("a", "b", "ordinal"), keys, sql);
                try (Execution execution = session.query(sql.text(") AS k ORDER BY ordinal"))) {
                    return execution.allRows();
                }
            });

            assertThat(rows).hasSize(200).last().isEqualTo(Map.of("a", "é".repeat(199), "b", 199L, "ordinal", 200L));
        }

        @Test
        void theLargestInsertOfLiteralsIsNotTooComplex() throws SQLException {
            db.execute("CREATE TABLE t (v DATE)");
            int rows = new VerticaDialect(true).traits().valuesPerInsert();

            assertThat(step.update(
                            "INSERT INTO t VALUES (CAST(NULL AS DATE))" + ",('2024-02-29'::DATE)".repeat(rows - 1)))
                    .isEqualTo(rows);
        }

        @Test
        void aCharKeyMatchesInATableOfKeysAsItDoesAlone() throws SQLException {
            db.execute("CREATE TABLE t (v CHAR(4))", "INSERT INTO t VALUES ('a')");
            Value key = new Value(VerticaTypes.named("Char", 4, 0), "a ");

            List<Row> typed = step.database.run(Intent.SINGLE, session -> {
                try (Execution execution = session.query(
                        session.sql().text("SELECT v FROM t WHERE v = ").typedValue(key))) {
                    return execution.allRows();
                }
            });

            assertThat(typed).hasSize(1).isEqualTo(step.rows("SELECT v FROM t WHERE v = $v", "a "));
        }

        @Test
        void anIntervalsTextMeansTheSameInAColumnOfFewerUnits() throws SQLException {
            db.execute(
                    "CREATE TABLE t (a INTERVAL MINUTE TO SECOND, b INTERVAL MONTH)",
                    "INSERT INTO t VALUES ('1 02:03:04.000000', '1-2')");

            assertThat(step.rows("SELECT a, b FROM t"))
                    .singleElement()
                    .isEqualTo(Map.of("a", Duration.parse("PT26H3M4S"), "b", Period.of(1, 2, 0)));
        }

        @Test
        void aFailedBatchIsUndoneByASavepoint() throws SQLException {
            db.execute("CREATE TABLE t (v VARCHAR(2))");

            step.database.run(Intent.TRANSACTION, session -> {
                session.update(insert(session, "a"));
                SQLException rejection = catchThrowableOfType(
                        SQLException.class,
                        () -> session.transaction()
                                .undoingOnFailure(() ->
                                        session.updateAll(List.of(insert(session, "b"), insert(session, "long")))));
                assertThat(session.failure(rejection).getKind().blamesDocument())
                        .isTrue();
                return session.update(insert(session, "c"));
            });

            assertThat(db.column("SELECT v FROM t ORDER BY v")).containsExactly("a", "c");
        }

        private static BoundSql insert(Session session, String text) {
            return session.sql()
                    .text("INSERT INTO t VALUES (")
                    .parameter((insert, at) -> insert.setString(at, text))
                    .text(")");
        }

        @ParameterizedTest
        @CsvSource(delimiter = '|', textBlock = """
        INT          | 1          | true
        NUMERIC(3,1) | 1          | true
        DATE         | 2024-01-01 | true
        TIME         | 01:00      | true
        TIMESTAMP    | 2024-01-01 | true
        TIMESTAMPTZ  | 2024-01-01 | true
        INTERVAL     | 1 day      | true
        FLOAT        | 1          | false
        BOOLEAN      | true       | false
        CHAR(1)      | a          | false
        VARCHAR(1)   | a          | false
        """)
        void aQueryPlacesNullByTypeAndAWindowLast(String type, String value, boolean lowest) throws SQLException {
            db.execute(
                    "CREATE TABLE t (id INT, v " + type + ")",
                    "INSERT INTO t VALUES (1, '" + value + "')",
                    "INSERT INTO t VALUES (0, NULL)");

            assertThat(db.value("SELECT id FROM t ORDER BY v LIMIT 1")).isEqualTo(lowest ? 0L : 1L);
            assertThat(db.value("SELECT id FROM (SELECT id, v FROM t ORDER BY 2 DESC, id LIMIT 1) AS q"))
                    .isEqualTo(lowest ? 1L : 0L);
            assertThat(db.column("SELECT ROW_NUMBER() OVER (ORDER BY v) FROM t ORDER BY id"))
                    .containsExactly(2L, 1L);
        }

        @Test
        void aReservedWordIsANameOnlyInQuotes() throws SQLException {
            assertThatThrownBy(() -> db.execute("CREATE TABLE old (n INT)"))
                    .isInstanceOf(SQLSyntaxErrorException.class);
            db.execute("CREATE TABLE \"old\" (\"new\" INT)");
        }

        @Test
        void aNullMayBeComparedWithAColumnThatHasNone() throws SQLException {
            db.execute("CREATE TABLE t (n INT NOT NULL)", "INSERT INTO t VALUES (1)");

            assertThat(step.rows("SELECT n FROM t WHERE n = $n", (Object) null)).isEmpty();
        }

        @Test
        void theLowestIntegerAndTheZeroUuidCannotBeStored() throws SQLException {
            db.execute("CREATE TABLE t (n INT, u UUID)");
            // An error is as good a reason to refuse them as a NULL.
            Throwable unused = catchThrowable(() -> db.execute("INSERT INTO t (n) VALUES ('" + Long.MIN_VALUE + "')"));
            db.execute("INSERT INTO t (u) VALUES ('" + new UUID(0, 0) + "')");

            assertThat(db.rows("SELECT COUNT(n), COUNT(u) FROM t")).containsExactly(List.of(0L, 0L));
        }

        @ParameterizedTest
        @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                SELECT * FROM missing            | UNKNOWN_TABLE
                SELECT * FROM no_such_schema.t   | UNKNOWN_TABLE
                SELECT missing FROM t            | UNKNOWN_COLUMN
                SELECT FROM WHERE                | INVALID_SQL
                INSERT INTO t VALUES (NULL)      | NULL_REFUSED
                INSERT INTO t VALUES ('x')       | BAD_VALUE
                INSERT INTO t VALUES (1)         | DUPLICATE_KEY
                """)
        void commonErrorsHaveTheExpectedStates(String sql, ErrorKind kind) throws SQLException {
            db.execute("CREATE TABLE t (n INT NOT NULL, PRIMARY KEY (n) ENABLED)", "INSERT INTO t VALUES (1)");

            assertThat(catchThrowableOfType(StatementException.class, () -> step.update(sql))
                            .getKind())
                    .isEqualTo(kind);
        }

        @Test
        void aCancelIsAnsweredWith57014() {
            try (Step timed =
                    new Step(db.accountUrl(), new RunOptions("step", 0, Duration.ZERO, Duration.ofSeconds(1), null))) {
                assertThat(timed.failure("SELECT SLEEP(60)").getSqlState()).isEqualTo("57014");
            }
        }
    }
}
