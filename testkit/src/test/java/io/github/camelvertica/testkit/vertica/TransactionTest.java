package io.github.camelvertica.testkit.vertica;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransactionTest extends StandInTestBase {
    @BeforeEach
    void insertWithoutCommit() throws SQLException {
        run("CREATE TABLE t (n INT)", "CREATE TABLE other (n INT)");
        connection.setAutoCommit(false);
        run("INSERT INTO t VALUES (1)");
    }

    @Test
    void anErrorUndoesOneStatement() throws SQLException {
        assertFails("22012", 3117, () -> run("INSERT INTO t VALUES (2), (1 / 0)"));
        assertThat(db.column("SELECT n FROM t")).isEmpty();
        connection.commit();

        assertThat(db.column("SELECT n FROM t")).containsExactly(1L);
    }

    @Test
    void savepointsUndoPartOfATransaction() throws SQLException {
        Savepoint savepoint = connection.setSavepoint();
        run("INSERT INTO t VALUES (2)");
        connection.rollback(savepoint);
        run("SAVEPOINT a", "INSERT INTO t VALUES (3)", "RELEASE SAVEPOINT a");
        assertFails("3B001", NO_CODE, () -> run("ROLLBACK TO SAVEPOINT a"));
        connection.commit();

        assertThat(db.column("SELECT n FROM t ORDER BY n")).containsExactly(1L, 3L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"CREATE TABLE u (n INT)", "TRUNCATE TABLE other", "DROP TABLE other"})
    void ddlCommits(String ddl) throws SQLException {
        run(ddl, "INSERT INTO t VALUES (2)");
        connection.rollback();

        assertThat(db.column("SELECT n FROM t")).containsExactly(1L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"DO $$ BEGIN NULL; END $$", "SELECT ANALYZE_STATISTICS('other')"})
    void proceduresAndMetaFunctionsCommit(String sql) throws SQLException {
        ddlCommits(sql);
    }

    @Test
    void failedDdlRollsBackButAFailedTruncateCommits() throws SQLException {
        assertFails("42710", 4213, () -> run("CREATE TABLE other (n INT)"));
        run("INSERT INTO t VALUES (2)");
        assertFails("42V01", 4566, () -> run("TRUNCATE TABLE missing"));
        connection.rollback();

        assertThat(db.column("SELECT n FROM t")).containsExactly(2L);
    }

    @Test
    void aFinishedQueryHoldsNoLock() throws SQLException {
        run("SELECT * FROM other");
        db.execute("SET SESSION RUNTIMECAP '5 seconds'", "DROP TABLE other");

        assertFails("42V01", 4566, () -> run("SELECT * FROM other"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"LOCK TABLE other IN EXCLUSIVE MODE", "DELETE FROM other"})
    void anExclusiveLockStopsWritersButNotReaders(String sql) throws SQLException {
        run(sql);
        db.execute("SET SESSION RUNTIMECAP '300 milliseconds'");

        assertThat(db.column("SELECT n FROM other")).isEmpty();
        assertFails("57014", 3326, () -> db.execute("INSERT INTO other VALUES (1)"));
        try (Connection second = db.connect();
                PreparedStatement insert = second.prepareStatement("INSERT INTO other VALUES (1)")) {
            connection.commit();
            assertThat(insert.executeUpdate()).isEqualTo(1);
        }
    }

    @Test
    void temporaryRowsVanishAtCommitUnlessPreserved() throws SQLException {
        run(
                "CREATE LOCAL TEMPORARY TABLE brief (n INT)",
                "CREATE LOCAL TEMP TABLE kept ON COMMIT PRESERVE ROWS AS SELECT 7 AS n");
        run(
                "INSERT INTO brief VALUES (8)",
                "COMMIT",
                "INSERT INTO other SELECT n FROM brief UNION ALL SELECT n FROM v_temp_schema.kept",
                "COMMIT");

        assertThat(db.column("SELECT n FROM other")).containsExactly(7L);
        assertFails("42V01", 4566, () -> db.execute("SELECT * FROM kept"));
    }
}
