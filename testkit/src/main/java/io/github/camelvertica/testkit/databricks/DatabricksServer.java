package io.github.camelvertica.testkit.databricks;

import io.github.camelvertica.testkit.Environment;
import io.github.camelvertica.testkit.Server;
import java.net.URI;
import java.sql.SQLException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A real Databricks: the warehouse at {@code DATABRICKS_URL}, which is an account's URL. */
public final class DatabricksServer implements Server {
    private static final String VARIABLE = "DATABRICKS_URL";
    private static final Pattern CATALOG = Pattern.compile("(?:^|&)catalog=([^&]+)");

    private final URI url = Environment.url(VARIABLE, "databricks");

    public static Optional<String> whyUnavailable() {
        return Environment.whyUnset(VARIABLE);
    }

    @Override
    public String jdbcUrl(String schema) {
        Matcher catalog = CATALOG.matcher(String.valueOf(url.getQuery()));
        return "jdbc:databricks://" + url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort()) + "/" + schema
                + ";httpPath=" + url.getPath() + ";AuthMech=3;PWD="
                + url.getUserInfo().replaceFirst(".*?:", "")
                + (catalog.find() ? ";ConnCatalog=" + catalog.group(1) : "")
                + ";EnableTelemetry=0;telemetryLogLevel=OFF";
    }

    @Override
    public String accountUrl(String schema) {
        return Environment.withOption(url, "schema=" + schema);
    }

    /** From a schema that exists already. */
    @Override
    public void create(String schema) throws SQLException {
        run("default", "CREATE SCHEMA " + schema);
    }

    @Override
    public String spell(String sql) {
        return inOwnWords(sql);
    }

    /** A test's own SQL with Databricks' names for types, its quotes for names, and no key, since it enforces none. */
    static String inOwnWords(String sql) {
        String spelled = sql.replaceAll("\\bTIMESTAMP\\b", "TIMESTAMP_NTZ").replace("TIMESTAMPTZ", "TIMESTAMP");
        if (!sql.startsWith("CREATE TABLE")) {
            return spelled;
        }
        return spelled.replace("DOUBLE PRECISION", "DOUBLE")
                        .replace("BYTEA", "BINARY")
                        .replace(" PRIMARY KEY", "")
                        .replace('"', '`')
                + " TBLPROPERTIES ('delta.columnMapping.mode' = 'name'"
                + (sql.contains(" DEFAULT ") ? ", 'delta.feature.allowColumnDefaults' = 'supported')" : ")");
    }
}
