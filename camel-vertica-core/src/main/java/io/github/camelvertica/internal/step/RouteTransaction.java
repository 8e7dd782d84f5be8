package io.github.camelvertica.internal.step;

import io.github.camelvertica.internal.jdbc.OuterTransaction;
import io.github.camelvertica.jdbc.StatementException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.component.jdbc.ConnectionStrategy;
import org.apache.camel.spi.UnitOfWork;
import org.jspecify.annotations.Nullable;

/** The transaction of a {@code transacted()} route. A step joins it or fails; it never commits on the side. */
final class RouteTransaction implements OuterTransaction {
    private static final boolean HAS_SPRING =
            OptionalLibrary.hasClass("org.springframework.jdbc.datasource.DataSourceUtils");

    private final Exchange exchange;
    private final @Nullable ConnectionStrategy strategy;
    private final AtomicBoolean poolEnlists;
    private boolean distributed;

    /** @param poolEnlists the step's memory of whether its pool has been seen to enlist with JTA */
    RouteTransaction(Exchange exchange, @Nullable ConnectionStrategy strategy, AtomicBoolean poolEnlists) {
        this.exchange = exchange;
        this.strategy = strategy;
        this.poolEnlists = poolEnlists;
    }

    /** Runs the action once the transaction has ended. The exchange may be a split's child, which ends before that. */
    static void afterItEnds(Exchange exchange, Runnable action) {
        if (HAS_SPRING && SpringTransactions.afterCompletion(action)) {
            return;
        }
        // The splitter leaves its outermost unit of work here.
        if (exchange.getProperty(ExchangePropertyKey.STREAM_CACHE_UNIT_OF_WORK) instanceof UnitOfWork outermost) {
            outermost.addSynchronization(new WhenDone(action));
        }
        exchange.getExchangeExtension().addOnCompletion(new WhenDone(action));
    }

    @Override
    public Connection join(DataSource dataSource) throws SQLException {
        Connection connection;
        boolean managed;
        if (strategy != null) {
            connection = connect(strategy, dataSource);
            managed = strategy.isConnectionTransactional(connection, dataSource);
        } else {
            Connection bound = HAS_SPRING ? SpringTransactions.connectionOf(dataSource) : null;
            managed = bound != null;
            connection = bound != null ? bound : dataSource.getConnection();
        }
        if (connection.getAutoCommit() || !(managed || isEnlisted(connection))) {
            leave(connection, dataSource);
            throw new StatementException(
                    "The route is transacted, but this step's DataSource takes no part in its transaction.",
                    "Give the transaction manager the same DataSource, or move the step out of transacted().");
        }
        distributed = !managed;
        return connection;
    }

    @Override
    public boolean isDistributed() {
        return distributed;
    }

    @Override
    public void leave(Connection connection, DataSource dataSource) throws SQLException {
        boolean managed = strategy != null
                ? strategy.isConnectionTransactional(connection, dataSource)
                : HAS_SPRING && SpringTransactions.connectionOf(dataSource) != null;
        if (!managed) {
            connection.close();
        }
    }

    @Override
    public void doom() {
        exchange.setRollbackOnly(true);
    }

    @Override
    public boolean isDoomed() {
        return exchange.isRollbackOnly();
    }

    /**
     * JDBC has a connection in a distributed transaction refuse auto-commit, which tells it from a fresh one. A step
     * asks only until it is refused, because Agroal throws away each connection that it refuses for.
     */
    private boolean isEnlisted(Connection connection) throws SQLException {
        if (poolEnlists.get()) {
            return true;
        }
        try {
            connection.setAutoCommit(true);
        } catch (SQLException refused) {
            poolEnlists.set(true);
            return true;
        }
        connection.setAutoCommit(false);
        return false;
    }

    private static Connection connect(ConnectionStrategy strategy, DataSource dataSource) throws SQLException {
        try {
            return strategy.getConnection(dataSource);
        } catch (Exception e) {
            throw e instanceof SQLException driver ? driver : new SQLException("The connectionStrategy failed", e);
        }
    }
}
