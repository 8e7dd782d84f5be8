package io.github.camelvertica.testkit;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One test's own empty database, with plain JDBC to set it up and to check it. */
public final class TestDatabase implements AutoCloseable {
    private final Engine engine;
    private final Server server;
    private final String name = "test_" + UUID.randomUUID().toString().substring(0, 8);
    private @Nullable Connection own;

    TestDatabase(Engine engine, Server server) throws SQLException {
        this.engine = engine;
        this.server = server;
        server.create(name);
    }

    public Engine engine() {
        return engine;
    }

    public String accountUrl() {
        return server.accountUrl(name);
    }

    /** A proxy in front of the server, which the caller closes. */
    public FaultProxy behindProxy() throws IOException {
        return new FaultProxy(accountUrl());
    }

    public String jdbcUrl() {
        return server.jdbcUrl(name);
    }

    /** The schema that unqualified names resolve to. */
    public String schema() throws SQLException {
        return String.valueOf(value("SELECT current_schema()"));
    }

    /** A new connection, which the caller closes. */
    public Connection connect() throws SQLException {
        return DriverManager.getConnection(jdbcUrl());
    }

    public synchronized void execute(String... statements) throws SQLException {
        for (String sql : statements) {
            try (Statement statement = own().createStatement()) {
                statement.execute(server.spell(sql));
            }
        }
    }

    /** The rows as the driver gives them, except that every integer is a {@code Long}, as on Vertica. */
    public synchronized List<List<@Nullable Object>> rows(String sql) throws SQLException {
        try (Statement statement = own().createStatement();
                ResultSet results = statement.executeQuery(server.spell(sql))) {
            List<List<@Nullable Object>> rows = new ArrayList<>();
            while (results.next()) {
                List<@Nullable Object> row = new ArrayList<>();
                for (int i = 1; i <= results.getMetaData().getColumnCount(); i++) {
                    Object value = results.getObject(i);
                    row.add(value instanceof Integer number ? Long.valueOf(number) : value);
                }
                rows.add(row);
            }
            return rows;
        }
    }

    public List<@Nullable Object> column(String sql) throws SQLException {
        return rows(sql).stream().map(row -> row.get(0)).toList();
    }

    public @Nullable Object value(String sql) throws SQLException {
        return column(sql).get(0);
    }

    /** For a test that has crashed the server. */
    public synchronized void reconnect() throws SQLException {
        own().close();
        own = connect();
    }

    private Connection own() throws SQLException {
        if (own == null) {
            own = connect();
        }
        return own;
    }

    @Override
    public synchronized void close() throws SQLException {
        if (own != null) {
            own.close();
        }
        server.drop(name);
    }
}
