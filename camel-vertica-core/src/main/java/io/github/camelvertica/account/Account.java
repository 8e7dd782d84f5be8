package io.github.camelvertica.account;

import com.zaxxer.hikari.HikariDataSource;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.DialectSource;
import io.github.camelvertica.spi.Vendor;
import java.io.Closeable;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLNonTransientException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * A pooled {@code DataSource} for one database, and a plain bean. It connects on first use, runs its sessions in UTC, and keeps no idle
 * connection alive, so it does not keep a billed warehouse awake.
 */
public final class Account implements DataSource, DialectSource, Closeable {
    private static final Duration DEFAULT_CONNECTION_TIMEOUT = Duration.ofSeconds(30);

    private @Nullable String url;
    private @Nullable String username;
    private @Nullable String password;
    private int maximumPoolSize = 10;
    private @Nullable Duration connectionTimeout;
    private Duration networkTimeout = Duration.ofHours(1);
    private Duration idleTimeout = Duration.ofMinutes(5);

    private volatile @Nullable Pool pool;
    private boolean closed;

    public Account() {}

    /** @throws IllegalArgumentException if the URL is malformed, or has an unknown scheme, key or value */
    public Account(String url) {
        setUrl(url);
    }

    /** {@code scheme://user:password@host:port/database?options}, or a driver's own {@code jdbc:} URL. */
    public synchronized void setUrl(String url) {
        checkUnused();
        Target.of(url, timeouts());
        this.url = url;
    }

    /** Replaces the URL's user. */
    public synchronized void setUsername(String username) {
        checkUnused();
        this.username = username;
    }

    /** Replaces the URL's password, and needs no percent-encoding. */
    public synchronized void setPassword(String password) {
        checkUnused();
        this.password = password;
    }

    /** The most connections; 10 by default. */
    public synchronized void setMaximumPoolSize(int maximumPoolSize) {
        checkUnused();
        this.maximumPoolSize = maximumPoolSize;
    }

    /** How long to wait for a login or a free connection. By default 30 seconds, and longer for a warehouse that is waking. */
    public synchronized void setConnectionTimeout(Duration connectionTimeout) {
        checkUnused();
        this.connectionTimeout = connectionTimeout;
    }

    /** How long the server may stay silent during a call; an hour by default, and zero for no limit. */
    public synchronized void setNetworkTimeout(Duration networkTimeout) {
        checkUnused();
        this.networkTimeout = networkTimeout;
    }

    /** How long an unused connection stays open; five minutes by default. */
    public synchronized void setIdleTimeout(Duration idleTimeout) {
        checkUnused();
        this.idleTimeout = idleTimeout;
    }

    @Override
    public Connection getConnection() throws SQLException {
        return pool().borrow();
    }

    @Override
    public Connection getConnection(String user, String secret) throws SQLException {
        throw new SQLFeatureNotSupportedException("An account has one user. Make another account for another.");
    }

    @Override
    public @Nullable Dialect dialect() {
        return target().dialect();
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (pool != null) {
            pool.close();
        }
    }

    /** Also unwraps to its {@code HikariDataSource}, which has the pool's figures. */
    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        return type.isInstance(this) ? type.cast(this) : pool().connections().unwrap(type);
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return type.isInstance(this) || type.isAssignableFrom(HikariDataSource.class);
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return null;
    }

    @Override
    public void setLogWriter(PrintWriter out) throws SQLException {
        throw new SQLFeatureNotSupportedException("An account logs through SLF4J.");
    }

    @Override
    public java.util.logging.Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException("An account logs through SLF4J.");
    }

    @Override
    public synchronized int getLoginTimeout() {
        return Math.toIntExact(timeouts().login().toSeconds());
    }

    @Override
    public void setLoginTimeout(int seconds) {
        setConnectionTimeout(Duration.ofSeconds(seconds));
    }

    @Override
    public synchronized String toString() {
        return "Account(" + (url == null ? "" : target().description()) + ")";
    }

    private Pool pool() throws SQLException {
        Pool started = pool;
        return started == null ? start() : started;
    }

    private synchronized Pool start() throws SQLException {
        if (closed) {
            throw new SQLNonTransientException("The account is closed.");
        } else if (pool == null) {
            HikariDataSource connections = new HikariDataSource();
            connections.setMaximumPoolSize(maximumPoolSize);
            connections.setConnectionTimeout(connectionTimeout().toMillis());
            Pool.closeIdleAfter(idleTimeout, connections);
            Target target = target().as(username, password);
            Duration wakeTime =
                    target.vendor() == null ? Duration.ZERO : target.vendor().wakeTime();
            pool = Pool.open(
                    connections,
                    target,
                    connectionTimeout != null && connectionTimeout.compareTo(wakeTime) < 0
                            ? connectionTimeout
                            : wakeTime);
        }
        return pool;
    }

    private synchronized Target target() {
        if (url == null) {
            throw new IllegalStateException("The account has no url.");
        }
        return Target.of(url, timeouts());
    }

    private Duration connectionTimeout() {
        return Objects.requireNonNullElse(connectionTimeout, DEFAULT_CONNECTION_TIMEOUT);
    }

    /** Drivers count whole seconds, and take zero for no limit. */
    private Vendor.Timeouts timeouts() {
        return new Vendor.Timeouts(roundedUp(connectionTimeout()), roundedUp(networkTimeout));
    }

    private static Duration roundedUp(Duration duration) {
        return duration.plusMillis(999).truncatedTo(ChronoUnit.SECONDS);
    }

    private void checkUnused() {
        if (pool != null) {
            throw new IllegalStateException("The account is in use. Set its properties before its first connection.");
        }
    }
}
