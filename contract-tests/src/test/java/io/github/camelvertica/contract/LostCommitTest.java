package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.camel.VerticaConstants;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.jdbc.UnknownOutcomeException;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A commit whose answer is lost is settled from the checkpoint. */
class LostCommitTest {
    @Nested
    @OnDatabase(Engine.POSTGRESQL)
    class OnPostgres extends Faults {}

    @Nested
    @OnDatabase(Engine.VERTICA_STAND_IN)
    class OnVerticaStandIn extends Faults {}

    @Nested
    @OnDatabase(Engine.REDSHIFT_STAND_IN)
    class OnRedshiftStandIn extends Faults {}

    abstract static class Faults extends Contract {
        private static final String ONCE = "&checkpoint=feed&position=$id";
        private static final String APPEND = "vertica-load:t?strategy=append" + ONCE;
        private static final String MERGE = "vertica-load:t?strategy=merge&primaryKey=id" + ONCE;
        private static final String INSERT = "sql-execute:add?sql=INSERT INTO t VALUES ($id)" + ONCE;

        @Override
        String accountUrl() throws IOException {
            return throughProxy();
        }

        @BeforeEach
        void createTable() throws SQLException {
            db.execute("CREATE TABLE t (id INT)");
        }

        /** At the commit that follows the first move of the position. */
        private void atTheCommit(Runnable fault) {
            spy.afterStatement(Spy.once(
                    "last_position, tracks", sql -> spy.beforeCommit(Spy.once("", commit -> fault.run()))));
        }

        @ParameterizedTest
        @ValueSource(strings = {APPEND, MERGE, INSERT})
        void oneThatTookPlaceIsASuccess(String write) throws SQLException {
            atTheCommit(proxy::loseNextAnswer);
            Exchange exchange = send(write, numbered("id", 2).iterator());

            assertThat(exchange.getException()).isNull();
            assertThat(exchange.getMessage().getHeader(VerticaConstants.UPDATE_COUNT))
                    .isEqualTo(2);
            assertThat(db.column("SELECT id FROM t ORDER BY id")).containsExactly(0L, 1L);
        }

        @ParameterizedTest
        @ValueSource(strings = {APPEND, MERGE, INSERT})
        void oneThatNeverArrivedIsAFailureThatMayBeRetried(String write) throws SQLException {
            atTheCommit(proxy::cut);
            assertThat(failure(write, Map.of("id", 1)))
                    .isExactlyInstanceOf(StatementException.class)
                    .hasMessageContaining("connection was lost");
            assertThat(db.column("SELECT id FROM t")).isEmpty();

            atTheCommit(proxy::cut);
            request(write + "&retries=1&retryInterval=1ms", Map.of("id", 1));
            assertThat(db.column("SELECT id FROM t")).containsExactly(1L);
        }

        @Test
        void aConnectionThatIsLostAsTheLastStatementClosesIsRetried() throws SQLException {
            spy.afterStatement(Spy.once("last_position, tracks", sql -> proxy.cut()));
            request(APPEND + "&retries=1&retryInterval=1ms", Map.of("id", 1));

            assertThat(db.column("SELECT id FROM t")).containsExactly(1L);
        }

        @Test
        void itsOutcomeIsUnknownOnlyWhileTheDatabaseCannotBeAsked() throws SQLException {
            atTheCommit(() -> {
                proxy.loseNextAnswer();
                spy.beforeConnection(sql -> {
                    throw new SQLException("refused", "08001");
                });
            });
            assertThat(failure(APPEND, Map.of("id", 1)))
                    .isInstanceOf(UnknownOutcomeException.class)
                    .hasMessageContaining("makes a repeat harmless");

            spy.beforeConnection(sql -> {});
            assertJson(request(APPEND, Map.of("id", 1)), "{loaded: 0, rejected: 0, skipped: 1}");
        }
    }
}
