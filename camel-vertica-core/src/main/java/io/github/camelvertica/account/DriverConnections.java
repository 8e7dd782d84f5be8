package io.github.camelvertica.account;

import io.github.camelvertica.internal.jdbc.Vendors;
import io.github.camelvertica.internal.support.Causes;
import io.github.camelvertica.internal.support.StopSignal;
import io.github.camelvertica.spi.Vendor;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLNonTransientException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Opens connections for the pool. HikariCP could do so itself, but at debug level it logs the URL and every driver
 * property, and masks only the one secret that is called "password".
 */
final class DriverConnections implements DataSource {
    private static final Pattern OPTIONS_START = Pattern.compile("[?;&]");
    private static final Duration LOGIN_INTERVAL = Duration.ofSeconds(1);

    private final Target target;
    private final Driver driver;
    private final Duration wakeTime;
    private final StopSignal closed = new StopSignal();
    private volatile int loginTimeout;

    /** @param wakeTime how long to go on trying while the database says that it is waking */
    DriverConnections(Target target, Duration wakeTime) throws SQLException {
        this.wakeTime = wakeTime;
        this.target = target;
        Vendor vendor = target.vendor();
        driver = vendor == null ? DriverManager.getDriver(target.jdbcUrl()) : load(vendor);
    }

    private static Driver load(Vendor vendor) {
        for (ClassLoader loader : Arrays.asList(
                Thread.currentThread().getContextClassLoader(), DriverConnections.class.getClassLoader())) {
            try {
                return Class.forName(vendor.driverClass(), true, loader)
                        .asSubclass(Driver.class)
                        .getConstructor()
                        .newInstance();
            } catch (ClassNotFoundException notInThisLoader) {
                // The next one may have it.
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(vendor.driverClass() + " could not be started.", e);
            }
        }
        throw new IllegalStateException("The " + vendor.dialect().name()
                + " driver is not on the class path. Add the Maven dependency " + vendor.driverCoordinates() + ".");
    }

    @Override
    public Connection getConnection() throws SQLException {
        long deadline = System.nanoTime() + wakeTime.toNanos();
        while (true) {
            try {
                return started(logIn());
            } catch (SQLException e) {
                Vendor vendor = target.vendor();
                if (vendor == null
                        || !vendor.isWaking(e)
                        || System.nanoTime() - deadline > 0
                        || closed.comesWithin(LOGIN_INTERVAL)) {
                    throw e;
                }
            }
        }
    }

    /** Ends the wait for a database that is waking. */
    void close() {
        closed.give();
    }

    /** By the database that answered: the URL may be that of a driver which wraps another. */
    private static Connection started(Connection connection) throws SQLException {
        try {
            Optional<Vendor> vendor = Vendors.of(connection);
            if (vendor.isPresent()) {
                vendor.get().startSession(connection);
                if (!connection.getAutoCommit()) {
                    connection.commit();
                }
            }
            return connection;
        } catch (SQLException | RuntimeException e) {
            try (connection) {
                throw e;
            }
        }
    }

    private Connection logIn() throws SQLException {
        Properties properties = new Properties();
        properties.putAll(target.properties());
        Connection connection;
        try {
            connection = driver.connect(target.jdbcUrl(), properties);
        } catch (SQLException e) {
            throw quotesOptions(e) ? urlRefused() : e;
        }
        if (connection == null) {
            throw urlRefused();
        }
        return connection;
    }

    /** A driver quotes a URL that it cannot parse, and a password may be among the options. */
    private boolean quotesOptions(SQLException e) {
        String[] parts = OPTIONS_START.split(target.jdbcUrl(), 2);
        return parts.length == 2
                && parts[1].contains("=")
                && Causes.of(e)
                        .anyMatch(cause -> String.valueOf(cause.getMessage()).contains(parts[1]));
    }

    private SQLException urlRefused() {
        return new SQLNonTransientException("The driver does not accept the URL of " + target + ".");
    }

    @Override
    public Connection getConnection(String user, String password) throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        throw new SQLException("An account does not wrap a " + type.getName() + ".");
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return false;
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return null;
    }

    @Override
    public void setLogWriter(PrintWriter out) {}

    /** The driver has it among its properties. The pool reads it back, as how long to wait for a login when it closes. */
    @Override
    public void setLoginTimeout(int seconds) {
        loginTimeout = seconds;
    }

    @Override
    public int getLoginTimeout() {
        return loginTimeout;
    }

    @Override
    public java.util.logging.Logger getParentLogger() throws SQLFeatureNotSupportedException {
        return driver.getParentLogger();
    }

    @Override
    public String toString() {
        return target.toString();
    }
}
