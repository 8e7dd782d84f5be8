package io.github.camelvertica.testkit.vertica;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class StorageTest extends StandInTestBase {
    @Test
    void anEpochIsTakenAtTheCommitAndNotAtTheWrite() throws SQLException {
        db.execute("CREATE TABLE t (n INT)");
        connection.setAutoCommit(false);
        run("INSERT INTO t VALUES (1)", "SAVEPOINT a", "INSERT INTO t VALUES (2)");
        db.execute("INSERT INTO t VALUES (3)");
        Object open = db.value("SELECT GET_CURRENT_EPOCH()");
        connection.commit();

        assertThat(db.column("SELECT n FROM t WHERE t.epoch >= " + open + " ORDER BY n"))
                .containsExactly(1L, 2L);
        assertThat(db.value("SELECT COUNT(DISTINCT epoch) FROM t")).isEqualTo(2L);
        assertThat(db.rows("SELECT *, EXTRACT(EPOCH FROM DATE '1970-01-01') FROM t ORDER BY epoch")
                        .get(0))
                .hasSize(2)
                .startsWith(3L);
    }

    @Test
    void aTableThatIsMadeFromAQueryHasEpochs() throws SQLException {
        db.execute("CREATE TABLE t AS SELECT 1 AS n");

        assertThat(db.value("SELECT \"epoch\" FROM t")).isNotNull();
        assertFails("0A000", NO_CODE, () -> run("SELECT GET_CURRENT_EPOCH() FROM t"));
    }

    @Test
    void eachStatementThatChangesRowsLeavesAContainerOrADeleteVector() throws SQLException {
        db.execute(
                "CREATE TABLE t (n INT)",
                "INSERT INTO t VALUES (1), (2)",
                "UPDATE t SET n = n + 1",
                "DELETE FROM t WHERE n = 2",
                "DELETE FROM t WHERE n = 9");
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)")) {
            batch(insert, 4, 5, 6);
        }

        assertThat(Containers.of(db, "t")).isEqualTo(new Containers(3, 2));
    }

    @Test
    void aTransactionFailsAtTheLimitOfContainers() throws SQLException {
        db.execute("CREATE TABLE t (n INT)");
        connection.setAutoCommit(false);
        run("INSERT INTO t VALUES (1);".repeat(Containers.LIMIT));

        assertFails("53000", 5065, () -> run("INSERT INTO t VALUES (1)"));
        connection.commit();
        run("INSERT INTO t VALUES (1)");
    }

    @Test
    void aBatchsDuplicateKeyIsReportedWhenItsCopyCloses() throws SQLException {
        db.execute("CREATE TABLE t (n INT PRIMARY KEY ENABLED)");
        connection.setAutoCommit(false);
        PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)");

        assertThat(batch(insert, 1, 1)).containsExactly(1, 1);
        assertFails("23505", 6745, insert::close);
        connection.commit();
        assertThat(db.rows("SELECT * FROM t")).isEmpty();
    }

    private static int[] batch(PreparedStatement insert, long... values) throws SQLException {
        for (long value : values) {
            insert.setLong(1, value);
            insert.addBatch();
        }
        return insert.executeBatch();
    }
}
