package io.github.camelvertica.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import io.github.camelvertica.dialect.Dialect;
import io.github.camelvertica.dialect.Traits.Trait;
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

    /** How long past {@code queryTimeout} a server may take to answer the cancel before we hang up. */
    private static final Duration CANCEL_GRACE = Duration.ofSeconds(5);

    private final DataSource dataSource;
    private final Connection connection;
    private final @Nullable OuterTransaction outer;
    private boolean inTransaction;
    private @Nullable Boolean foundAutoCommit;
    private @Nullable Integer foundNetworkTimeout;
    private boolean uncommitted;
    private volatile boolean broken;
    private boolean changed;
    private boolean closed;

    private Lease(DataSource dataSource, Connection connection, @Nullable OuterTransaction outer) {
        this.dataSource = dataSource;
        this.connection = connection;
        this.outer = outer;
    }

    static Lease take(DataSource dataSource, @Nullable OuterTransaction outer) throws SQLException {
        return new Lease(dataSource, outer == null ? dataSource.getConnection() : outer.join(dataSource), outer);
    }

    void prepare(Intent intent, Dialect dialect, RunOptions options) throws SQLException {
        if (!dialect.traits().has(Trait.TRANSACTIONS)) {
            if (outer != null) {
                throw new StatementException(
                        dialect.name() + " has no transactions, so this step cannot join the route's.",
                        "Move the step out of transacted().");
            }
        } else if (outer != null) {
            inTransaction = true;
        } else {
            boolean found = connection.getAutoCommit();
            boolean forCursor = intent == Intent.STREAM && dialect.traits().has(Trait.STREAMS_IN_TRANSACTION);
            inTransaction = forCursor
                    || (options.autoCommit() == null ? !found || intent == Intent.TRANSACTION : !options.autoCommit());
            if (inTransaction == found) {
                connection.setAutoCommit(!inTransaction);
                foundAutoCommit = found;
            }
        }
        if (options.queryTimeout() != null) {
            limitSilence(options.queryTimeout().plus(CANCEL_GRACE));
        }
    }

    /** A cancel cannot reach a server that the network has cut off. */
    private void limitSilence(Duration limit) throws SQLException {
        try {
            int found = connection.getNetworkTimeout();
            connection.setNetworkTimeout(Runnable::run, (int) Math.min(limit.toMillis(), Integer.MAX_VALUE));
            foundNetworkTimeout = found;
        } catch (SQLFeatureNotSupportedException e) {
            LOG.trace("The driver has no network timeout", e);
        }
    }

    /** The connection, for work that a commit or rollback must follow. */
    Connection connection() {
        uncommitted = true;
        return connection;
    }

    Checkpoint checkpoint() throws SQLException {
        return outer != null && outer.isDistributed()
                ? Checkpoint.bySql(connection())
                : Checkpoint.byDriver(connection());
    }

    boolean inTransaction() {
        return inTransaction;
    }

    boolean isJoined() {
        return inTransaction && outer != null;
    }

    boolean ownsTransaction() {
        return inTransaction && outer == null;
    }

    /** Whether there was anything of ours to commit. */
    boolean commit() throws SQLException {
        boolean due = ownsTransaction() && uncommitted;
        if (due) {
            connection.commit();
            uncommitted = false;
        }
        return due;
    }

    void rollback() throws SQLException {
        if (ownsTransaction() && uncommitted) {
            connection.rollback();
            uncommitted = false;
        }
    }

    void doomOuterTransaction() {
        if (outer != null) {
            outer.doom();
        }
    }

    /** It still works, but has settings that its next user does not expect. */
    void markChanged() {
        changed = true;
    }

    void markBroken() {
        broken = true;
    }

    /** Never throws: by now the work has its outcome, which a failure to tidy up must not change. */
    void close() {
        if (closed) {
            return;
        }
        closed = true;
        try {
            if (!broken) {
                restore();
            }
        } catch (SQLException e) {
            LOG.debug("Could not reset a connection, so it is thrown away", e);
            broken = true;
        }
        try {
            if (outer != null) {
                outer.leave(connection, dataSource);
            } else if (broken || changed) {
                discard();
            } else {
                connection.close();
            }
        } catch (SQLException | RuntimeException e) {
            // HikariCP throws an unchecked one when it resets a connection that it has just evicted.
            LOG.debug("Could not close a connection", e);
        }
    }

    private void restore() throws SQLException {
        // First, because turning auto-commit back on would commit.
        rollback();
        if (foundAutoCommit != null) {
            connection.setAutoCommit(foundAutoCommit);
        }
        if (foundNetworkTimeout != null) {
            connection.setNetworkTimeout(Runnable::run, foundNetworkTimeout);
        }
    }

    /** Pools know only some of the states that mean a dead connection, and would hand this one out again. */
    private void discard() throws SQLException {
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
