package io.github.camelvertica.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicLong;

/** A savepoint that has been set. */
sealed interface Checkpoint {
    void rollBack() throws SQLException;

    void release() throws SQLException;

    static Checkpoint byDriver(Connection connection) throws SQLException {
        return new ByDriver(connection, connection.setSavepoint());
    }

    /** For a JTA transaction, in which pools refuse JDBC's savepoints although the database takes them. */
    static Checkpoint bySql(Connection connection) throws SQLException {
        BySql checkpoint = new BySql(connection, "camel_vertica_" + BySql.COUNT.incrementAndGet());
        checkpoint.run("SAVEPOINT ");
        return checkpoint;
    }

    record ByDriver(Connection connection, Savepoint savepoint) implements Checkpoint {
        @Override
        public void rollBack() throws SQLException {
            connection.rollback(savepoint);
        }

        @Override
        public void release() throws SQLException {
            connection.releaseSavepoint(savepoint);
        }
    }

    record BySql(Connection connection, String name) implements Checkpoint {
        private static final AtomicLong COUNT = new AtomicLong();

        @Override
        public void rollBack() throws SQLException {
            run("ROLLBACK TO SAVEPOINT ");
        }

        @Override
        public void release() throws SQLException {
            run("RELEASE SAVEPOINT ");
        }

        private void run(String command) throws SQLException {
            try (Statement statement = connection.createStatement()) {
                statement.execute(command + name);
            }
        }
    }
}
