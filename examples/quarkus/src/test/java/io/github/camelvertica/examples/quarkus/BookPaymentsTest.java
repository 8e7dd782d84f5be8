package io.github.camelvertica.examples.quarkus;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the packaged application once, and looks at what it left in the database. */
class BookPaymentsTest {
    private static TestDatabase db;
    private static String output;

    @BeforeAll
    static void run(@TempDir Path folder) throws Exception {
        db = Engine.POSTGRESQL.create();
        db.execute(
                Files.readString(Path.of("src/main/resources/schema.sql")),
                "ALTER TABLE files ADD connection INT DEFAULT pg_backend_pid()",
                "INSERT INTO wallets VALUES (1, 'Ann', 100), (2, 'Bo', 5), (3, 'Cy', 100), (4, 'Di', 0)");
        Files.writeString(
                folder.resolve("open.wallets"),
                "{\"branch\": \"north\", \"sequence\": 1, \"id\": 4, \"owner\": \"Dee\"}");
        Files.writeString(
                folder.resolve("close.wallets"),
                "{\"branch\": \"north\", \"sequence\": 2, \"id\": 4, \"closed\": true}");
        Files.writeString(folder.resolve("monday"), """
                {"owner": "Ann", "amount": 10}
                {"owner": "Nobody", "amount": 1}
                {"owner": "Bo", "amount": 50}
                {"owner": "Bo", "amount": 2}
                """);
        Files.writeString(folder.resolve("tuesday"), "[{\"owner\": \"Cy\", \"amount\": 20}]");
        Files.writeString(folder.resolve("wednesday"), "[{\"owner\": \"Ann\", \"amount\": 30}]");

        Files.writeString(
                folder.resolve("thursday"),
                "[{\"owner\": \"Ann\", \"amount\": 7}, {\"owner\": \"Bo\", \"amount\": 99}]");
        Path log = Path.of("target", "application.log");
        Process application = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-DWAREHOUSE_JDBC_URL=" + db.jdbcUrl(),
                        "-Dquarkus.datasource.jdbc.max-size=1",
                        "-Dcamel.component.vertica-load.pipelined=true",
                        "-jar",
                        Path.of("target/quarkus-app/quarkus-run.jar")
                                .toAbsolutePath()
                                .toString(),
                        "monday",
                        "tuesday",
                        "wednesday",
                        "tuesday",
                        "open.wallets",
                        "close.wallets",
                        "open.wallets",
                        "--rehearse",
                        "thursday")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            int status = application.waitFor();
            output = Files.readString(log);
            assertThat(status).as(output).isZero();
        } finally {
            application.destroyForcibly();
        }
    }

    @AfterAll
    static void drop() throws Exception {
        db.close();
    }

    @Test
    void commitsEachFileAndReadsItsOwnWrites() throws Exception {
        assertThat(db.column("SELECT name FROM files ORDER BY name")).containsExactly("monday", "tuesday", "wednesday");
        assertThat(db.value("SELECT balance FROM wallets WHERE owner = 'Ann'")).isEqualTo(60L);
        assertThat(output).contains("Booked monday: {total=193}");
    }

    @Test
    void rollsBackTheLoadAndTheUpdateOfAFileThatFailsLater() throws Exception {
        assertThat(db.value("SELECT balance FROM wallets WHERE owner = 'Cy'")).isEqualTo(80L);
        assertThat(db.rows("SELECT wallet, amount FROM requests WHERE owner = 'Cy'"))
                .containsExactly(List.of(3L, 20L));
        assertThat(db.column("SELECT reason FROM rejects WHERE file = 'tuesday'"))
                .singleElement()
                .asString()
                .contains("'once'");
    }

    @Test
    void aRowThatTheDatabaseRefusesIsRejectedAndTheTransactionGoesOn() throws Exception {
        assertThat(db.value("SELECT balance FROM wallets WHERE owner = 'Bo'")).isEqualTo(3L);
        assertThat(db.column("SELECT error FROM rejects WHERE file = 'monday'"))
                .containsExactlyInAnyOrder("NoMatchException", "StatementException");
    }

    @Test
    void theStepsJoinTheTransactionOfTheMethodThatCallsThem() throws Exception {
        assertThat(output).contains("Booked thursday: {total=136}");
        assertThat(db.value("SELECT SUM(balance) FROM wallets")).isEqualTo(143L);
        assertThat(db.column("SELECT file FROM rejects UNION SELECT name FROM files"))
                .doesNotContain("thursday");
    }

    @Test
    void theConsumerReportsWhatWasCommittedAndKeepsItsPosition() throws Exception {
        assertThat(output).contains("wallet,owner,amount\n1,Ann,10\n1,Ann,30\n2,Bo,2\n2,Bo,50\n3,Cy,20\n");
        assertThat(db.rows("SELECT * FROM camel_vertica_checkpoints")).hasSize(2);
    }

    @Test
    void aChangeThatComesAgainDoesNotReopenAClosedWallet() throws Exception {
        assertThat(db.column("SELECT owner FROM wallets ORDER BY id")).containsExactly("Ann", "Bo", "Cy");
    }

    @Test
    void thePoolOfQuarkusCountsAsShared() {
        assertThat(output).doesNotContain("sharedDataSource");
    }

    @Test
    void thePoolKeepsItsConnectionBetweenTransactions() throws Exception {
        assertThat(db.column("SELECT DISTINCT connection FROM files WHERE name <> 'monday'"))
                .hasSize(1);
    }
}
