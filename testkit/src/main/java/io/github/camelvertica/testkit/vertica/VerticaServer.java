package io.github.camelvertica.testkit.vertica;

import static io.github.camelvertica.testkit.Environment.variable;

import io.github.camelvertica.testkit.Environment;
import io.github.camelvertica.testkit.Server;
import java.net.URI;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.utility.DockerImageName;

/**
 * A real Vertica: the one at {@code VERTICA_URL}, or else a container of {@code VERTICA_IMAGE}. The image must start a
 * database on port 5433 by itself, with a {@code dbadmin} who has no password; {@code VERTICA_DATABASE} names it.
 */
public final class VerticaServer implements Server {
    private static final int PORT = 5433;
    private static final Duration STARTUP = Duration.ofMinutes(5);
    private static @Nullable VerticaServer shared;

    private final URI url;

    VerticaServer(String url) {
        this.url = Environment.url("VERTICA_URL", url, "vertica");
    }

    public static Optional<String> whyUnavailable() {
        return variable("VERTICA_URL").or(() -> variable("VERTICA_IMAGE")).isPresent()
                ? Optional.empty()
                : Optional.of("neither VERTICA_URL nor VERTICA_IMAGE is set");
    }

    public static synchronized VerticaServer shared() {
        if (shared == null) {
            shared = variable("VERTICA_URL").map(VerticaServer::new).orElseGet(VerticaServer::startContainer);
        }
        return shared;
    }

    /** Testcontainers removes the container when the JVM ends. */
    private static VerticaServer startContainer() {
        GenericContainer<?> container = new GenericContainer<>(
                DockerImageName.parse(variable("VERTICA_IMAGE").orElseThrow()));
        container
                .withExposedPorts(PORT)
                .waitingFor(Wait.forListeningPort().withStartupTimeout(STARTUP))
                .start();
        VerticaServer server =
                new VerticaServer("vertica://dbadmin@" + container.getHost() + ":" + container.getMappedPort(PORT) + "/"
                        + variable("VERTICA_DATABASE").orElse(""));
        // The port opens before the database lets anyone in.
        Instant deadline = Instant.now().plus(STARTUP);
        while (true) {
            try {
                DriverManager.getConnection(server.jdbcUrl("public")).close();
                return server;
            } catch (SQLException e) {
                if (Instant.now().isAfter(deadline)) {
                    throw new IllegalStateException("The Vertica container accepts no login", e);
                }
                LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
            }
        }
    }

    /** The URL's options are for accounts. This one uses TLS if it is offered, and has no way to escape an ampersand in the password. */
    @Override
    public String jdbcUrl(String schema) {
        String[] credentials = url.getUserInfo().split(":", 2);
        return "jdbc:vertica://" + url.getHost() + ":" + (url.getPort() < 0 ? PORT : url.getPort()) + url.getPath()
                + "?user=" + credentials[0] + (credentials.length > 1 ? "&password=" + credentials[1] : "")
                + "&SearchPath=" + schema;
    }

    @Override
    public String accountUrl(String schema) {
        return Environment.withOption(url, "jdbc.SearchPath=" + schema);
    }
}
