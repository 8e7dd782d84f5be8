package io.github.camelvertica.jdbc;

import io.github.camelvertica.dialect.Dialect;
import io.github.camelvertica.dialect.DialectSource;
import io.github.camelvertica.dialect.ErrorKind;
import io.github.camelvertica.dialect.Vendors;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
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
    private final RunningStatements running;
    private final AtomicReference<@Nullable Dialect> dialect;
    private final @Nullable OuterTransaction transaction;

    /** Opens no connection. */
    public Database(DataSource dataSource, RunOptions options) {
        this(dataSource, options, new RunningStatements(), new AtomicReference<>(), null);
    }

    private Database(
            DataSource dataSource,
            RunOptions options,
            RunningStatements running,
            AtomicReference<@Nullable Dialect> dialect,
            @Nullable OuterTransaction transaction) {
        this.dataSource = dataSource;
        this.options = options;
        this.running = running;
        this.dialect = dialect;
        this.transaction = transaction;
    }

    /** The same database, with all work done inside the transaction: no commit and no retry. */
    public Database joining(OuterTransaction outer) {
        return new Database(dataSource, options, running, dialect, outer);
    }

    public boolean isJoined() {
        return transaction != null;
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
            T result = isJoined() ? session.undoingOnFailure(() -> work.run(session)) : work.run(session);
            session.commit();
            session.close();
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
                options.activity().reached();
                return result;
            } catch (StatementException e) {
                options.activity().failed(e);
                boolean repeatable = !isJoined() && (session == null || session.isRepeatable());
                if (repeatable && e.getKind() == ErrorKind.STALE_STATEMENT && ++stale <= MAX_STALE) {
                    continue;
                } else if (!e.isTransient() || !repeatable || ++retry > options.retries()) {
                    throw e;
                }
                LOG.warn("Step '{}': {} Retry {} of {}.", options.label(), e.getReason(), retry, options.retries());
                if (running.stopsWithin(options.retryInterval())) {
                    throw e;
                }
                options.activity().add(Activity.Counter.RETRIES, 1);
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
                session.abandon();
            }
        }
    }

    private Session open(Intent intent) {
        running.checkNotStopped();
        Lease lease;
        try {
            lease = Lease.take(dataSource, transaction);
        } catch (SQLException e) {
            throw StatementException.of(whyUnconnected(e), e, false);
        }
        Dialect known = dialect.get();
        try {
            if (known == null) {
                known = Vendors.dialectOf(dataSource, lease.connection());
                dialect.set(known);
            }
            lease.prepare(intent, known, options);
            return new Session(lease, known, options, running);
        } catch (SQLException e) {
            lease.markBroken();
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
            return ErrorKind.POOL_EXHAUSTED;
        }
        SQLException error =
                e instanceof SQLTransientConnectionException && e.getCause() instanceof SQLException login ? login : e;
        Dialect known = dataSource instanceof DialectSource source ? source.dialect() : dialect.get();
        ErrorKind kind = known == null ? ErrorKind.ofStandardState(error) : known.classify(error);
        boolean passing = kind == ErrorKind.CONNECTION_LOST || (kind == ErrorKind.OTHER && error.getSQLState() != null);
        return passing ? ErrorKind.UNREACHABLE : kind;
    }
}
