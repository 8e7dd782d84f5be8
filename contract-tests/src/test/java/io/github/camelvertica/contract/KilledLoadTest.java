package io.github.camelvertica.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.catalog.Catalog;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.TestDatabase;
import java.io.BufferedReader;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A JVM is killed in the middle of a replace. It has only its own database's driver on its class path. */
class KilledLoadTest {
    private static final String READY = "ready to be killed";
    private static final int ROWS = 12_000;

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({
        "POSTGRESQL, org/postgresql, reading",
        "POSTGRESQL, org/postgresql, DELETE",
        "VERTICA_STAND_IN, com/vertica, DELETE",
        "DUCKDB, org/duckdb, INSERT INTO \"t\""
    })
    void leavesTheOldRowsAndNothingElse(Engine engine, String driver, String step) throws Exception {
        try (TestDatabase db = engine.create()) {
            String url = engine == Engine.DUCKDB ? "jdbc:duckdb:" + directory.resolve("db") : db.accountUrl();
            run(url, "CREATE TABLE t (id INT, v VARCHAR(9))", "INSERT INTO t VALUES (1, 'old')");
            Path temporary = Files.createDirectory(directory.resolve("tmp"));

            killAt(step, url, driver, temporary);

            try (Account account = new Account(url);
                    Stream<Path> files = Files.list(temporary)) {
                Catalog catalog = new Catalog(account);
                assertThat(catalog.preview("t")).extracting(row -> row.get("v")).containsExactly("old");
                assertThat(files).noneMatch(file -> file.toString().endsWith(".spool"));
                await().untilAsserted(() -> assertThat(catalog.tables())
                        .noneMatch(table -> table.name().startsWith("camel_vertica_")));
            }
            // It would wait for ever if the dead load still had its lock.
            run(url, "DELETE FROM t");
        }
    }

    private static void run(String url, String... statements) throws SQLException {
        try (Account account = new Account(url);
                Connection connection = account.getConnection();
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    private static void killAt(String step, String url, String driver, Path temporary) throws Exception {
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> {
                    String path = entry.replace('\\', '/');
                    return path.contains(driver) || !path.matches(".*/(org/postgresql|com/vertica|org/duckdb)/.*");
                })
                .collect(joining(File.pathSeparator));
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + temporary,
                        "-cp",
                        classPath,
                        Victim.class.getName(),
                        url,
                        step)
                .redirectErrorStream(true)
                .start();
        List<String> output = new ArrayList<>();
        try (BufferedReader lines = jvm.inputReader(UTF_8)) {
            assertThat(lines.lines().peek(output::add).anyMatch(READY::equals))
                    .as("%s", output)
                    .isTrue();
            jvm.destroyForcibly().waitFor();
        } finally {
            jvm.destroyForcibly();
        }
    }

    /** Loads until the step that it is given, and waits there. {@code onNewField=add} makes it spool first. */
    static final class Victim {
        private Victim() {}

        public static void main(String[] arguments) throws Exception {
            Spy spy = new Spy(new Account(arguments[0]));
            spy.afterStatement(sql -> waitIf(sql.startsWith(arguments[1])));
            Iterator<?> rows =
                    LoadingContract.numbered(ROWS, id -> waitIf(id == ROWS - 1 && arguments[1].equals("reading")));
            try (CamelContext camel = new DefaultCamelContext()) {
                camel.getRegistry().bind("db", DataSource.class, spy.dataSource());
                camel.start();
                camel.createProducerTemplate().sendBody("vertica-load:t?strategy=replace&onNewField=add", rows);
            }
        }

        private static void waitIf(boolean due) {
            if (due) {
                System.out.println(READY);
                new CompletableFuture<>().join();
            }
        }
    }
}
