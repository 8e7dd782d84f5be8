package io.github.camelvertica.internal.dialect.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelvertica.spi.AccountUrl;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.DriverSettings;
import io.github.camelvertica.spi.Vendor;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.PGConnection;

/** {@code postgresql://} and {@code postgres://} accounts. */
public final class PostgresVendor implements Vendor {
    private static final int PORT = 5432;
    private static final String SSL_MODE = "sslmode";
    private static final Pattern PASSWORD = Pattern.compile("(?<=[?&])password=([^&]*+)&?");
    private static final Dialect DIALECT = new PostgresDialect();

    @Override
    public List<String> schemes() {
        return List.of("postgresql", "postgres");
    }

    @Override
    public String driverClass() {
        return "org.postgresql.Driver";
    }

    @Override
    public String driverCoordinates() {
        return "org.postgresql:postgresql";
    }

    @Override
    public Dialect dialect() {
        return DIALECT;
    }

    /** Redshift gives the same name, and the version 8.0. */
    @Override
    public boolean recognises(DatabaseMetaData database) throws SQLException {
        return Vendor.super.recognises(database)
                && !database.getDatabaseProductVersion().startsWith("8.0.");
    }

    @Override
    public DriverSettings settings(AccountUrl url, Timeouts timeouts) {
        Map<String, String> defaults = Map.of(
                SSL_MODE,
                url.choice(
                        SSL_MODE,
                        "prefer",
                        List.of("disable", "allow", "prefer", "require", "verify-ca", "verify-full")),
                "loginTimeout",
                String.valueOf(timeouts.login().toSeconds()),
                "socketTimeout",
                String.valueOf(timeouts.network().toSeconds()),
                // Sent in binary, these types would get another text from the driver than from the server.
                "binaryTransferDisable",
                "POINT,BOX",
                "tcpKeepAlive",
                "true");
        return new DriverSettings(
                "jdbc:postgresql://" + url.address(PORT) + "/" + URLEncoder.encode(url.path(), UTF_8),
                url.driverProperties(defaults, SSL_MODE),
                DIALECT);
    }

    /** The password becomes a property, because the driver logs its URL. */
    @Override
    public DriverSettings settings(String jdbcUrl) {
        Matcher password = PASSWORD.matcher(jdbcUrl);
        if (!password.find()) {
            return Vendor.super.settings(jdbcUrl);
        }
        Map<String, String> properties =
                Map.of("password", AccountUrl.decode(password.group(1).replace('+', ' ')));
        return new DriverSettings(password.replaceFirst(""), properties, DIALECT);
    }

    /** A pooler may run each transaction in another session, which lacks the statements that the driver has named. */
    @Override
    public void startSession(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet process =
                        statement.executeQuery("SELECT pg_backend_pid(), set_config('TimeZone', 'UTC', false)")) {
            process.next();
            if (PostgresSessions.isBehindPooler(connection, process.getInt(1))) {
                connection.unwrap(PGConnection.class).setPrepareThreshold(0);
            }
        }
    }
}
