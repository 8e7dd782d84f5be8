package io.github.camelvertica.internal.step;

import io.github.camelvertica.internal.jdbc.OuterTransaction;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.ErrorKind;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.BooleanSupplier;
import javax.sql.DataSource;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.component.jdbc.ConnectionStrategy;
import org.apache.camel.util.ReflectionHelper;
import org.jspecify.annotations.Nullable;

/** Finds the transaction that a step must join: that of a {@code transacted()} route, or one that the thread already has. */
final class CallerTransactions {
    static final boolean HAS_SPRING = OptionalLibrary.hasClass("org.springframework.jdbc.datasource.DataSourceUtils");

    private static final String JTA_MANAGER = "jakarta.transaction.TransactionManager";

    private final DataSource dataSource;
    private final @Nullable ConnectionStrategy strategy;
    private final BooleanSupplier inJta;
    private volatile boolean poolEnlists;

    CallerTransactions(CamelContext context, DataSource dataSource, @Nullable ConnectionStrategy strategy) {
        this.dataSource = dataSource;
        this.strategy = strategy;
        inJta = jtaCheck(context);
    }

    /** By reflection, since only the application has the API. */
    private static BooleanSupplier jtaCheck(CamelContext context) {
        Class<?> type = context.getClassResolver().resolveClass(JTA_MANAGER);
        Object manager = type == null
                ? null
                : context.getRegistry().findByType(type).stream().findFirst().orElse(null);
        if (type == null || manager == null) {
            return () -> false;
        }
        Method current = ReflectionHelper.findMethod(type, "getTransaction");
        return () -> org.apache.camel.support.ObjectHelper.invokeMethod(current, manager) != null;
    }

    /** Whether the exchange or its thread is in a transaction, on any database. */
    boolean isActive(Exchange exchange) {
        return exchange.isTransacted() || (HAS_SPRING && SpringTransactions.isActive()) || inJta.getAsBoolean();
    }

    /** Null if there is none. A thread's transaction on another database leaves the step to commit by itself. */
    @Nullable
    OuterTransaction of(Exchange exchange) {
        return isActive(exchange) && (exchange.isTransacted() || takesPart())
                ? new RouteTransaction(exchange, this)
                : null;
    }

    private boolean takesPart() {
        if (poolEnlists || (HAS_SPRING && SpringTransactions.holderOf(dataSource) != null)) {
            return true;
        }
        // A wrapper that we do not know may still hand out the transaction's connection.
        try (Connection connection = dataSource.getConnection()) {
            return !connection.getAutoCommit()
                    && ((HAS_SPRING && SpringTransactions.holderOf(connection) != null) || isEnlisted(connection));
        } catch (SQLException e) {
            throw StatementException.of(ErrorKind.UNREACHABLE, e, false);
        }
    }

    @Nullable
    ConnectionStrategy strategy() {
        return strategy;
    }

    /**
     * JDBC has a connection in a distributed transaction refuse auto-commit, which tells it from a fresh one. A step
     * asks only until it is refused, because Agroal throws away each connection that it refuses for.
     */
    boolean isEnlisted(Connection connection) throws SQLException {
        if (poolEnlists) {
            return true;
        }
        try {
            connection.setAutoCommit(true);
        } catch (SQLException refused) {
            poolEnlists = true;
            return true;
        }
        connection.setAutoCommit(false);
        return false;
    }
}
