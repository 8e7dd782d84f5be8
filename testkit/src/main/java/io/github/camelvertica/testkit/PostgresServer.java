package io.github.camelvertica.testkit;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A real PostgreSQL on loopback, started from Maven's binaries and stopped when the JVM ends. */
public final class PostgresServer implements Server {
    private static @Nullable PostgresServer shared;

    private final EmbeddedPostgres postgres;

    private PostgresServer() throws IOException {
        postgres = EmbeddedPostgres.builder()
                .setPGStartupWait(Duration.ofMinutes(1))
                .setLocaleConfig("locale", "C")
                // The library turns it off, and a crash would then lose commits that had been reported.
                .setServerConfig("synchronous_commit", "on")
                .setServerConfig("max_prepared_transactions", "4")
                .start();
    }

    public static synchronized PostgresServer shared() {
        if (shared == null) {
            try {
                shared = new PostgresServer();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return shared;
    }

    /**
     * For a configuration file, as {@code #class:…PostgresServer#urlOfNewSchema('tables.sql')}.
     *
     * @param script a resource with the SQL that fills the schema
     */
    public static String urlOfNewSchema(String script) throws IOException, SQLException {
        String schema = "demo_" + UUID.randomUUID().toString().substring(0, 8);
        shared().create(schema);
        try (InputStream sql = Objects.requireNonNull(PostgresServer.class.getResourceAsStream("/" + script), script)) {
            shared().run(schema, new String(sql.readAllBytes(), StandardCharsets.UTF_8));
        }
        return shared().accountUrl(schema);
    }

    /**
     * Kills one of the server's processes, upon which PostgreSQL ends every session, refuses logins and recovers as
     * after a crash. It returns once the server is down.
     */
    public void crash() throws SQLException {
        try (Connection connection = DriverManager.getConnection(jdbcUrl("public"));
                Connection witness = DriverManager.getConnection(jdbcUrl("public"));
                Statement statement = connection.createStatement();
                ResultSet process = statement.executeQuery("SELECT pg_backend_pid()")) {
            process.next();
            ProcessHandle.of(process.getLong(1)).orElseThrow().destroyForcibly();
            while (witness.isValid(0)) {
                Thread.onSpinWait();
            }
        }
    }

    public int port() {
        return postgres.getPort();
    }

    @Override
    public String jdbcUrl(String schema) {
        return "jdbc:postgresql://127.0.0.1:" + port() + "/postgres?user=postgres&currentSchema=" + schema;
    }

    @Override
    public String accountUrl(String schema) {
        return "postgresql://postgres@127.0.0.1:" + port() + "/postgres?jdbc.currentSchema=" + schema;
    }
}
