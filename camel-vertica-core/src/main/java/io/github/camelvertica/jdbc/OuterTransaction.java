package io.github.camelvertica.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** A transaction that the route began and will end. */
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
}
