package io.github.camelvertica.internal.dialect.databricks;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.spi.DriverAdapter;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Wrapper;
import org.jspecify.annotations.Nullable;

/** Databricks' driver. */
final class DatabricksDriver implements DriverAdapter {

    private static final String BEFORE_REASON = "\nFAILED. Error Message: ";

    /** Whether each of the driver's connections speaks REST. */
    private static final Cache<Connection, Boolean> ADOPTED =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    @Override
    public void adopt(Connection connection) throws SQLException {
        ADOPTED.asMap().computeIfAbsent(unwrapped(connection), RestClient::neverResendStatements);
    }

    static boolean speaksRest(Connection connection) throws SQLException {
        return !Boolean.FALSE.equals(ADOPTED.getIfPresent(unwrapped(connection)));
    }

    @Override
    public @Nullable PreparedStatement prepareWithoutParameters(String sql, Connection connection) throws SQLException {
        SessionZones.beforeStatement(sql, unwrapped(connection));
        return null;
    }

    @Override
    public boolean isUpdateCount(Columns result) {
        return result.size() == 0 || result.indexOf("num_affected_rows") == 0;
    }

    /** The driver runs a query of its own, and wraps the server's error, which says more. */
    @Override
    public @Nullable ResultSetMetaData describe(PreparedStatement statement) throws SQLException {
        try {
            return statement.getMetaData();
        } catch (SQLException e) {
            throw e.getCause() instanceof SQLException cause && cause.getSQLState() != null
                    ? withReasonFirst(cause)
                    : e;
        }
    }

    /** Over REST, the driver's message starts with the whole statement. */
    private static SQLException withReasonFirst(SQLException error) {
        String message = String.valueOf(error.getMessage());
        int reason = message.indexOf(BEFORE_REASON);
        return reason < 0
                ? error
                : new SQLException(message.substring(reason + BEFORE_REASON.length()), error.getSQLState(), error);
    }

    static Connection unwrapped(Connection connection) throws SQLException {
        return unwrapped(connection, Connection.class, "IDatabricksConnection");
    }

    /** The driver's own object. Some wrappers give themselves for any interface that they implement. */
    static <T extends Wrapper> T unwrapped(T wrapper, Class<T> type, String ownInterface) throws SQLException {
        try {
            return type.cast(wrapper.unwrap(Class.forName(
                    "com.databricks.jdbc.api." + ownInterface,
                    false,
                    wrapper.getClass().getClassLoader())));
        } catch (ClassNotFoundException inAnotherLoader) {
            return wrapper.unwrap(type);
        }
    }
}
