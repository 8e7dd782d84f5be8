package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.github.camelvertica.internal.jdbc.TableChanges;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.jdbc.UnknownOutcomeException;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Loads whose connection breaks. */
class LoadFaultTest {
    @Nested
    @OnDatabase(Engine.POSTGRESQL)
    class OnPostgres extends Faults {}

    @Nested
    @OnDatabase(Engine.VERTICA_STAND_IN)
    class OnVerticaStandIn extends Faults {}

    @Nested
    @OnDatabase(Engine.REDSHIFT_STAND_IN)
    class OnRedshiftStandIn extends Faults {}

    abstract static class Faults extends LoadingContract {
        private static final int MOST_STEPS = 20;
        private static final String ROWS = "[{id: 1, v: 'new'}, {id: 2, v: 'new'}]";
        private static final List<Object> OLD = List.of("old");
        private static final List<Object> NEW = List.of("new", "new");

        @Override
        String accountUrl() throws IOException {
            return throughProxy();
        }

        @BeforeEach
        void createTable() throws SQLException {
            db.execute("CREATE TABLE t (id INT, v VARCHAR(9))", "INSERT INTO t VALUES (1, 'old')");
        }

        private List<Object> stored() throws SQLException {
            return db.column("SELECT v FROM t ORDER BY v");
        }

        /** The server carries out the request after each statement in turn, and its answer is lost. */
        @ParameterizedTest
        @ValueSource(strings = {"replace", "merge&primaryKey=id", "deleteInsert&incrementalKey=id"})
        void aCutAtAnyStepLeavesTheOldRowsOrTheNewAndSaysWhich(String strategy) throws SQLException {
            List<Object> outcomes = new ArrayList<>();
            AtomicInteger untilCut = new AtomicInteger();
            spy.afterStatement(sql -> {
                if (untilCut.decrementAndGet() == 0) {
                    proxy.loseNextAnswer();
                }
            });
            Exception failure;
            do {
                db.execute("DELETE FROM t", "INSERT INTO t VALUES (1, 'old')");
                // A load that still knew its table would send fewer statements,
                // and the count could then pass over the commit.
                TableChanges.of(context.getRegistry().lookupByNameAndType("db", DataSource.class))
                        .recordSchemaChange();
                untilCut.set(outcomes.size() + 1);

                failure =
                        send("vertica-load:t?strategy=" + strategy, json(ROWS)).getException();

                boolean unknown = failure instanceof UnknownOutcomeException;
                if (unknown && db.engine() == Engine.REDSHIFT_STAND_IN) {
                    // Through this driver the cut can come before the commit has reached the server.
                    assertThat(stored()).isIn(OLD, NEW);
                } else {
                    assertThat(stored()).as("after " + failure).isEqualTo(failure == null || unknown ? NEW : OLD);
                }
                outcomes.add(failure == null ? "stored" : failure.getClass());
            } while (failure != null && outcomes.size() < MOST_STEPS);
            assertThat(outcomes)
                    .startsWith(StatementException.class)
                    .endsWith("stored")
                    .containsOnlyOnce(UnknownOutcomeException.class);
        }

        @ParameterizedTest
        @ValueSource(strings = {"append", "replace"})
        void aCutInTheMiddleOfAStreamLoadsNothingAndIsNotRetried(String strategy) throws SQLException {
            Iterator<?> rows = numbered(20_000, id -> {
                if (id == 10_000) {
                    proxy.cut();
                }
            });

            Exception failure = failure("vertica-load:t?retries=2&retryInterval=1ms&strategy=" + strategy, rows);

            assertThat(failure)
                    .isExactlyInstanceOf(StatementException.class)
                    .hasMessageContaining("connection was lost");
            assertThat(stored()).isEqualTo(OLD);
            assertJson(load("t?strategy=" + strategy, ROWS), "{loaded: 2, rejected: 0}");
        }

        @Test
        void aListIsLoadedAgainOnAFreshConnection() throws SQLException {
            AtomicBoolean cut = new AtomicBoolean();
            spy.afterStatement(sql -> {
                if (sql.startsWith("DELETE") && !cut.getAndSet(true)) {
                    proxy.cut();
                }
            });

            load("t?strategy=replace&retries=1&retryInterval=1ms", ROWS);

            assertThat(cut).isTrue();
            assertThat(stored()).containsExactly("new", "new");
        }

        @Test
        void queryTimeoutEndsACopyThatWouldNeverEnd() throws SQLException {
            assumeFalse(
                    db.engine() == Engine.REDSHIFT_STAND_IN,
                    "Redshift is loaded by INSERTs, each of which has its own timeout");
            Exception failure =
                    failure("vertica-load:t?strategy=append&queryTimeout=300ms", numbered(Integer.MAX_VALUE, id -> {}));

            assertThat(failure).hasMessageContaining("queryTimeout");
            assertThat(stored()).isEqualTo(OLD);
        }
    }
}
