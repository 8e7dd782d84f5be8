package io.github.camelvertica.internal.dialect.vertica;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.Execution;
import io.github.camelvertica.internal.jdbc.Intent;
import io.github.camelvertica.internal.jdbc.RunOptions;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.jdbc.UnknownOutcomeException;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.ErrorKind;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import io.github.camelvertica.testkit.TestDatabase;
import io.github.camelvertica.testkit.vertica.Fault;
import io.github.camelvertica.testkit.vertica.Severity;
import io.github.camelvertica.testkit.vertica.VerticaStandIn;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Errors that a stand-in is scripted to report, as the real driver hands them on. */
@OnDatabase(Engine.VERTICA_STAND_IN)
class FailureTest {
    private final VerticaStandIn server = VerticaStandIn.start();
    private TestDatabase db;
    private String url;
    private Step step;

    @BeforeEach
    void connect() throws SQLException {
        url = server.accountUrl(db.schema());
        step = new Step(url);
    }

    @AfterEach
    void stop() {
        step.close();
        server.close();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            ERROR,    55V03, 5156, CONFLICT
            ROLLBACK, 40V01, 3010, CONFLICT
            ERROR,    53000, 3587, OVERLOADED
            ERROR,    53000, 5065, OVERLOADED
            ERROR,    53000, 3300, OTHER
            ERROR,    53000, 6941, OTHER
            ERROR,    55000, 2088, CONFLICT
            ERROR,    22V21, 3000, CONFLICT
            ERROR,    55006, 3004, CONFLICT
            ERROR,    42V21, 5563, CONFLICT
            ERROR,    55006, 7219, CONFLICT
            ERROR,    55006, 7220, CONFLICT
            ERROR,    42V21, 9056, CONFLICT
            ERROR,    55000, 2371, CONNECTION_LOST
            ERROR,    55006, 4139, CONNECTION_LOST
            ERROR,    55006, 4971, CONNECTION_LOST
            ERROR,    25000, 8058, CONNECTION_LOST
            ERROR,    42V08, 2848, UNTYPED_PARAMETER
            ERROR,    53200, 0,    OTHER
            ERROR,    53100, 0,    OTHER
            ERROR,    57014, 3326, CANCELLED
            ERROR,    25006, 0,    DENIED
            ERROR,    42501, 0,    DENIED
            ERROR,    54001, 4964, TOO_LARGE
            ERROR,    22V04, 0,    BAD_VALUE
            ERROR,    22004, 0,    NULL_REFUSED
            ERROR,    23505, 3147, DUPLICATE_KEY
            ERROR,    42V01, 0,    UNKNOWN_TABLE
            ERROR,    42703, 0,    UNKNOWN_COLUMN
            ERROR,    42601, 0,    INVALID_SQL
            ERROR,    0A000, 0,    INVALID_SQL
            """)
    void anErrorIsClassedByItsState(Severity severity, String state, int code, ErrorKind kind) {
        server.onNext(1, "\\b42\\b", new Fault.Fail(severity, state, code));

        StatementException failure = step.failure("SELECT 42");

        assertThat(failure.getKind()).isEqualTo(kind);
        assertThat(failure.getSqlState()).isEqualTo(state);
    }

    @ParameterizedTest
    @CsvSource({
        "FATAL, 57V01",
        "FATAL, 57V02",
        "FATAL, 57V03",
        "ERROR, 57V04",
        "ROLLBACK, V1001",
        "ROLLBACK, V1002",
        "ROLLBACK, V1003"
    })
    void aSessionThatIsOverIsNeverHandedOutAgain(Severity severity, String state) {
        step.rows("SELECT 1");
        int logins = server.logins().size();
        server.onNext(1, "\\b42\\b", new Fault.Fail(severity, state, 0));

        assertThat(step.failure("SELECT 42").getKind()).isEqualTo(ErrorKind.CONNECTION_LOST);
        assertThat(step.column("SELECT 42")).containsExactly(42L);
        assertThat(server.logins()).hasSize(logins + 1);
    }

    @Test
    void norIsOneThatADataSourceHasWrapped() {
        Database wrapped = new Database(
                new org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy(step.account),
                RunOptions.defaults("step"));
        Database.Work<Long> query = session -> session.update(session.sql().text("SELECT 42"));
        server.onNext(1, "\\b42\\b", new Fault.Fail(Severity.FATAL, "57V01", 0));

        assertThatThrownBy(() -> wrapped.run(Intent.SINGLE, query)).isInstanceOf(StatementException.class);
        assertThat(step.column("SELECT 42")).containsExactly(42L);
    }

    @Test
    void aConnectionThatDiedInOtherHandsIsEvicted() throws SQLException {
        server.onNext(1, "\\b42\\b", new Fault.Fail(Severity.FATAL, "57V01", 0));
        try (Connection connection = step.account.getConnection();
                Statement statement = connection.createStatement()) {
            assertThatThrownBy(() -> statement.execute("SELECT 42")).isInstanceOf(SQLException.class);
        }

        Database once = new Database(step.account, new RunOptions("step", 1, Duration.ZERO, null, null));
        assertThat(once.<Integer>run(
                        Intent.SINGLE,
                        session -> session.columnsOf("SELECT 1, 2").size()))
                .isEqualTo(2);
    }

    @Test
    void aLostReadIsRetriedAndALostWriteIsNot() throws SQLException {
        db.execute("CREATE TABLE t (n INT)");
        server.onNext(1, "^INSERT", new Fault.DropAfter()).onNext(1, "COUNT", new Fault.DropBefore());

        try (Step retrying = new Step(url, new RunOptions("step", 1, Duration.ZERO, null, null))) {
            assertThatThrownBy(() -> retrying.update("INSERT INTO t VALUES ($n)", 1))
                    .isInstanceOf(UnknownOutcomeException.class);
            assertThat(retrying.column("SELECT COUNT(*) FROM t")).containsExactly(1L);
        }
    }

    @Test
    void queryTimeoutCancelsOnTheServer() {
        try (Step timed = new Step(url, new RunOptions("step", 0, Duration.ZERO, Duration.ofMillis(500), null))) {
            StatementException failure = timed.failure("SELECT SLEEP(60)");

            assertThat(failure.getKind()).isEqualTo(ErrorKind.TIMED_OUT);
            assertThat(failure.getSqlState())
                    .as("the server's answer to a cancel")
                    .isEqualTo("57014");
            assertThat(timed.column("SELECT 1")).containsExactly(1L);
        }
    }

    /** The driver returns from a cancel before the server has seen it. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aResultThatIsLeftEarlyNeverCancelsTheNextStatement(boolean streamed) {
        for (int round = 0; round < 25; round++) {
            step.database.run(Intent.SINGLE, session -> {
                BoundSql sql = session.sql().text("SELECT 1 UNION ALL SELECT 2");
                try (Execution execution = streamed ? session.stream(sql) : session.query(sql)) {
                    return execution.nextRow();
                }
            });

            assertThat(step.executed("SELECT SLEEP(0.01)")).isEqualTo(0L);
        }
    }

    @Test
    void aBatchOfPlainValuesBecomesACopy() throws SQLException {
        db.execute("CREATE TABLE t (v TIMESTAMP)");

        assertThat(step.batch("INSERT INTO t VALUES ($v)", "2024-01-02T03:04:05.000006", null))
                .isEqualTo(2);
        assertThat(server.statements()).anyMatch(sql -> sql.startsWith("COPY t"));
    }

    @Test
    void aRejectedRowBlamesItsDocumentAndLeavesNothing() throws SQLException {
        db.execute("CREATE TABLE t (v INT NOT NULL)");

        assertThatThrownBy(() -> step.batch("INSERT INTO t VALUES ($v)", 1, null, 3))
                .isInstanceOfSatisfying(
                        StatementException.class,
                        e -> assertThat(e.getKind().blamesDocument()).isTrue());
        assertThat(db.rows("SELECT * FROM t")).isEmpty();
    }

    @Test
    void oneValueMoreThanTheDriverBindsIsRefusedClearly() {
        assertThat(countAmong(32_767)).isEqualTo(1L);
        assertThatThrownBy(() -> countAmong(32_768))
                .isInstanceOf(DocumentException.class)
                .hasMessageContaining("32767");
    }

    private Object countAmong(int values) {
        return step.database.run(Intent.SINGLE, session -> {
            BoundSql sql = session.sql().text("SELECT COUNT(*) FROM (SELECT 7::INT AS n) AS t WHERE n IN (");
            for (long n = 0; n < values; n++) {
                sql.text(n == 0 ? "" : ", ").value(new Value(VerticaTypes.named("Integer", 0, 0), n));
            }
            try (Execution execution = session.query(sql.text(")"))) {
                return execution.allRows().get(0).valueAt(0);
            }
        });
    }

    @ParameterizedTest
    @CsvSource({"Request Too Large:Memory(KB) Exceeded, false", "Timedout waiting for resource request, true"})
    void aPlanThatCanNeverFitItsPoolIsNotRetried(String reason, boolean retried) {
        SQLException error = new SQLException(
                "Insufficient resources to execute plan on pool general [" + reason + "]", "53000", 3587);

        assertThat(VerticaErrors.classify(error).isTransient()).isEqualTo(retried);
    }
}
