package io.github.camelvertica.camel;

import io.github.camelvertica.jdbc.OuterTransaction;
import io.github.camelvertica.jdbc.StatementException;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.apache.camel.Exchange;
import org.apache.camel.component.jdbc.ConnectionStrategy;
import org.jspecify.annotations.Nullable;

/** The transaction of a {@code transacted()} route. A step joins it or fails; it never commits on the side. */
final class RouteTransaction implements OuterTransaction {
    private static final boolean HAS_SPRING =
            OptionalLibrary.hasClass("org.springframework.jdbc.datasource.DataSourceUtils");

    private final Exchange exchange;
    private final @Nullable ConnectionStrategy strategy;

    RouteTransaction(Exchange exchange, @Nullable ConnectionStrategy strategy) {
        this.exchange = exchange;
        this.strategy = strategy;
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
        return connection;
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

    /** JDBC has a connection in a distributed transaction refuse auto-commit, which tells it from a fresh one. */
    private static boolean isEnlisted(Connection connection) throws SQLException {
        try {
            connection.setAutoCommit(true);
        } catch (SQLException refused) {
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
