package io.github.camelvertica.internal.dialect.databricks;

import io.github.camelvertica.spi.AccountUrl;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.DriverSettings;
import io.github.camelvertica.spi.Vendor;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code databricks://token:TOKEN@host/http/path} accounts. */
public final class DatabricksVendor implements Vendor {
    private static final int PORT = 443;
    private static final String CATALOG = "catalog";
    private static final String SCHEMA = "schema";
    private static final String MAX_PARAMETERS = "max_parameters";
    private static final int DEFAULT_MAX_PARAMETERS = 256;
    private static final Dialect DIALECT = new DatabricksDialect(DEFAULT_MAX_PARAMETERS);

    private static final Map<String, String> DEFAULTS = Map.of(
            "EnableTelemetry", "0",
            "telemetryLogLevel", "OFF",
            // Without it, a failed cast or an overflow would store NULL.
            "ansi_mode", "true",
            // Otherwise the pool takes a session that the server has ended for a live one.
            "EnableSQLValidationForIsValid", "1",
            // Over Thrift, the driver would send a write again after a 503.
            "TemporarilyUnavailableRetry", "0");

    @Override
    public List<String> schemes() {
        return List.of("databricks");
    }

    @Override
    public String driverClass() {
        return "com.databricks.client.jdbc.Driver";
    }

    @Override
    public String driverCoordinates() {
        return "com.databricks:databricks-jdbc";
    }

    @Override
    public Dialect dialect() {
        return DIALECT;
    }

    /** Other drivers give the same product's name for any Spark. */
    @Override
    public boolean recognises(DatabaseMetaData database) throws SQLException {
        return database.getDatabaseProductName().equals("SparkSQL")
                && database.getDriverName().contains(DIALECT.name());
    }

    @Override
    public DriverSettings settings(AccountUrl url, Timeouts timeouts) {
        if (url.path().isEmpty()) {
            throw new IllegalArgumentException("A databricks:// URL must end in the HTTP path of a warehouse, as in"
                    + " databricks://token:TOKEN@host/sql/1.0/warehouses/ID.");
        } else if (url.password() == null && url.user() != null && !url.user().equals("token")) {
            throw new IllegalArgumentException(
                    "The token goes in the password's place: databricks://token:TOKEN@host/...");
        }
        Map<String, String> defaults = new LinkedHashMap<>(DEFAULTS);
        defaults.put("httpPath", "/" + url.path());
        defaults.put("AuthMech", "3");
        defaults.put("socketTimeout", String.valueOf(timeouts.network().toSeconds()));

        Optional.ofNullable(url.options().get(CATALOG)).ifPresent(name -> defaults.put("ConnCatalog", name));
        Optional.ofNullable(url.options().get(SCHEMA)).ifPresent(name -> defaults.put("ConnSchema", name));
        return new DriverSettings(
                "jdbc:databricks://" + url.address(PORT),
                url.driverProperties(defaults, CATALOG, SCHEMA, MAX_PARAMETERS),
                dialectOf(url));
    }

    private static Dialect dialectOf(AccountUrl url) {
        String most = url.options().get(MAX_PARAMETERS);
        if (most != null && !most.matches("[1-9]\\d{0,4}")) {
            throw new IllegalArgumentException(MAX_PARAMETERS + " in the account's URL must be from 1 to 99999.");
        }
        return most == null ? DIALECT : new DatabricksDialect(Integer.parseInt(most));
    }

    /** What the URL itself says comes first. */
    @Override
    public DriverSettings settings(String jdbcUrl) {
        return new DriverSettings(jdbcUrl, DEFAULTS, DIALECT);
    }

    @Override
    public void startSession(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET TIME ZONE 'UTC'");
        }
    }

    /** As long as the driver itself would wait. */
    @Override
    public Duration wakeTime() {
        return Duration.ofMinutes(15);
    }

    @Override
    public boolean isWaking(SQLException failedLogin) {
        return DatabricksErrors.isUnavailable(failedLogin);
    }
}
