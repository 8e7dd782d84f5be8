package io.github.camelvertica.internal.dialect.vertica;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.spi.ErrorKind;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import io.github.camelvertica.testkit.TestDatabase;
import io.github.camelvertica.testkit.vertica.Containers;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What loads and batches take for granted. As in {@link AssumptionsTest}, only a server settles it. */
class WriteAssumptionsTest {
    @Nested
    @OnDatabase(Engine.VERTICA_STAND_IN)
    class OnTheStandIn extends Emulated {}

    @Nested
    @OnDatabase(Engine.VERTICA)
    class OnVertica extends Emulated {
        @ParameterizedTest
        @CsvSource({"?, 1", "?::VARCHAR(128)::INT, 3", "? + YEAR(NOW()), 3"})
        void onlyABatchOfPlainMarkersIsOneCopy(String value, long statements) throws SQLException {
            db.execute("CREATE TABLE t (n INT)");
            try (Connection connection = db.connect()) {
                connection.setAutoCommit(false);
                try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (" + value + ")")) {
                    addRows(insert, 1, 2, 3);
                    insert.executeBatch();
                }

                assertThat(
                                first(
                                        connection,
                                        "SELECT COUNT(DISTINCT statement_id) FROM v_monitor.query_profiles WHERE query_type IN ('LOAD', 'QUERY')"
                                                + " AND (query ILIKE 'COPY%' OR query ILIKE 'INSERT%') AND session_id = CURRENT_SESSION()"))
                        .isEqualTo(statements);
            }
        }

        @Test
        void oneTransactionCanReachTheLimitOfContainers() throws SQLException {
            db.execute("CREATE TABLE t (n INT) UNSEGMENTED ALL NODES");
            try (Connection connection = db.connect();
                    Statement insert = connection.createStatement()) {
                connection.setAutoCommit(false);

                assertThatThrownBy(() -> {
                            for (int n = 0; n <= Containers.LIMIT; n++) {
                                insert.execute("INSERT INTO t VALUES (1)");
                            }
                            connection.commit();
                        })
                        .hasMessageContaining("ROS containers");
            }
        }
    }

    abstract static class Emulated {
        TestDatabase db;

        static void addRows(PreparedStatement insert, long... values) throws SQLException {
            for (long value : values) {
                insert.setLong(1, value);
                insert.addBatch();
            }
        }

        static long first(Connection connection, String query) throws SQLException {
            try (Statement statement = connection.createStatement();
                    ResultSet row = statement.executeQuery(query)) {
                assertThat(row.next()).isTrue();
                return row.getLong(1);
            }
        }

        @Test
        void aBatchsDuplicateKeyIsReportedByTheTimeItsStatementIsClosed() throws SQLException {
            db.execute("CREATE TABLE t (n INT PRIMARY KEY ENABLED)");
            try (Connection connection = db.connect()) {
                connection.setAutoCommit(false);

                SQLException error = catchThrowableOfType(SQLException.class, () -> {
                    try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)")) {
                        addRows(insert, 1, 1);
                        insert.executeBatch();
                    }
                });

                assertThat(VerticaErrors.classify(error)).isEqualTo(ErrorKind.DUPLICATE_KEY);
            }
        }

        @Test
        void aDeleteWaitsForAnInsertAndThenSeesItsRow() throws Exception {
            db.execute("CREATE TABLE t (n INT)");
            try (Connection other = db.connect();
                    Statement insert = other.createStatement()) {
                other.setAutoCommit(false);
                insert.execute("INSERT INTO t VALUES (1)");
                FutureTask<Object> delete = new FutureTask<>(() -> {
                    db.execute("DELETE FROM t");
                    return null;
                });
                new Thread(delete).start();

                assertThatThrownBy(() -> delete.get(200, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
                other.commit();
                delete.get();
            }

            assertThat(db.rows("SELECT * FROM t")).isEmpty();
        }

        @ParameterizedTest
        @CsvSource(delimiter = '|', textBlock = """
                INSERT INTO t VALUES (2, DEFAULT), (3, 1) | 13
                DELETE FROM t WHERE EXISTS (SELECT 1 FROM s WHERE t.n = s.n) | 0
                UPDATE t t SET v = s.v FROM s s WHERE t.n = s.n AND s.v = 8 | 8
                MERGE INTO t USING (SELECT 2 AS n) s ON t.n = s.n WHEN NOT MATCHED THEN INSERT (n) VALUES (s.n) | 12
                INSERT INTO t SELECT n, FIRST_VALUE(v) OVER (PARTITION BY n ORDER BY v DESC ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) FROM s | 23
                """)
        void aStatementOfThisShapeHasItsStandardEffect(String statement, long sum) throws SQLException {
            db.execute(
                    "CREATE TABLE t (n INT, v INT DEFAULT 7)",
                    "INSERT INTO t VALUES (1, 5)",
                    "CREATE TABLE s (n INT, v INT)",
                    "INSERT INTO s VALUES (1, 8), (1, 9)",
                    statement);

            assertThat(db.value("SELECT COALESCE(SUM(v), 0) FROM t")).isEqualTo(sum);
        }

        @Test
        void emptyingStagingNeitherCommitsNorSpoilsASavepoint() throws SQLException {
            db.execute("CREATE TABLE t (n INT)");
            try (Connection connection = db.connect();
                    Statement statement = connection.createStatement()) {
                statement.execute(
                        "CREATE LOCAL TEMPORARY TABLE staging (n INT) ON COMMIT DELETE ROWS ORDER BY n SEGMENTED BY HASH(n) ALL NODES");
                connection.setAutoCommit(false);
                statement.execute("INSERT INTO t VALUES (1); INSERT INTO staging VALUES (1); SAVEPOINT early");
                statement.execute("INSERT INTO t VALUES (2); DELETE FROM staging; ROLLBACK TO SAVEPOINT early");

                assertThat(first(connection, "SELECT COUNT(*) FROM t")).isEqualTo(1);
                assertThat(db.rows("SELECT * FROM t")).isEmpty();
            }
        }

        @Test
        void aUserWhoMayOnlyInsertCanHaveTheTableDescribed() throws SQLException {
            String user = "user_" + db.schema();
            db.execute(
                    "CREATE TABLE t (n INT)",
                    "CREATE USER " + user,
                    "GRANT USAGE ON SCHEMA " + db.schema() + " TO " + user,
                    "GRANT INSERT ON t TO " + user);
            try (Account account = new Account(db.accountUrl().replaceFirst("//[^/]*@", "//" + user + "@"));
                    Connection connection = account.getConnection();
                    PreparedStatement query = connection.prepareStatement("SELECT * FROM t")) {
                assertThat(query.getMetaData().getColumnCount()).isEqualTo(1);
            } finally {
                db.execute("DROP USER " + user + " CASCADE");
            }
        }
    }
}
