package io.github.camelvertica.internal.dialect.redshift;

import io.github.camelvertica.spi.AccountUrl;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.DriverSettings;
import io.github.camelvertica.spi.Vendor;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code redshift://} accounts. */
public final class RedshiftVendor implements Vendor {
    private static final int PORT = 5439;
    private static final String SSL_MODE = "sslmode";
    private static final Dialect DIALECT = new RedshiftDialect();

    /** The driver reads ahead of its caller whatever the fetch size, by default up to 1 GB for each result. */
    private static final Map<String, String> BOUNDED_FETCH = Map.of("fetchRingBufferSize", "8M");

    @Override
    public List<String> schemes() {
        return List.of("redshift");
    }

    @Override
    public String driverClass() {
        return "com.amazon.redshift.Driver";
    }

    @Override
    public String driverCoordinates() {
        return "com.amazon.redshift:redshift-jdbc42";
    }

    @Override
    public Dialect dialect() {
        return DIALECT;
    }

    /** To PostgreSQL's driver, Redshift says that it is PostgreSQL 8.0. */
    @Override
    public boolean recognises(DatabaseMetaData database) throws SQLException {
        String product = database.getDatabaseProductName();
        return product.contains(DIALECT.name())
                || (product.equals("PostgreSQL")
                        && database.getDatabaseProductVersion().startsWith("8.0."));
    }

    @Override
    public DriverSettings settings(AccountUrl url, Timeouts timeouts) {
        // The driver does not decode the name, and takes what follows either character for properties.
        if (url.path().isEmpty() || url.path().contains("?") || url.path().contains(";")) {
            throw new IllegalArgumentException("A redshift:// URL must name a database, with no '?' or ';' in it.");
        }
        Map<String, String> defaults = new LinkedHashMap<>(BOUNDED_FETCH);
        // The driver's own default checks no host name, and it knows no mode that turns TLS off.
        String mode = url.choice(SSL_MODE, "verify-full", List.of("disable", "verify-ca", "verify-full"));
        defaults.putAll(mode.equals("disable") ? Map.of("ssl", "false") : Map.of("ssl", "true", SSL_MODE, mode));
        defaults.put("loginTimeout", String.valueOf(timeouts.login().toSeconds()));
        defaults.put("socketTimeout", String.valueOf(timeouts.network().toSeconds()));
        // Otherwise the session takes the JVM's zone.
        defaults.put("connectionTimezone", "SERVER");
        return new DriverSettings(
                "jdbc:redshift://" + url.address(PORT) + "/" + url.path(),
                url.driverProperties(defaults, SSL_MODE),
                DIALECT);
    }

    /** What the URL itself says comes first. */
    @Override
    public DriverSettings settings(String jdbcUrl) {
        return new DriverSettings(jdbcUrl, BOUNDED_FETCH, DIALECT);
    }
}
