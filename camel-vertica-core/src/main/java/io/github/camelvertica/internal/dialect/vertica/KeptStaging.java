package io.github.camelvertica.internal.dialect.vertica;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.vertica.jdbc.VerticaConnection;
import io.github.camelvertica.spi.DialectSession;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * The staging tables that each connection keeps, since DDL is dear and commits. They are local temporary tables, which
 * the end of a transaction empties and the end of the session drops.
 */
final class KeptStaging {
    private static final int MOST_FOR_A_CONNECTION = 16;

    /** By the driver's own connection, with the table that was used last at the end. One load at a time uses a set. */
    private static final Cache<Object, Set<String>> KEPT =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    private KeptStaging() {}

    /** Creates the table unless the connection has it. */
    static void provide(String staging, String definition, DialectSession session) throws SQLException {
        Set<String> kept =
                KEPT.get(session.connection().unwrap(VerticaConnection.class), unused -> new LinkedHashSet<>());
        // In the caller's transaction the DDL is refused, and a load must not work or fail by the connection it gets.
        if (session.isJoined() || !kept.remove(staging)) {
            session.define("CREATE LOCAL TEMPORARY TABLE IF NOT EXISTS " + staging + " " + definition);
        }
        kept.add(staging);
        if (kept.size() > MOST_FOR_A_CONNECTION) {
            String oldest = kept.iterator().next();
            kept.remove(oldest);
            session.dropAfterwards(oldest);
        }
    }
}
