package io.github.camelvertica.testkit;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Something that hands out empty, named places for tables. */
public interface Server {
    /** The driver's own URL, with the credentials, on which unqualified names resolve to the schema. */
    String jdbcUrl(String schema);

    /** The same place as a user would give it to an account. */
    String accountUrl(String schema);

    /** A test's own SQL, with the names that this database has for the same things. */
    default String spell(String sql) {
        return sql;
    }

    default void create(String schema) throws SQLException {
        run(schema, "CREATE SCHEMA " + schema);
    }

    default void drop(String schema) throws SQLException {
        run(schema, "DROP SCHEMA " + schema + " CASCADE");
    }

    /** Runs a statement on a connection of its own. */
    default void run(String schema, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(jdbcUrl(schema));
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
