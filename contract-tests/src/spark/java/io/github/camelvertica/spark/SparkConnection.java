package io.github.camelvertica.spark;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.Statement;

/** A connection that, like one of Databricks' driver, ignores transactions. */
final class SparkConnection {
    private final String schema;
    private volatile boolean closed;

    SparkConnection(String schema) {
        this.schema = schema;
    }

    Statement createStatement() {
        return prepareStatement(null);
    }

    PreparedStatement prepareStatement(String sql) {
        return Facade.of(PreparedStatement.class, new SparkStatement(Warehouse.session(schema), sql));
    }

    DatabaseMetaData getMetaData() {
        return Facade.of(DatabaseMetaData.class, this);
    }

    String getDatabaseProductName() {
        return "SparkSQL";
    }

    String getDriverName() {
        return "A stand-in for DatabricksJDBC";
    }

    boolean getAutoCommit() {
        return true;
    }

    void setAutoCommit(boolean ignored) {}

    void commit() {}

    void rollback() {}

    boolean isReadOnly() {
        return false;
    }

    int getTransactionIsolation() {
        return Connection.TRANSACTION_REPEATABLE_READ;
    }

    boolean isValid(int seconds) {
        return !closed;
    }

    boolean isClosed() {
        return closed;
    }

    void abort(java.util.concurrent.Executor executor) {
        close();
    }

    void close() {
        closed = true;
    }
}
