package io.github.camelvertica.internal.step;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.camelvertica.account.Account;
import io.github.camelvertica.internal.jdbc.Vendors;
import java.util.Arrays;
import java.util.Collections;
import java.util.Set;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Knows the data sources through which every caller sees the same data. Any other may choose a tenant by the thread. */
public final class SharedDataSources {
    public static final String ADVICE =
            "Set sharedDataSource=true if every caller sees the same data through this DataSource.";

    private static final Logger LOG = LoggerFactory.getLogger(SharedDataSources.class);

    /** Pools, and data sources that open a connection with one login. A subclass of one counts too. */
    private static final Set<String> CLASSES = Set.of(
            Account.class.getName(),
            "com.zaxxer.hikari.HikariDataSource",
            "io.agroal.api.AgroalDataSource",
            "org.apache.commons.dbcp2.BasicDataSource",
            "org.apache.commons.dbcp2.PoolingDataSource",
            "org.apache.tomcat.dbcp.dbcp2.BasicDataSource",
            "org.apache.tomcat.jdbc.pool.DataSourceProxy",
            "com.mchange.v2.c3p0.PooledDataSource",
            "org.springframework.jdbc.datasource.AbstractDriverBasedDataSource");

    private static final Set<DataSource> MENTIONED = Collections.newSetFromMap(Caffeine.newBuilder()
            .weakKeys()
            .executor(Runnable::run)
            .<DataSource, Boolean>build()
            .asMap());

    private SharedDataSources() {}

    /** Says once in the log if it is not. */
    static boolean isKnown(DataSource dataSource) {
        DataSource target = CallerTransactions.HAS_SPRING ? SpringTransactions.behindProxies(dataSource) : dataSource;
        boolean known = isKnown(target.getClass());
        if (!known && MENTIONED.add(dataSource)) {
            LOG.info(
                    "A {} may give each caller other data, so no rows are cached and no exchanges are gathered. {}",
                    target.getClass().getName(),
                    ADVICE);
        }
        return known;
    }

    private static boolean isKnown(@Nullable Class<?> type) {
        return type != null
                && (CLASSES.contains(type.getName())
                        || isOfADriver(type)
                        || isKnown(type.getSuperclass())
                        || Arrays.stream(type.getInterfaces()).anyMatch(SharedDataSources::isKnown));
    }

    /** By the first two parts of the driver's package, such as {@code org.postgresql}. */
    private static boolean isOfADriver(Class<?> type) {
        return Vendors.all().stream()
                .map(vendor -> vendor.driverClass().replaceFirst("^(\\w+\\.\\w+\\.).*", "$1"))
                .anyMatch(type.getName()::startsWith);
    }
}
