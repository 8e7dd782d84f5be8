package io.github.camelvertica.internal.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.time.Duration;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A borrowed connection. It goes back as it was found, or is thrown away if it cannot be trusted. */
final class Lease {
    private static final Logger LOG = LoggerFactory.getLogger(Lease.class);

    private final DataSource dataSource;
    private final Connection connection;
    private final @Nullable OuterTransaction outer;
    private @Nullable Boolean foundAutoCommit;
    private @Nullable Integer foundNetworkTimeout;
    private volatile boolean discarded;

    /** @param outer lends its own connection, which stays open */
    Lease(DataSource dataSource, @Nullable OuterTransaction outer) throws SQLException {
        this.dataSource = dataSource;
        this.outer = outer;
        connection = outer == null ? dataSource.getConnection() : outer.join(dataSource);
    }

    Connection connection() {
        return connection;
    }

    void setAutoCommit(boolean wanted, boolean found) throws SQLException {
        if (wanted != found) {
            connection.setAutoCommit(wanted);
            foundAutoCommit = found;
        }
    }

    /** Makes a call fail if the server stays silent for this long. */
    void limitSilence(Duration limit) throws SQLException {
        try {
            int found = connection.getNetworkTimeout();
            connection.setNetworkTimeout(Runnable::run, (int) Math.min(limit.toMillis(), Integer.MAX_VALUE));
            foundNetworkTimeout = found;
        } catch (SQLFeatureNotSupportedException e) {
            LOG.trace("The driver has no network timeout", e);
        }
    }

    void endSilenceLimit() throws SQLException {
        if (foundNetworkTimeout != null) {
            connection.setNetworkTimeout(Runnable::run, foundNetworkTimeout);
            foundNetworkTimeout = null;
        }
    }

    /** Keeps the connection from going back to its pool. Any thread may call it. */
    void discard() {
        discarded = true;
    }

    /** Never throws: by now the work has its outcome, which a failure to tidy up must not change. */
    void close() {
        try {
            if (!discarded) {
                restore();
            }
        } catch (SQLException e) {
            LOG.debug("Could not reset a connection, so it is thrown away", e);
            discarded = true;
        }
        try {
            if (outer != null) {
                outer.leave(connection, dataSource);
            } else if (discarded) {
                evict();
            } else {
                connection.close();
            }
        } catch (SQLException | RuntimeException e) {
            // HikariCP throws an unchecked one when it resets a connection that it has just evicted.
            LOG.debug("Could not close a connection", e);
        }
    }

    private void restore() throws SQLException {
        if (foundAutoCommit != null) {
            connection.setAutoCommit(foundAutoCommit);
        }
        endSilenceLimit();
    }

    /** Pools know only some of the states that mean a dead connection, and would hand this one out again. */
    private void evict() throws SQLException {
        try (connection) {
            if (dataSource.isWrapperFor(HikariDataSource.class)) {
                dataSource.unwrap(HikariDataSource.class).evictConnection(asHikariLentIt());
            } else {
                connection.abort(Runnable::run);
            }
        }
    }

    /** HikariCP ignores the eviction of a connection that something, such as a tracing DataSource, has wrapped. */
    private Connection asHikariLentIt() throws SQLException {
        boolean wrapped = !connection.getClass().getName().startsWith(HikariDataSource.class.getPackageName());
        return wrapped ? connection.getMetaData().getConnection() : connection;
    }
}
