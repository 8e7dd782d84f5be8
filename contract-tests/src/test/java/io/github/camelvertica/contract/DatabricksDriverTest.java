package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.github.camelvertica.account.Account;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.jdbc.UnknownOutcomeException;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import io.github.camelvertica.testkit.databricks.DatabricksStandIn;
import io.github.camelvertica.testkit.databricks.Faults;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Databricks' real driver does with text, lost answers, gateways and a warehouse that sleeps. */
@OnDatabase(Engine.DATABRICKS_API_STAND_IN)
class DatabricksDriverTest extends LoadingContract {

    private static final String RETRY = "&retries=2&retryInterval=1ms";
    private static final String INSERT = "sql-execute:add?sql=INSERT INTO t (n) VALUES ($n)";
    private static final String SELECT = "vertica-select:t?outputFields=n&mergeMode=none";

    private final Faults faults = DatabricksStandIn.onDuckDb().faults();

    @BeforeEach
    void createTable() throws SQLException {
        db.execute("CREATE TABLE t (n INT, a STRING, b STRING)");
    }

    @AfterEach
    void everyFaultHappened() {
        assertThat(faults.areSpent()).isTrue();
    }

    @Test
    void anyTextSurvivesALoadAndAParameter() {
        List<Map<String, Object>> documents = AwkwardText.documents(2_000);

        request("vertica-load:t?strategy=append", documents.subList(0, 1_800));
        request("sql-execute:add?sql=INSERT INTO t VALUES ($n, $a, $b)", documents.subList(1_800, 2_000));

        assertThat(rowsOf("t")).isEqualTo(documents);
    }

    @Test
    void aUsersOwnStringsAreNeitherCutNorMisread() throws SQLException {
        db.execute("INSERT INTO t VALUES (1, 'O\\'Brien', 'x')");

        assertThat(db.value("SELECT 'use escape \"\" here'"))
                .as("what the driver does")
                .isEqualTo("use here");
        assertThat(request(
                        "vertica-select:t?mergeMode=none&outputFields='use escape \"\" here' AS s&where=a = 'O\\'Brien' AND n = $n",
                        Map.of("n", 1)))
                .isEqualTo(List.of(Map.of("s", "use escape \"\" here")));
    }

    @ParameterizedTest
    @ValueSource(ints = {Faults.NO_ANSWER, 500, 503, 504})
    void aWriteWithoutTheWarehousesAnswerIsUnknownAndNeverSentAgain(int status) throws SQLException {
        faults.afterRunning("INSERT", status);

        assertThat(failure(INSERT + RETRY, Map.of("n", 1))).isInstanceOf(UnknownOutcomeException.class);

        assertThat(db.column("SELECT n FROM t")).containsExactly(1L);
    }

    @Test
    void theDriverByItselfSendsAWriteTwice() throws SQLException {
        faults.afterRunning("INSERT", 503);

        db.execute("INSERT INTO t (n) VALUES (1)");

        assertThat(db.column("SELECT n FROM t")).containsExactly(1L, 1L);
    }

    @Test
    void itDoesNotBehindAPoolOfTheUsersOwnEither() throws SQLException {
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setJdbcUrl(db.jdbcUrl());
            pool.setMaximumPoolSize(1);
            context.getRegistry().bind("own", pool);
            faults.afterRunning("INSERT", 503);

            assertThat(failure(INSERT + "&dataSource=#own", Map.of("n", 1)))
                    .isInstanceOf(UnknownOutcomeException.class);
        }
        assertThat(db.column("SELECT n FROM t")).containsExactly(1L);
    }

    @Test
    void aWriteThatARateLimitTurnedAwayIsSentAgain() throws SQLException {
        faults.insteadOfRunning("INSERT", 429);

        request(INSERT, Map.of("n", 1));

        assertThat(db.column("SELECT n FROM t")).containsExactly(1L);
    }

    @ParameterizedTest
    @ValueSource(ints = {Faults.NO_ANSWER, 503, 504})
    void aReadWithoutAnAnswerIsTransient(int status) throws SQLException {
        db.execute("INSERT INTO t (n) VALUES (1)");
        faults.afterRunning("SELECT n", status);
        assertThat(failure(SELECT, null))
                .isInstanceOfSatisfying(
                        StatementException.class,
                        lost -> assertThat(lost.isTransient()).isTrue());

        faults.afterRunning("SELECT n", status);
        assertJson(request(SELECT + RETRY, null), "[{n: 1}]");
    }

    @Test
    void aTimeoutCancelsOnTheWarehouse() {
        assertThat(failure(
                        "sql-execute:slow?queryTimeout=300ms&sql=SELECT MAX(hash(range)) FROM range(1000000000000)",
                        null))
                .hasMessageContaining("queryTimeout");

        assertThat(DatabricksStandIn.onDuckDb().running()).isZero();
    }

    /** The driver itself gives up after four. */
    @Test
    void aWarehouseThatIsStartingIsWaitedFor() {
        faults.unavailableFor(5);

        assertJson(request(SELECT, null), "[]");
    }

    @Test
    void aLoginThatTakesTooLongIsNoExhaustedPool() throws SQLException {
        try (Account hasty = new Account(db.accountUrl())) {
            hasty.setConnectionTimeout(Duration.ofMillis(250));
            context.getRegistry().bind("hasty", hasty);
            faults.loginsTake(Duration.ofMillis(700));

            assertThat(failure(SELECT + "&dataSource=#hasty", null))
                    .hasMessageContaining("No connection could be made");
        }
    }

    @Test
    void aTransactionIsRefusedBeforeAnythingIsWritten() throws SQLException {
        assertThat(failure(INSERT + "&autoCommit=false", Map.of("n", 1))).hasMessageContaining("BEGIN ATOMIC");

        assertThat(db.column("SELECT n FROM t")).isEmpty();
    }

    @Test
    void theLimitOnValuesCanBeRaised() {
        String select = SELECT + "&onEmpty=empty&where=n IN ($ids)&dataSource=#";
        Object ids = Map.of("ids", IntStream.range(0, 300).boxed().toList());

        try (Account roomy = new Account(db.accountUrl() + "&max_parameters=300")) {
            context.getRegistry().bind("roomy", roomy);
            assertThat(failure(select + "db", ids)).hasMessageContaining("takes 256");
            assertJson(request(select + "roomy", ids), "[]");
        }
    }
}
