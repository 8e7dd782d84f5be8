package io.github.camelvertica.internal.step;

import io.github.camelvertica.internal.jdbc.OuterTransaction;
import io.github.camelvertica.jdbc.StatementException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import javax.sql.DataSource;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.component.jdbc.ConnectionStrategy;
import org.apache.camel.spi.UnitOfWork;
import org.jspecify.annotations.Nullable;

/** The transaction of a {@code transacted()} route or of its caller. A step joins it or fails; it never commits on the side. */
final class RouteTransaction implements OuterTransaction {
    private static final boolean HAS_SPRING = CallerTransactions.HAS_SPRING;

    private final Exchange exchange;
    private final CallerTransactions transactions;
    private final @Nullable ConnectionStrategy strategy;
    private SpringTransactions.@Nullable Holder spring;
    private boolean distributed;
    private boolean borrowed;
    private boolean doomed;

    RouteTransaction(Exchange exchange, CallerTransactions transactions) {
        this.exchange = exchange;
        this.transactions = transactions;
        strategy = transactions.strategy();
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
        SpringTransactions.Holder bound = HAS_SPRING ? SpringTransactions.holderOf(dataSource) : null;
        Connection connection = strategy != null
                ? connect(strategy, dataSource)
                : bound != null ? bound.connection() : dataSource.getConnection();
        borrowed = strategy != null ? !strategy.isConnectionTransactional(connection, dataSource) : bound == null;
        spring = bound == null && HAS_SPRING ? SpringTransactions.holderOf(connection) : bound;
        boolean managed = !borrowed || spring != null;
        if (connection.getAutoCommit() || !(managed || transactions.isEnlisted(connection))) {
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
        if (borrowed) {
            connection.close();
        }
    }

    @Override
    public void doom() {
        doomed = true;
        if (exchange.isTransacted() || spring == null) {
            exchange.setRollbackOnly(true);
        }
        if (spring != null) {
            spring.setRollbackOnly();
        }
    }

    @Override
    public @Nullable Duration timeLeft() {
        return spring == null ? null : spring.timeLeft();
    }

    @Override
    public boolean isDoomed() {
        return doomed;
    }

    private static Connection connect(ConnectionStrategy strategy, DataSource dataSource) throws SQLException {
        try {
            return strategy.getConnection(dataSource);
        } catch (Exception e) {
            throw e instanceof SQLException driver ? driver : new SQLException("The connectionStrategy failed", e);
        }
    }
}
