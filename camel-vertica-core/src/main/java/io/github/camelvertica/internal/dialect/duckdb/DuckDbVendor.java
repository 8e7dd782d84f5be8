package io.github.camelvertica.internal.dialect.duckdb;

import io.github.camelvertica.spi.AccountUrl;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.DriverSettings;
import io.github.camelvertica.spi.Vendor;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** {@code duckdb:///path} accounts. The path is absolute; {@code duckdb://./path} is relative to the working directory. */
public final class DuckDbVendor implements Vendor {
    private static final String PREFIX = "jdbc:duckdb:";
    private static final String MEMORY = ":memory:";
    private static final Dialect DIALECT = new DuckDbDialect();

    @Override
    public List<String> schemes() {
        return List.of("duckdb");
    }

    @Override
    public String driverClass() {
        return "org.duckdb.DuckDBDriver";
    }

    @Override
    public String driverCoordinates() {
        return "org.duckdb:duckdb_jdbc";
    }

    @Override
    public Dialect dialect() {
        return DIALECT;
    }

    @Override
    public DriverSettings settings(AccountUrl url, Timeouts timeouts) {
        if (url.path().contains(";")) {
            throw new IllegalArgumentException("The path of a DuckDB file cannot hold a ';'.");
        }
        boolean inMemory =
                url.host().isEmpty() && (url.path().isEmpty() || url.path().startsWith(MEMORY));
        boolean onDrive = url.host().isEmpty() && url.path().matches("[A-Za-z]:.*");
        // By default the driver holds whole results, and downloads any extension that a statement names.
        Map<String, String> defaults = Map.of("jdbc_stream_results", "true", "autoinstall_known_extensions", "false");
        return settings(
                inMemory || onDrive ? url.path() : url.host() + "/" + url.path(), "", url.driverProperties(defaults));
    }

    @Override
    public DriverSettings settings(String jdbcUrl) {
        String rest = jdbcUrl.substring(Math.min(PREFIX.length(), jdbcUrl.length()));
        int options = rest.contains(";") ? rest.indexOf(';') : rest.length();
        return settings(rest.substring(0, options), rest.substring(options), Map.of());
    }

    private static DriverSettings settings(String database, String options, Map<String, String> properties) {
        // Without a name, each connection of the pool would get a database of its own.
        String named = database.isEmpty() || database.equals(MEMORY) ? MEMORY + UUID.randomUUID() : database;
        return new DriverSettings(PREFIX + named + options, properties, DIALECT, true, named.startsWith(MEMORY));
    }
}
