package io.github.camelvertica.internal.dialect.databricks;

import io.github.camelvertica.spi.AccountUrl;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.DriverSettings;
import io.github.camelvertica.spi.Vendor;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code databricks://token:TOKEN@host/http/path} accounts. */
public final class DatabricksVendor implements Vendor {
    private static final int PORT = 443;
    private static final String CATALOG = "catalog";
    private static final String SCHEMA = "schema";
    private static final Map<String, String> NO_TELEMETRY = Map.of("EnableTelemetry", "0", "telemetryLogLevel", "OFF");
    private static final Dialect DIALECT = new DatabricksDialect();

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
        Map<String, String> defaults = new LinkedHashMap<>(NO_TELEMETRY);
        defaults.put("httpPath", "/" + url.path());
        defaults.put("AuthMech", "3");
        defaults.put("socketTimeout", String.valueOf(timeouts.network().toSeconds()));
        // The driver gives an instant as the session's wall clock, with nothing to say which zone that was.
        defaults.put("timezone", "UTC");
        // Without it, a failed cast or an overflow would store NULL.
        defaults.put("ansi_mode", "true");
        // Otherwise the pool takes a session that the server has ended for a live one.
        defaults.put("EnableSQLValidationForIsValid", "1");
        Optional.ofNullable(url.options().get(CATALOG)).ifPresent(name -> defaults.put("ConnCatalog", name));
        Optional.ofNullable(url.options().get(SCHEMA)).ifPresent(name -> defaults.put("ConnSchema", name));
        return new DriverSettings(
                "jdbc:databricks://" + url.address(PORT), url.driverProperties(defaults, CATALOG, SCHEMA), DIALECT);
    }

    /** What the URL itself says comes first. */
    @Override
    public DriverSettings settings(String jdbcUrl) {
        return new DriverSettings(jdbcUrl, NO_TELEMETRY, DIALECT);
    }
}
