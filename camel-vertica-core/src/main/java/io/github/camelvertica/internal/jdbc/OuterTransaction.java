package io.github.camelvertica.internal.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A transaction that the route or its caller began and will end. */
public interface OuterTransaction {
    /**
     * The transaction's connection.
     *
     * @throws StatementException if this data source takes no part in it
     */
    Connection join(DataSource dataSource) throws SQLException;

    void leave(Connection connection, DataSource dataSource) throws SQLException;

    /** Whether the connection that joined is enlisted with JTA. */
    default boolean isDistributed() {
        return false;
    }

    /** Makes sure that it rolls back. After a failed statement some drivers commit nothing, and report success. */
    void doom();

    /** Whether {@link #doom} has been called. */
    boolean isDoomed();

    /** How long it may still take; null if it has no timeout. */
    default @Nullable Duration timeLeft() {
        return null;
    }
}
