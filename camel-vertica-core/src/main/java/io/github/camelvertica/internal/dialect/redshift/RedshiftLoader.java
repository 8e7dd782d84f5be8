package io.github.camelvertica.internal.dialect.redshift;

import io.github.camelvertica.spi.LoadSession;
import io.github.camelvertica.spi.Loader;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;

/** Loads Redshift by multi-row INSERTs, since its COPY cannot read from a client. */
final class RedshiftLoader implements Loader {
    private static final String ISOLATION =
            "SELECT database_isolation_level FROM svv_redshift_databases WHERE database_name = current_database()";

    @Override
    public Set<Quirk> quirks() {
        return Set.of(Quirk.NARROW_MERGE, Quirk.LOCKED_IN_PROCESS, Quirk.LOCK_COMES_FIRST);
    }

    /** It keeps readers out too. Without it, two loads under snapshot isolation could both insert one new key. */
    @Override
    public Optional<String> lock(String table) {
        return Optional.of("LOCK " + table);
    }

    /** The transaction's snapshot is older than the lock. Only serializable isolation then fails one of two loads. */
    @Override
    public void checkLateLock(LoadSession session) throws SQLException {
        if (session.query(session.sql().text(ISOLATION)).stream()
                .noneMatch(row ->
                        "Serializable".equalsIgnoreCase(String.valueOf(row[0]).strip()))) {
            throw session.refusal(
                    "Under snapshot isolation a load in the route's transaction does not see the rows of a load that"
                            + " has just committed, so both could store one key.",
                    "Move it out of transacted(), or ALTER DATABASE ... ISOLATION LEVEL SERIALIZABLE.");
        }
    }
}
