package io.github.camelvertica.internal.dialect.vertica;

import io.github.camelvertica.spi.AccountUrl;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.DriverSettings;
import io.github.camelvertica.spi.Vendor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code vertica://} accounts. */
public final class VerticaVendor implements Vendor {
    private static final int PORT = 5433;
    private static final String TLS_MODE = "tlsmode";
    private static final String AUTO_COMMIT = "autocommit";
    private static final String PREPARED = "use_prepared_statements";
    private static final String LOAD_BALANCE = "connection_load_balance";
    private static final String BACKUP_NODES = "backup_server_node";

    /** The driver takes a mode that it does not know for {@code prefer}, and may then connect in plaintext. */
    private static final Map<String, String> TLS_MODES =
            Map.of("none", "disable", "prefer", "prefer", "server", "verify-ca", "server-strict", "verify-full");

    private static final List<String> DRIVER_TLS_MODES =
            List.of("disable", "prefer", "require", "verify-ca", "verify-full");
    private static final Pattern JDBC_TLS_MODE = Pattern.compile("(?i)[?&]tlsmode=([^&]*)");

    private static final Dialect BINDING = new VerticaDialect(false);
    private static final Dialect LITERALS = new VerticaDialect(true);

    @Override
    public List<String> schemes() {
        return List.of("vertica");
    }

    @Override
    public String driverClass() {
        return "com.vertica.jdbc.Driver";
    }

    @Override
    public String driverCoordinates() {
        return "com.vertica.jdbc:vertica-jdbc";
    }

    @Override
    public Dialect dialect() {
        return BINDING;
    }

    @Override
    public DriverSettings settings(AccountUrl url, Timeouts timeouts) {
        if (url.path().contains("?")) {
            throw new IllegalArgumentException("The name of a Vertica database cannot hold a '?'.");
        }
        url.options().keySet().stream()
                .filter("jdbc.TLSmode"::equalsIgnoreCase)
                .forEach(key -> url.choice(key, "", DRIVER_TLS_MODES));
        return new DriverSettings(
                "jdbc:vertica://" + url.address(PORT) + "/" + url.path(),
                url.driverProperties(
                        defaults(url, timeouts), TLS_MODE, AUTO_COMMIT, PREPARED, LOAD_BALANCE, BACKUP_NODES),
                url.flag(PREPARED, true) ? BINDING : LITERALS,
                url.flag(AUTO_COMMIT, true),
                false);
    }

    @Override
    public DriverSettings settings(String jdbcUrl) {
        for (Matcher mode = JDBC_TLS_MODE.matcher(jdbcUrl); mode.find(); ) {
            if (!DRIVER_TLS_MODES.contains(mode.group(1).toLowerCase(Locale.ROOT))) {
                throw new IllegalArgumentException(
                        "TLSmode in a jdbc:vertica: URL must be one of " + String.join(", ", DRIVER_TLS_MODES)
                                + ". The driver takes any other for prefer, and may then connect in plaintext.");
            }
        }
        return Vendor.super.settings(jdbcUrl);
    }

    private static Map<String, String> defaults(AccountUrl url, Timeouts timeouts) {
        Map<String, String> properties = new LinkedHashMap<>();
        properties.put(
                "TLSmode", Objects.requireNonNull(TLS_MODES.get(url.choice(TLS_MODE, "prefer", TLS_MODES.keySet()))));
        properties.put("ConnectionLoadBalance", String.valueOf(url.flag(LOAD_BALANCE, false)));
        properties.put("LoginTimeout", String.valueOf(timeouts.login().toSeconds()));
        properties.put(
                "NetworkTimeout", String.valueOf(Math.min(timeouts.network().toMillis(), Integer.MAX_VALUE)));
        // Otherwise a statement could have the driver read or write any file of this machine.
        properties.put("DisableCopyLocal", "true");
        String backups = url.options().get(BACKUP_NODES);
        if (backups != null) {
            properties.put("BackupServerNode", addresses(backups));
        }
        return properties;
    }

    /** Checked now, since a mistake would otherwise show only when the first node is down. */
    private static String addresses(String nodes) {
        StringJoiner addresses = new StringJoiner(",");
        for (String node : nodes.split(",", -1)) {
            if (node.chars().anyMatch(c -> c == '@' || c == '/' || c == '?')) {
                throw notAddresses();
            }
            try {
                addresses.add(AccountUrl.parse("vertica://" + node.strip()).address(PORT));
            } catch (IllegalArgumentException speaksOfTheWholeUrl) {
                throw notAddresses();
            }
        }
        return addresses.toString();
    }

    private static IllegalArgumentException notAddresses() {
        return new IllegalArgumentException(BACKUP_NODES + " in the account's URL must be host or host:port, or several"
                + " with commas between them. An IPv6 address goes in brackets.");
    }
}
