package io.github.camelvertica.testkit.vertica;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryTest extends StandInTestBase {
    @Test
    void unqualifiedNamesResolveToTheSearchPath() throws SQLException {
        assertThat(db.schema()).startsWith("test_");
        assertThat(db.accountUrl())
                .matches("vertica://dbadmin@127.0.0.1:\\d+/db\\?tlsmode=none&jdbc.SearchPath=" + db.schema());
    }

    @Test
    void statementsAreSplitOnlyAtRealSemicolons() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("SELECT 'a;''' AS \"x;\"; /* ; /* ; */ */ SELECT E'b\\';' -- ;\n; SELECT $q$c;'$q$;");
            List<String> values = new ArrayList<>();
            do {
                ResultSet results = statement.getResultSet();
                results.next();
                values.add(results.getString(1));
            } while (statement.getMoreResults());

            assertThat(values).containsExactly("a;'", "b';", "c;'");
        }
    }

    @Test
    void preparingDescribesWithoutExecuting() throws SQLException {
        run("CREATE TABLE t (n INT NOT NULL, d NUMERIC(12,3))", "INSERT INTO t VALUES (1, 2)");
        connection.prepareStatement("DELETE FROM t").close();
        connection.prepareStatement("DROP TABLE t").close();

        try (PreparedStatement select = connection.prepareStatement(
                "SELECT /*+LABEL('a;b')*/ n, d FROM t WHERE n = ? AND ?::VARCHAR(40)::TIMESTAMP < now() AND ? IS NULL")) {
            assertThat(select.getParameterMetaData().getParameterType(1)).isEqualTo(Types.BIGINT);
            assertThat(select.getParameterMetaData().getParameterType(2)).isEqualTo(Types.VARCHAR);
            assertThat(select.getMetaData().isNullable(1)).isEqualTo(ResultSetMetaData.columnNoNulls);
            assertThat(select.getMetaData().getPrecision(2)).isEqualTo(12);
            assertThat(select.getMetaData().getScale(2)).isEqualTo(3);
            select.setLong(1, 1);
            select.setString(2, "2024-03-10T02:30:00");
            select.setObject(3, null);

            assertThat(strings(select.executeQuery(), "d")).containsExactly("2.000");
        }
        assertFails("42V01", 4566, () -> connection.prepareStatement("SELECT * FROM missing"));
        assertFails("42601", NO_CODE, () -> connection.prepareStatement("SELECT 1; SELECT 2"));
        run("SELECT 1");
    }

    @Test
    void aMillionRowsStream() throws SQLException {
        long sum = 0;
        try (Statement statement = connection.createStatement();
                ResultSet results = statement.executeQuery("SELECT generate_series(1, 1000000)")) {
            while (results.next()) {
                sum += results.getLong(1);
            }
        }
        assertThat(sum).isEqualTo(500_000_500_000L);
    }

    @Test
    void cancelEndsAResultTooLargeToBuffer() throws SQLException {
        try (PreparedStatement select = connection.prepareStatement("SELECT generate_series(1, 100000000000)")) {
            ResultSet results = select.executeQuery();
            results.next();
            assertThat(results.getLong(1)).isEqualTo(1);
            select.cancel();

            assertFails("57014", 3322, () -> {
                while (results.next()) {
                    results.getLong(1);
                }
            });
        }
        assertThat(connection.isValid(5)).isTrue();
    }

    @Test
    void cancelEndsASleepAndKeepsTheTransaction() throws SQLException {
        run("CREATE TABLE t (n INT)");
        connection.setAutoCommit(false);
        run("INSERT INTO t VALUES (1)");
        try (Statement statement = connection.createStatement()) {
            CompletableFuture<Void> cancel = CompletableFuture.runAsync(
                    () -> assertDoesNotThrow(statement::cancel),
                    CompletableFuture.delayedExecutor(500, TimeUnit.MILLISECONDS));
            assertFails("57014", 3322, () -> statement.execute("SELECT SLEEP(60)"));
            cancel.join();
        }
        connection.commit();

        assertThat(db.column("SELECT n FROM t")).containsExactly(1L);
    }

    @Test
    void aRunTimeCapEndsASleep() throws SQLException {
        run("SET SESSION RUNTIMECAP '300 milliseconds'");

        assertFails("57014", 3326, () -> run("SELECT SLEEP(60)"));
    }

    @Test
    void hikariPoolsItsConnections() throws SQLException {
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setJdbcUrl(db.jdbcUrl());
            pool.setMaximumPoolSize(1);
            pool.setAutoCommit(false);
            db.execute("CREATE TABLE t (n INT)");
            try (Connection pooled = pool.getConnection();
                    Statement statement = pooled.createStatement()) {
                pooled.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
                assertThat(pooled.getTransactionIsolation()).isEqualTo(Connection.TRANSACTION_SERIALIZABLE);
                pooled.setReadOnly(true);
                assertFails("25006", NO_CODE, () -> statement.execute("INSERT INTO t VALUES (1)"));
            }
            try (Connection pooled = pool.getConnection();
                    Statement statement = pooled.createStatement()) {
                assertThat(statement.executeUpdate("INSERT INTO t VALUES (1), (2)"))
                        .isEqualTo(2);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT * FROM (VALUES (1)) v                                         | 42601 | 4856
            SELECT n FROM t FETCH FIRST 1 ROWS ONLY                              | 42601 | 4856
            SELECT n IS DISTINCT FROM 1 FROM t                                   | 42601 | 4856
            SELECT n FROM t WHERE n = ANY(ARRAY[1])                              | 42601 | 4856
            SELECT * FROM t, LATERAL (SELECT n) l                                | 42601 | 4856
            SELECT n FROM t ORDER BY n NULLS LAST                                | 42601 | 4856
            INSERT INTO t VALUES (1) RETURNING n                                 | 42601 | 4856
            INSERT INTO t VALUES (1) ON CONFLICT DO NOTHING                      | 42601 | 4856
            MERGE INTO t a USING t b ON true WHEN MATCHED THEN UPDATE SET a.n = 1 | 42601 | 4856
            SELECT (1                                                            | 42601 | 4856
            SELECT n::TEXT FROM t                                                | 42704 | 5108
            SELECT * FROM missing                                                | 42V01 | 4566
            SELECT missing FROM t                                                | 42703 | 2624
            CREATE TABLE t (n INT)                                               | 42710 | 4213
            CREATE TABLE missing.t (n INT)                                       | 3F000 | 4650
            INSERT INTO t VALUES (NULL)                                          | 22004 | 2501
            SELECT 1 / 0                                                         | 22012 | 3117
            """)
    void failsWithVerticasStateAndCode(String sql, String state, int code) throws SQLException {
        run("CREATE TABLE t (n INT NOT NULL)");

        assertFails(state, code, () -> run(sql));
        run("SELECT 1");
    }

    @Test
    void acceptsWhatOnlyLooksLikeMissingSyntax() throws SQLException {
        assertThat(
                        db.rows(
                                "SELECT 'FETCH FIRST' AS \"lateral\", ROW_NUMBER() OVER (ORDER BY 1 NULLS LAST), NULL <=> NULL, 1 <=> NULL WHERE 1 = ANY (SELECT 1)"))
                .containsExactly(List.of("FETCH FIRST", 1L, true, false));
    }

    @Test
    void refusesLongChainsButNotLongLists() throws SQLException {
        assertFails("54001", 4963, () -> run("SELECT 1" + " UNION ALL SELECT 1".repeat(501)));
        assertFails("54001", 4964, () -> run("SELECT 1 WHERE 1 = 2" + " OR 1 = 2".repeat(1001)));
        assertThat(db.column("SELECT 1" + " UNION ALL SELECT 1".repeat(500))).hasSize(501);
        assertThat(db.value("SELECT 1 IN (1" + ", 2".repeat(5000) + ")")).isEqualTo(true);
    }
}
