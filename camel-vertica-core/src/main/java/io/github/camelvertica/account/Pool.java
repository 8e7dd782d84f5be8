package io.github.camelvertica.account;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.HikariPoolMXBean;
import io.github.camelvertica.spi.DriverSettings;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An account's connections.
 *
 * @param wakeTime how long a caller waits for a login that is under way, if that is longer than the pool would
 * @param anchor keeps an in-memory database alive while the pool has no connection to it
 */
record Pool(
        HikariDataSource connections,
        DriverConnections driver,
        Duration wakeTime,
        @Nullable Connection anchor) {
    private static final Logger LOG = LoggerFactory.getLogger(Account.class);
    private static final Duration SHORTEST_IDLE = Duration.ofSeconds(10);

    static Pool open(HikariDataSource connections, Target target, Duration wakeTime) throws SQLException {
        DriverConnections driver = new DriverConnections(target, wakeTime);
        DriverSettings settings = target.settings();
        connections.setDataSource(driver);
        connections.setAutoCommit(settings == null || settings.autoCommit());
        connections.setMinimumIdle(0);
        connections.setKeepaliveTime(0);
        return new Pool(
                connections, driver, wakeTime, settings != null && settings.inMemory() ? driver.getConnection() : null);
    }

    /** HikariCP has one timeout for two waits: for a busy connection, which should be short, and for a login. */
    Connection borrow() throws SQLException {
        long deadline = System.nanoTime() + wakeTime.toNanos();
        while (true) {
            try {
                return connections.getConnection();
            } catch (SQLTransientConnectionException timeout) {
                if (timeout.getCause() != null || System.nanoTime() - deadline > 0 || !isGrowing()) {
                    throw timeout;
                }
            }
        }
    }

    private boolean isGrowing() {
        HikariPoolMXBean pool = connections.getHikariPoolMXBean();
        return pool != null && pool.getTotalConnections() < connections.getMaximumPoolSize();
    }

    /** HikariCP would replace a timeout that is too short with ten minutes, and one near its lifetime with none. */
    static void closeIdleAfter(Duration timeout, HikariDataSource connections) {
        long millis = timeout.isZero() ? 0 : Math.max(timeout.toMillis(), SHORTEST_IDLE.toMillis());
        connections.setIdleTimeout(millis);
        connections.setMaxLifetime(Math.max(connections.getMaxLifetime(), millis + SHORTEST_IDLE.toMillis()));
    }

    void close() {
        driver.close();
        try (Connection unused = anchor) {
            connections.close();
        } catch (SQLException e) {
            LOG.warn("Could not close the in-memory database", e);
        }
    }
}
