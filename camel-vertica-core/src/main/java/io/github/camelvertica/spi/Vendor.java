package io.github.camelvertica.spi;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** How one kind of database is reached and recognised. */
public interface Vendor {
    /** The schemes of its account URLs. The first is also the word after {@code jdbc:} in its driver's URLs. */
    List<String> schemes();

    String driverClass();

    /** The driver's {@code groupId:artifactId}. */
    String driverCoordinates();

    /** The dialect for a connection that an outside pool made. */
    Dialect dialect();

    default boolean recognises(DatabaseMetaData database) throws SQLException {
        return database.getDatabaseProductName().startsWith(dialect().name());
    }

    /**
     * Translates an account URL. User and password are added by the caller, as the properties of those names.
     *
     * @throws IllegalArgumentException for an unknown key or value
     */
    DriverSettings settings(AccountUrl url, Timeouts timeouts);

    /** The driver's own URL is taken as it is. */
    default DriverSettings settings(String jdbcUrl) {
        return new DriverSettings(jdbcUrl, Map.of(), dialect());
    }

    /** Sets up a connection that an account has just made. Drivers start a session in the JVM's zone, or the server's. */
    default void startSession(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET TIMEZONE TO 'UTC'");
        }
    }

    /** How long a database that sleeps when it is idle may take to accept a login. */
    default Duration wakeTime() {
        return Duration.ZERO;
    }

    /** Whether a login failed only because the database is not awake yet. */
    default boolean isWaking(SQLException failedLogin) {
        return false;
    }

    /** @param network how long the server may stay silent during a call; zero for no limit */
    record Timeouts(Duration login, Duration network) {}
}
