package io.github.camelvertica.internal.jdbc;

import io.github.camelvertica.spi.DriverAdapter;
import io.github.camelvertica.spi.SqlAction;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicLong;

/** A savepoint that has been set. Either action ends it. */
record Savepoint(SqlAction undo, SqlAction release) {
    private static final AtomicLong COUNT = new AtomicLong();

    static Savepoint byDriver(Connection connection, DriverAdapter driver) throws SQLException {
        java.sql.Savepoint savepoint = connection.setSavepoint();
        return new Savepoint(() -> driver.undo(savepoint, connection), () -> connection.releaseSavepoint(savepoint));
    }

    /** For a JTA transaction, in which pools refuse JDBC's savepoints although the database takes them. */
    static Savepoint bySql(Connection connection) throws SQLException {
        String name = "SAVEPOINT camel_vertica_" + COUNT.incrementAndGet();
        run(connection, name);
        return new Savepoint(
                () -> run(connection, "ROLLBACK TO " + name, "RELEASE " + name),
                () -> run(connection, "RELEASE " + name));
    }

    private static void run(Connection connection, String... commands) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String command : commands) {
                statement.execute(command);
            }
        }
    }
}
