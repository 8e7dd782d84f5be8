package io.github.camelvertica.testkit.databricks;

import io.github.camelvertica.testkit.Server;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Optional;

/**
 * A stand-in for Databricks: embedded Spark with Delta, behind the JDBC adapter of the {@code spark-tests} module. It
 * shows what the dialect's SQL does. Databricks' driver takes no part.
 */
public final class SparkStandIn implements Server {
    public static final String URL_PREFIX = "jdbc:sparkstandin:";

    public static Optional<String> whyUnavailable() {
        return DriverManager.drivers()
                        .anyMatch(driver -> driver.getClass().getSimpleName().equals("SparkDriver"))
                ? Optional.empty()
                : Optional.of("Spark is on the class path only with -Pspark");
    }

    @Override
    public String jdbcUrl(String schema) {
        return URL_PREFIX + schema;
    }

    @Override
    public String accountUrl(String schema) {
        return jdbcUrl(schema);
    }

    @Override
    public void create(String schema) throws SQLException {
        run("default", "CREATE SCHEMA " + schema);
    }

    @Override
    public String spell(String sql) {
        return DatabricksServer.inOwnWords(sql);
    }
}
