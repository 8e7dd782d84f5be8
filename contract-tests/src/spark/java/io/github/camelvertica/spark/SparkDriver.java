package io.github.camelvertica.spark;

import io.github.camelvertica.testkit.databricks.SparkStandIn;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;

/** JDBC for the stand-in. The part of a URL after its prefix is the schema. */
public final class SparkDriver implements Driver {
    static {
        try {
            DriverManager.registerDriver(new SparkDriver());
        } catch (SQLException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    @Override
    public Connection connect(String url, Properties properties) {
        return acceptsURL(url)
                ? Facade.of(Connection.class, new SparkConnection(url.substring(SparkStandIn.URL_PREFIX.length())))
                : null;
    }

    @Override
    public boolean acceptsURL(String url) {
        return url.startsWith(SparkStandIn.URL_PREFIX);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, Properties properties) {
        return new DriverPropertyInfo[0];
    }

    @Override
    public int getMajorVersion() {
        return 0;
    }

    @Override
    public int getMinorVersion() {
        return 0;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public java.util.logging.Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException();
    }
}
