package io.github.camelvertica.internal.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.HikariPoolMXBean;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.DialectSource;
import io.github.camelvertica.spi.ErrorKind;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One step's way to its database: it opens sessions, retries what is safe to retry, and stops what is running. */
public final class Database {
    private static final Logger LOG = LoggerFactory.getLogger(Database.class);

    /** A statement that the driver kept too long is not the user's to retry. Each connection of a pool may have it. */
    private static final int MAX_STALE = 50;

    /** Work on one connection. It may be called again, on a fresh one. */
    @FunctionalInterface
    public interface Work<T extends @Nullable Object> {
        T run(Session session) throws SQLException;
    }

    private final DataSource dataSource;
    private final RunOptions options;
    private final TableChanges changes;
    private final RunningStatements running;
    private final AtomicReference<@Nullable Dialect> dialect;
    private final @Nullable OuterTransaction transaction;

    /** Opens no connection. */
    public Database(DataSource dataSource, RunOptions options) {
        this(dataSource, options, TableChanges.of(dataSource), new RunningStatements(), new AtomicReference<>(), null);
    }

    private Database(
            DataSource dataSource,
            RunOptions options,
            TableChanges changes,
            RunningStatements running,
            AtomicReference<@Nullable Dialect> dialect,
            @Nullable OuterTransaction transaction) {
        this.dataSource = dataSource;
        this.options = options;
        this.changes = changes;
        this.running = running;
        this.dialect = dialect;
        this.transaction = transaction;
    }

    /** The same database, with all work done inside the transaction: no commit and no retry. */
    public Database joining(OuterTransaction outer) {
        return new Database(dataSource, options, changes, running, dialect, outer);
    }

    public boolean isJoined() {
        return transaction != null;
    }

    /** Whether a failure has left the caller's transaction unable to commit. */
    public boolean isDoomed() {
        return transaction != null && transaction.isDoomed();
    }

    /** Whether every caller sees the rows that this one does, so that they may be cached and its work gathered with theirs. */
    public boolean isShared() {
        return options.sharedDataSource() && transaction == null;
    }

    public TableChanges changes() {
        return changes;
    }

    RunningStatements running() {
        return running;
    }

    /** How long a statement that starts now may take; null for no limit. */
    @Nullable
    Duration timeout() {
        Duration own = options.queryTimeout();
        Duration left = transaction == null ? null : transaction.timeLeft();
        return left == null || (own != null && own.compareTo(left) < 0) ? own : left;
    }

    public DataSource dataSource() {
        return dataSource;
    }

    public RunOptions options() {
        return options;
    }

    /** Connects the first time that it is asked. */
    public Dialect dialect() {
        Dialect known = dialect.get();
        return known != null ? known : run(Intent.SINGLE, Session::dialect);
    }

    /**
     * Does the work and commits it, or leaves nothing uncommitted behind.
     *
     * @throws StatementException in place of any {@code SQLException}
     */
    public <T extends @Nullable Object> T run(Intent intent, Work<T> work) {
        return attempt(intent, session -> {
            Transaction own = session.transaction();
            T result = isJoined() ? own.undoingOnFailure(() -> work.run(session)) : work.run(session);
            own.commit();
            own.close();
            return result;
        });
    }

    /** Starts work that outlives this call. Its result owns the session, and must commit and close it. */
    public <T> T start(Intent intent, Work<T> work) {
        return attempt(intent, work);
    }

    /** Cancels the reads that are running, lets writes finish, and starts nothing more. */
    public void stop() {
        running.stop();
    }

    private <T extends @Nullable Object> T attempt(Intent intent, Work<T> work) {
        int retry = 0;
        int stale = 0;
        while (true) {
            Session session = null;
            try {
                session = open(intent);
                T result = runOn(session, work);
                options.metrics().reached();
                return result;
            } catch (StatementException e) {
                options.metrics().failed(e);
                boolean repeatable =
                        !isJoined() && (session == null || session.transaction().isRepeatable());
                if (repeatable && e.getKind() == ErrorKind.STALE_STATEMENT && ++stale <= MAX_STALE) {
                    continue;
                } else if (!e.isTransient() || !repeatable || ++retry > options.retries()) {
                    throw e;
                }
                LOG.warn("Step '{}': {} Retry {} of {}.", options.label(), e.getReason(), retry, options.retries());
                if (running.stopsWithin(options.retryInterval())) {
                    throw e;
                }
                options.metrics().add(StepMetrics.Counter.RETRIES, 1);
            }
        }
    }

    private static <T extends @Nullable Object> T runOn(Session session, Work<T> work) {
        boolean succeeded = false;
        try {
            T result = work.run(session);
            succeeded = true;
            return result;
        } catch (SQLException e) {
            throw session.failure(e);
        } finally {
            if (!succeeded) {
                session.transaction().abandon();
            }
        }
    }

    private Session open(Intent intent) {
        running.checkNotStopped();
        Lease lease;
        try {
            lease = new Lease(dataSource, transaction);
        } catch (SQLException e) {
            throw StatementException.of(whyUnconnected(e), e, false);
        }
        Dialect known = dialect.get();
        try {
            if (known == null) {
                known = Vendors.dialectOf(dataSource, lease.connection());
                dialect.set(known);
            }
            known.driver().adopt(lease.connection());
            Transaction begun = new Transaction(lease, known, transaction, intent, options.autoCommit());
            if (options.queryTimeout() != null) {
                // A cancel cannot reach a server that the network has cut off.
                lease.limitSilence(options.queryTimeout().plus(RunningStatements.CANCEL_GRACE));
            }
            return new Session(this, known, lease, begun);
        } catch (SQLException e) {
            lease.discard();
            lease.close();
            throw StatementException.of(whyUnconnected(e), e, false);
        } catch (RuntimeException e) {
            lease.close();
            throw e;
        }
    }

    private ErrorKind whyUnconnected(SQLException e) {
        // HikariCP reports any failure as a timeout, with the last failed login, if there was one, as its cause.
        if (e instanceof SQLTransientConnectionException && e.getCause() == null && e.getSQLState() == null) {
            return poolIsEmpty() ? ErrorKind.UNREACHABLE : ErrorKind.POOL_EXHAUSTED;
        }
        SQLException error =
                e instanceof SQLTransientConnectionException && e.getCause() instanceof SQLException login ? login : e;
        Dialect known = dataSource instanceof DialectSource source ? source.dialect() : dialect.get();
        ErrorKind kind = known == null ? ErrorKind.ofStandardState(error) : known.classify(error);
        boolean unreachable =
                kind == ErrorKind.CONNECTION_LOST || (kind == ErrorKind.OTHER && error.getSQLState() != null);
        return unreachable ? ErrorKind.UNREACHABLE : kind;
    }

    /** Then the wait was for a login that got no answer, and not for a connection in use. */
    private boolean poolIsEmpty() {
        try {
            HikariPoolMXBean pool = poolOf(dataSource);
            return pool != null && pool.getTotalConnections() == 0;
        } catch (SQLException cannotTell) {
            return false;
        }
    }

    /** Null unless it is a pool of HikariCP that has started. Asking an {@code Account} starts its pool. */
    public static @Nullable HikariPoolMXBean poolOf(DataSource dataSource) throws SQLException {
        return dataSource.isWrapperFor(HikariDataSource.class)
                ? dataSource.unwrap(HikariDataSource.class).getHikariPoolMXBean()
                : null;
    }
}
