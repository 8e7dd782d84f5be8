package io.github.camelvertica.internal.dialect.postgres;

import static java.util.stream.Collectors.toSet;

import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.OpenTransactions;
import java.sql.SQLException;
import java.util.Set;

/**
 * Finds open transactions by the lock that each holds on its own virtual id. Any user can see those, and a transaction
 * has one from its start, when its {@code now()} is fixed.
 */
final class VirtualTransactions implements OpenTransactions {
    private static final String PREPARED = "prepared ";

    /** Autovacuum has no user. Prepared transactions are read last, so that none slips between the two lists. */
    private static final String OPEN = "SELECT virtualxid FROM pg_locks l JOIN pg_stat_activity a USING (pid)"
            + " WHERE locktype = 'virtualxid' AND mode = 'ExclusiveLock' AND pid <> pg_backend_pid()"
            + " AND a.datname = current_database() AND a.usesysid IS NOT NULL"
            + " UNION ALL SELECT '" + PREPARED
            + "' || transaction FROM pg_prepared_xacts WHERE database = current_database()";

    @Override
    public void check(DialectSession session) throws SQLException {
        if (Boolean.TRUE.equals(session.query("SELECT pg_is_in_recovery()").get(0)[0])) {
            throw session.refusal(
                    "A standby does not show the open transactions of its primary, so a row that commits late could be missed.",
                    "Leave out incrementalKey to follow commits, or set lag to more than the longest transaction.");
        }
    }

    @Override
    public Set<String> all(DialectSession session) throws SQLException {
        return session.query(OPEN).stream().map(row -> String.valueOf(row[0])).collect(toSet());
    }

    /** A transaction gives up its virtual id when it is prepared for a two-phase commit, so any prepared one may be it. */
    @Override
    public Set<String> remaining(Set<String> earlier, DialectSession session) throws SQLException {
        Set<String> open = all(session);
        boolean mayBePrepared = earlier.stream().anyMatch(name -> !name.startsWith(PREPARED) && !open.contains(name));
        return open.stream()
                .filter(name -> earlier.contains(name) || (mayBePrepared && name.startsWith(PREPARED)))
                .collect(toSet());
    }
}
