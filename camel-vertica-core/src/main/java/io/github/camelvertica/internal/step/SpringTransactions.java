package io.github.camelvertica.internal.step;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The only class that refers to Spring, so that it is loaded only where Spring is. */
final class SpringTransactions {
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

    /** The connection that Spring has bound to this thread for the data source, or null. Spring closes it. */
    static @Nullable Connection connectionOf(DataSource dataSource) {
        DataSource target = dataSource instanceof TransactionAwareDataSourceProxy proxy
                ? requireNonNull(proxy.getTargetDataSource())
                : dataSource;
        return TransactionSynchronizationManager.isActualTransactionActive()
                        && TransactionSynchronizationManager.getResource(target) instanceof ConnectionHolder holder
                        && holder.getConnectionHandle() != null
                ? holder.getConnection()
                : null;
    }
}
