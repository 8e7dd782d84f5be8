package io.github.camelvertica.testkit;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** One named in-memory DuckDB database, which lives as long as a connection to it does. */
final class DuckDbServer implements Server {
    private @Nullable Connection keepAlive;

    @Override
    public String jdbcUrl(String schema) {
        return "jdbc:duckdb::memory:" + schema + ";autoinstall_known_extensions=false";
    }

    @Override
    public String accountUrl(String schema) {
        return jdbcUrl(schema);
    }

    @Override
    public void create(String schema) throws SQLException {
        keepAlive = DriverManager.getConnection(jdbcUrl(schema));
    }

    @Override
    public void drop(String schema) throws SQLException {
        if (keepAlive != null) {
            keepAlive.close();
        }
    }
}
