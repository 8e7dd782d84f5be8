package io.github.camelvertica.testkit.databricks;

import io.github.camelvertica.testkit.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** A stand-in for Databricks: its real driver, talking to a {@link StatementApi} in front of Spark or DuckDB. */
public final class DatabricksStandIn implements Server {

    private static final String PATH = "/sql/1.0/warehouses/standin";
    private static @Nullable DatabricksStandIn onSpark;
    private static @Nullable DatabricksStandIn onDuckDb;

    private final Faults faults = new Faults();
    private final StatementApi api;
    private final List<String> driverProperties;

    private DatabricksStandIn(Warehouse warehouse) {
        try {
            api = new StatementApi(warehouse, faults);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        driverProperties = List.of(
                "ssl=0",
                "UseThriftClient=0",
                "asyncexecpollinterval=1",
                "EnableTelemetry=0",
                "telemetryLogLevel=OFF",
                // The driver asks port 443 for feature flags, whatever the URL's port. That request goes through this
                // proxy, which is the stand-in itself and refuses it.
                "UseCFProxy=1",
                "CFProxyHost=127.0.0.1",
                "CFProxyPort=" + api.port());
    }

    /** Embedded Spark with Delta, which the {@code spark} profile supplies as a {@link Warehouse} service. */
    public static synchronized DatabricksStandIn onSpark() {
        if (onSpark == null) {
            onSpark = new DatabricksStandIn(
                    ServiceLoader.load(Warehouse.class).findFirst().orElseThrow());
        }
        return onSpark;
    }

    public static Optional<String> whySparkIsUnavailable() {
        return ServiceLoader.load(Warehouse.class).stream().findAny().isPresent()
                ? Optional.empty()
                : Optional.of("Spark is on the class path only with -Pspark");
    }

    public static synchronized DatabricksStandIn onDuckDb() {
        if (onDuckDb == null) {
            onDuckDb = new DatabricksStandIn(new DuckDbWarehouse());
        }
        return onDuckDb;
    }

    /** They are cleared when a test's database is dropped. */
    public Faults faults() {
        return faults;
    }

    /** How many statements the warehouse is running. */
    public long running() {
        return api.running();
    }

    @Override
    public String jdbcUrl(String schema) {
        return "jdbc:databricks://127.0.0.1:" + api.port() + "/" + schema + ";httpPath=" + PATH
                + ";AuthMech=3;PWD=none;" + String.join(";", driverProperties);
    }

    @Override
    public String accountUrl(String schema) {
        return "databricks://token:none@127.0.0.1:" + api.port() + PATH + "?schema=" + schema + "&jdbc."
                + String.join("&jdbc.", driverProperties);
    }

    @Override
    public void create(String schema) throws SQLException {
        run("default", "CREATE SCHEMA " + schema);
    }

    @Override
    public void drop(String schema) throws SQLException {
        faults.clear();
        run("default", "DROP SCHEMA " + schema + " CASCADE");
    }

    @Override
    public String spell(String sql) {
        return DatabricksServer.inOwnWords(sql);
    }
}
