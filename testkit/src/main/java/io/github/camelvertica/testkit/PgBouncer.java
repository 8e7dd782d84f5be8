package io.github.camelvertica.testkit;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A PgBouncer of one test's own in front of the {@link PostgresServer}, in transaction mode. It takes its sessions in
 * turn, so that a client seldom gets the one that it had. Only the account goes through it.
 */
final class PgBouncer implements Server {

    private static final String CONFIGURATION = """
            [databases]
            postgres = host=127.0.0.1 port=%d user=%s
            [pgbouncer]
            listen_addr = 127.0.0.1
            listen_port = %d
            unix_socket_dir =
            auth_type = any
            pool_mode = transaction
            server_round_robin = 1
            ignore_startup_parameters = extra_float_digits
            """;
    private static final int SESSIONS = 3;

    private final PostgresServer postgres = PostgresServer.shared();
    private @Nullable Process process;
    private int port;

    static Optional<String> whyUnavailable() {
        return program().isPresent() ? Optional.empty() : Optional.of("pgbouncer is not installed");
    }

    private static Optional<Path> program() {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv("PATH") + File.pathSeparator + "/usr/sbin")
                .map(folder -> Path.of(folder, "pgbouncer"))
                .filter(Files::isExecutable)
                .findFirst();
    }

    @Override
    public String jdbcUrl(String schema) {
        return postgres.jdbcUrl(schema);
    }

    @Override
    public String accountUrl(String schema) {
        return "postgresql://" + schema + "@127.0.0.1:" + port + "/postgres";
    }

    /** With a user of the schema's name, whose search path finds it, since PgBouncer passes no path on. */
    @Override
    public void create(String schema) throws SQLException {
        run(schema, "CREATE SCHEMA " + schema + "; CREATE USER " + schema + " SUPERUSER");
        try {
            start(schema);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        openSessions(SESSIONS);
    }

    private void start(String user) throws IOException {
        try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path file = Files.createTempFile("pgbouncer", ".ini");
        // It refuses to run as root.
        String owner = System.getProperty("user.name").equals("root") ? "user = nobody\n" : "";
        Files.writeString(file, CONFIGURATION.formatted(postgres.port(), user, port) + owner);
        process = new ProcessBuilder(program().orElseThrow().toString(), file.toString())
                .redirectErrorStream(true)
                .start();
        BufferedReader log = process.inputReader(StandardCharsets.UTF_8);
        List<String> lines =
                log.lines().takeWhile(line -> !line.contains("process up")).toList();
        Files.delete(file);
        if (!process.isAlive()) {
            throw new IOException("PgBouncer did not start: " + lines);
        }
        Thread drain = new Thread(() -> discard(log), "pgbouncer-log");
        drain.setDaemon(true);
        drain.start();
    }

    private static void discard(BufferedReader log) {
        try (log) {
            log.transferTo(Writer.nullWriter());
        } catch (IOException ended) {
            // So has the process.
        }
    }

    /** It opens one only when all the others are in a transaction. */
    private void openSessions(int count) throws SQLException {
        if (count > 0) {
            try (Connection client = DriverManager.getConnection(
                            "jdbc:postgresql://127.0.0.1:" + port + "/postgres?prepareThreshold=0");
                    Statement statement = client.createStatement()) {
                statement.execute("BEGIN");
                openSessions(count - 1);
                statement.execute("COMMIT");
            }
        }
    }

    @Override
    public void drop(String schema) throws SQLException {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
        Server.super.drop(schema);
    }
}
