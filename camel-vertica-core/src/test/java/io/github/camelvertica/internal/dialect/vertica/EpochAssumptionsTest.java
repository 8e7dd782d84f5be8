package io.github.camelvertica.internal.dialect.vertica;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelvertica.spi.ErrorKind;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import io.github.camelvertica.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What following a table by its epochs takes for granted. As in {@link AssumptionsTest}, only a server settles it. */
class EpochAssumptionsTest {
    @Nested
    @OnDatabase(Engine.VERTICA_STAND_IN)
    class OnTheStandIn extends Emulated {}

    /** The manual does not say what these do to a row's epoch. Nor does it for a restore, which no test here can make. */
    @Nested
    @OnDatabase(Engine.VERTICA)
    class OnVertica extends Emulated {
        @ParameterizedTest
        @ValueSource(
                strings = {
                    "SWAP_PARTITIONS_BETWEEN_TABLES('a', 1, 1, 'b')",
                    "MOVE_PARTITIONS_TO_TABLE('a', 1, 1, 'b')",
                    "COPY_TABLE('a', 'b')"
                })
        void rowsThatArriveWithoutDmlKeepTheirOldEpochAndAreNotSeen(String function) throws SQLException {
            db.execute(
                    "CREATE TABLE a (n INT NOT NULL) PARTITION BY n",
                    "INSERT INTO a VALUES (1)",
                    "CREATE TABLE b LIKE a INCLUDING PROJECTIONS");
            long position = lastClosed();
            db.value("SELECT " + function);

            assertThat(db.column("SELECT n FROM b WHERE epoch <= " + position)).containsExactly(1L);
        }

        @Test
        void aRefreshOrAMergeoutGivesNoRowANewEpoch() throws SQLException {
            db.execute("INSERT INTO t VALUES (1, 1)", "INSERT INTO t VALUES (2, 1)");
            long position = lastClosed();
            db.execute("CREATE PROJECTION by_v AS SELECT * FROM t ORDER BY v");
            db.value("SELECT REFRESH('t')");
            db.value("SELECT DO_TM_TASK('mergeout', 't')");

            assertThat(db.column("SELECT n FROM by_v WHERE epoch > " + position))
                    .isEmpty();
            assertThat(changedSince(position)).isEmpty();
        }
    }

    abstract static class Emulated {
        TestDatabase db;

        @BeforeEach
        void createTable() throws SQLException {
            db.execute("CREATE TABLE t (n INT, v INT)");
        }

        long lastClosed() throws SQLException {
            return (Long) db.value("SELECT GET_CURRENT_EPOCH()") - 1;
        }

        List<Object> changedSince(long position) throws SQLException {
            return db.column(
                    "SELECT n FROM t WHERE epoch > " + position + " AND epoch <= " + lastClosed() + " ORDER BY n");
        }

        @Test
        void aRowThatCommitsLateIsInALaterEpochThanAnyThatWasClosedBefore() throws SQLException {
            try (Connection late = db.connect();
                    Statement insert = late.createStatement()) {
                late.setAutoCommit(false);
                insert.execute("INSERT INTO t VALUES (1, 1)");
                db.execute("INSERT INTO t VALUES (2, 1)");
                long position = lastClosed();
                assertThat(changedSince(0)).containsExactly(2L);
                late.commit();

                assertThat(changedSince(position)).containsExactly(1L);
            }
        }

        @ParameterizedTest
        @ValueSource(
                strings = {
                    "UPDATE t SET v = 2 WHERE n = 1",
                    "MERGE INTO t USING (SELECT 1 AS n) s ON t.n = s.n WHEN MATCHED THEN UPDATE SET v = 2"
                })
        void onlyTheRowThatIsUpdatedGetsANewEpoch(String update) throws SQLException {
            db.execute("INSERT INTO t VALUES (1, 1), (2, 1)");
            long position = lastClosed();
            db.execute(update);

            assertThat(changedSince(position)).containsExactly(1L);
        }

        @Test
        void aStarLeavesTheEpochOutAndAViewHasNone() throws SQLException {
            db.execute("INSERT INTO t VALUES (1, 1)", "CREATE VIEW seen AS SELECT * FROM t");

            assertThat(db.rows("SELECT * FROM t WHERE epoch > 0")).containsExactly(List.of(1L, 1L));
            assertThatThrownBy(() -> db.rows("SELECT epoch FROM seen"))
                    .isInstanceOfSatisfying(
                            SQLException.class,
                            e -> assertThat(VerticaErrors.classify(e)).isEqualTo(ErrorKind.UNKNOWN_COLUMN));
        }
    }
}
