package io.github.camelvertica.testkit.vertica;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectionTest extends StandInTestBase {
    private final VerticaStandIn standIn = VerticaStandIn.start();

    @AfterEach
    void stop() {
        standIn.close();
    }

    private void reconnect(String options) throws SQLException {
        disconnect();
        connection = DriverManager.getConnection(standIn.jdbcUrl(db.schema()) + options);
    }

    private static String tls(String mode) {
        return "&TLSmode=" + mode + "&TrustStorePath=" + Certificate.trustStore() + "&TrustStorePassword="
                + Certificate.TRUST_STORE_PASSWORD;
    }

    @ParameterizedTest
    @CsvSource({
        "TRUSTED, verify-full, true",
        "WRONGLY_NAMED, verify-ca, true",
        "UNTRUSTED, require, true",
        "TRUSTED, disable, false"
    })
    void recordsWhetherASessionIsEncrypted(Certificate certificate, String mode, boolean encrypted)
            throws SQLException {
        standIn.tls(certificate);
        reconnect(tls(mode));
        run("SELECT 1");

        assertThat(standIn.logins()).extracting(Login::encrypted).containsExactly(encrypted);
    }

    @ParameterizedTest
    @CsvSource({"WRONGLY_NAMED, verify-full", "UNTRUSTED, verify-ca"})
    void theDriverRefusesABadCertificate(Certificate certificate, String mode) {
        standIn.tls(certificate);

        assertFails("08S01", 100024, () -> reconnect(tls(mode)));
        assertThat(standIn.logins()).isEmpty();
    }

    @Test
    void startsInPlaintextOnly() {
        assertFails("28000", 100063, () -> reconnect("&TLSmode=require"));
    }

    @Test
    void checksThePassword() throws SQLException {
        standIn.requirePassword("right");

        assertFails("28000", 3781, () -> reconnect("&password=wrong"));
        reconnect("&password=right&Label=mine");
        assertThat(standIn.logins().get(1).parameters())
                .containsEntry("user", "dbadmin")
                .containsEntry("database", "db")
                .containsEntry("client_label", "mine");
    }

    @Test
    void aRefusedLoginGoesToTheBackupNode() throws SQLException {
        standIn.refuseLogins("53300", 4060);
        assertFails("53300", 4060, () -> reconnect(""));

        try (VerticaStandIn backup = VerticaStandIn.start()) {
            reconnect("&BackupServerNode=127.0.0.1:" + backup.port());
            assertThat(backup.logins()).hasSize(1);
        }
        standIn.acceptLogins();
        reconnect("");
        assertThat(connection.isValid(5)).isTrue();
    }

    @Test
    void redirectsOnlyThoseWhoAsk() throws SQLException {
        try (VerticaStandIn other = VerticaStandIn.start()) {
            standIn.redirectTo(other);
            reconnect("");
            run("SELECT 'first'");
            reconnect("&ConnectionLoadBalance=1");
            run("SELECT /*+LABEL('x')*/ 'second'");

            assertThat(standIn.statements()).endsWith("SELECT 'first'");
            assertThat(other.statements()).endsWith("SELECT /*+LABEL('x')*/ 'second'");
        }
    }

    @ParameterizedTest
    @CsvSource({"ERROR, 2", "ROLLBACK, 1"})
    void aScriptedErrorStrikesItsNumberOfTimes(Severity severity, long rowsLeft) throws SQLException {
        standIn.onNext(2, "values \\(2", new Fault.Fail(severity, "40V01", 3010));
        reconnect("&AutoCommit=false");
        run("CREATE TABLE t (n INT)", "INSERT INTO t VALUES (1)");

        assertFails("40V01", 3010, () -> run("INSERT INTO t VALUES (2)"));
        assertFails("40V01", 3010, () -> run("INSERT INTO t VALUES (2)"));
        run("INSERT INTO t VALUES (2)", "COMMIT");
        assertThat(db.value("SELECT COUNT(*) FROM t")).isEqualTo(rowsLeft);
    }

    @Test
    void aFatalErrorEndsTheSession() throws SQLException {
        standIn.onNext(1, "SELECT", new Fault.Fail(Severity.FATAL, "57V01", 1));
        reconnect("");

        assertFails("57V01", 1, () -> run("SELECT 1"));
        assertThat(connection.isValid(5)).isFalse();
    }

    @Test
    void theSocketDropsBeforeOrAfterTheStatement() throws SQLException {
        standIn.onNext(1, "INSERT", new Fault.DropBefore()).onNext(1, "INSERT", new Fault.DropAfter());
        run("CREATE TABLE t (n INT)");

        reconnect("");
        assertFails("08S01", 100024, () -> run("INSERT INTO t VALUES (1)"));
        reconnect("");
        assertFails("08S01", 100024, () -> run("INSERT INTO t VALUES (2)"));
        assertThat(db.column("SELECT n FROM t")).containsExactly(2L);
    }

    @Test
    void aStallRunsIntoTheNetworkTimeout() throws SQLException {
        standIn.onNext(1, "SELECT", new Fault.Stall(Duration.ofMinutes(1)));
        reconnect("&NetworkTimeout=500");

        assertFails("08S01", 100024, () -> run("SELECT 1"));
    }

    @Test
    void connectionsCanBeDroppedWhileIdle() throws SQLException {
        reconnect("");
        standIn.dropConnections();

        assertThat(connection.isValid(5)).isFalse();
    }
}
