package io.github.camelvertica.dialect;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.dialect.databricks.DatabricksVendor;
import io.github.camelvertica.dialect.duckdb.DuckDbVendor;
import io.github.camelvertica.dialect.postgres.PostgresVendor;
import io.github.camelvertica.dialect.redshift.RedshiftVendor;
import io.github.camelvertica.dialect.vertica.VerticaVendor;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;

/** The databases that are supported. A list, because {@code ServiceLoader} finds nothing across OSGi bundles. */
public final class Vendors {
    /** Redshift comes before PostgreSQL, whose name it may give. */
    private static final List<Vendor> ALL = List.of(
            new VerticaVendor(),
            new RedshiftVendor(),
            new DatabricksVendor(),
            new PostgresVendor(),
            new DuckDbVendor());

    private Vendors() {}

    public static List<Vendor> all() {
        return ALL;
    }

    public static Optional<Vendor> ofScheme(String scheme) {
        return ALL.stream().filter(vendor -> vendor.schemes().contains(scheme)).findFirst();
    }

    /** @throws IllegalArgumentException if the database is of another kind */
    public static Dialect dialectOf(DataSource dataSource, Connection connection) throws SQLException {
        Dialect known = dataSource.isWrapperFor(DialectSource.class)
                ? dataSource.unwrap(DialectSource.class).dialect()
                : null;

        DatabaseMetaData database = connection.getMetaData();
        for (Vendor vendor : ALL) {
            if (vendor.recognises(database)) {
                // A postgresql:// account may lead to Redshift, so the URL chooses only among one database's variants.
                return known != null && known.name().equals(vendor.dialect().name()) ? known : vendor.dialect();
            }
        }
        if (known != null) {
            return known;
        }
        throw new IllegalArgumentException("The DataSource leads to " + database.getDatabaseProductName()
                + ", which is not supported. These are: "
                + ALL.stream().map(vendor -> vendor.dialect().name()).collect(joining(", ")) + ".");
    }
}
