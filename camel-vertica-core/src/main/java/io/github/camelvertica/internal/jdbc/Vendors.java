package io.github.camelvertica.internal.jdbc;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.DialectSource;
import io.github.camelvertica.spi.Vendor;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import javax.sql.DataSource;

/** The databases that are supported: every {@link Vendor} that is declared as a service. */
public final class Vendors {
    private static final List<Vendor> ALL = load();

    private Vendors() {}

    /** With this class's own loader, which also works in OSGi. There a further vendor is a fragment of this bundle. */
    private static List<Vendor> load() {
        return ServiceLoader.load(Vendor.class, Vendor.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
    }

    public static List<Vendor> all() {
        return ALL;
    }

    public static Optional<Vendor> ofScheme(String scheme) {
        return ALL.stream().filter(vendor -> vendor.schemes().contains(scheme)).findFirst();
    }

    /** By what the database says of itself. */
    public static Optional<Vendor> of(Connection connection) throws SQLException {
        DatabaseMetaData database = connection.getMetaData();
        for (Vendor vendor : ALL) {
            if (vendor.recognises(database)) {
                return Optional.of(vendor);
            }
        }
        return Optional.empty();
    }

    /** @throws IllegalArgumentException if the database is of another kind */
    public static Dialect dialectOf(DataSource dataSource, Connection connection) throws SQLException {
        Dialect known = dataSource.isWrapperFor(DialectSource.class)
                ? dataSource.unwrap(DialectSource.class).dialect()
                : null;

        Dialect recognised = of(connection).map(Vendor::dialect).orElse(known);
        if (recognised != null) {
            // A postgresql:// account may lead to Redshift, so the URL chooses only among one database's variants.
            return known != null && known.name().equals(recognised.name()) ? known : recognised;
        }
        throw new IllegalArgumentException(
                "The DataSource leads to " + connection.getMetaData().getDatabaseProductName()
                        + ", which is not supported. These are: "
                        + ALL.stream().map(vendor -> vendor.dialect().name()).collect(joining(", ")) + ".");
    }
}
