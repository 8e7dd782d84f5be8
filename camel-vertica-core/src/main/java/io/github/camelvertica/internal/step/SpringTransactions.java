package io.github.camelvertica.internal.step;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import javax.sql.DataSource;
import org.apache.camel.support.ObjectHelper;
import org.apache.camel.util.ReflectionHelper;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.ConnectionProxy;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The only class that refers to Spring, so that it is loaded only where Spring is. */
final class SpringTransactions {
    /** Protected, and no public method tells the same. */
    private static final Method IS_TRANSACTION_ACTIVE =
            requireNonNull(ReflectionHelper.findMethod(ConnectionHolder.class, "isTransactionActive"));

    static {
        IS_TRANSACTION_ACTIVE.setAccessible(true);
    }

    /** Equal if its action is, so that Spring keeps one however many documents register it. */
    private record AfterCompletion(Runnable action) implements TransactionSynchronization {
        @Override
        public void afterCompletion(int status) {
            action.run();
        }
    }

    private SpringTransactions() {}

    /** False if the thread's transaction is not Spring's. */
    static boolean afterCompletion(Runnable action) {
        boolean active = TransactionSynchronizationManager.isSynchronizationActive();
        if (active) {
            TransactionSynchronizationManager.registerSynchronization(new AfterCompletion(action));
        }
        return active;
    }

    static boolean isActive() {
        return TransactionSynchronizationManager.isActualTransactionActive();
    }

    /** The data source behind those of Spring's proxies that choose nothing by the caller. */
    static DataSource behindProxies(DataSource dataSource) {
        boolean proxy = dataSource instanceof TransactionAwareDataSourceProxy
                || dataSource instanceof LazyConnectionDataSourceProxy;
        return proxy ? behindProxies(targetOf(dataSource)) : dataSource;
    }

    /** The data source behind Spring's own {@code TransactionAwareDataSourceProxy}. A subclass may do more, and stays. */
    static DataSource behindTransactionProxy(DataSource dataSource) {
        return dataSource.getClass() == TransactionAwareDataSourceProxy.class ? targetOf(dataSource) : dataSource;
    }

    private static DataSource targetOf(DataSource proxy) {
        return requireNonNull(((DelegatingDataSource) proxy).getTargetDataSource());
    }

    /** The transaction that Spring has bound to this thread for the data source, or null. */
    static @Nullable Holder holderOf(DataSource dataSource) {
        DataSource target = dataSource instanceof TransactionAwareDataSourceProxy ? targetOf(dataSource) : dataSource;
        return isActive()
                        && TransactionSynchronizationManager.getResource(target) instanceof ConnectionHolder holder
                        && isOfATransaction(holder)
                ? new Holder(holder)
                : null;
    }

    /** The same for a connection that came through a {@code TransactionAwareDataSourceProxy}, however that was wrapped. */
    static @Nullable Holder holderOf(Connection connection) throws SQLException {
        if (!isActive() || !connection.isWrapperFor(ConnectionProxy.class)) {
            return null;
        }
        Connection target = connection.unwrap(ConnectionProxy.class).getTargetConnection();
        for (Object resource :
                TransactionSynchronizationManager.getResourceMap().values()) {
            if (resource instanceof ConnectionHolder holder
                    && isOfATransaction(holder)
                    && holder.getConnection().equals(target)) {
                return new Holder(holder);
            }
        }
        return null;
    }

    /**
     * During a transaction on another database, Spring also binds the connection that a {@code JdbcTemplate} or a proxy
     * has merely used, and nobody commits that one. JPA's transactions set neither of these marks.
     */
    private static boolean isOfATransaction(ConnectionHolder holder) {
        return holder.getConnectionHandle() != null
                && (!holder.isSynchronizedWithTransaction()
                        || Boolean.TRUE.equals(ObjectHelper.invokeMethod(IS_TRANSACTION_ACTIVE, holder)));
    }

    /** A Spring transaction on one database. Spring closes its connection. */
    static final class Holder {
        private final ConnectionHolder holder;

        private Holder(ConnectionHolder holder) {
            this.holder = holder;
        }

        Connection connection() {
            return holder.getConnection();
        }

        void setRollbackOnly() {
            holder.setRollbackOnly();
        }

        /** Null if it has no timeout. Once that has passed, Spring throws, and marks the transaction for rollback. */
        @Nullable
        Duration timeLeft() {
            return holder.hasTimeout() ? Duration.ofMillis(holder.getTimeToLiveInMillis()) : null;
        }
    }
}
