package io.github.camelvertica.execute.internal.batch;

import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.jdbc.StatementException;

/** Counts a transaction's writes to a table, and stops before the database's limit, where a retry would fail again. */
final class WriteLimit {
    private final String database;
    private final int most;
    private long kept;
    private long latest;

    WriteLimit(Session session, boolean commitsEach) {
        database = session.dialect().name();
        most = session.transaction().isOpen() && !commitsEach
                ? session.dialect().writesPerTransaction().orElse(Integer.MAX_VALUE)
                : Integer.MAX_VALUE;
    }

    boolean applies() {
        return most < Integer.MAX_VALUE;
    }

    /** Begins a write that may yet be undone. It counts for later ones only after {@link #keep}. */
    void beginWrite() {
        latest = 0;
    }

    /** Comes before that many statements are sent. */
    void spend(int writes) {
        latest += writes;
        if (applies() && kept + latest > most) {
            throw new StatementException(
                    "These documents would take more than " + most + " writes to one table in one transaction, and "
                            + database + " stores each in a container of its own, of which it allows few more.",
                    "Use vertica-load with strategy=merge, or strategy=append for new rows, or send fewer documents at once.");
        }
    }

    void keep() {
        kept += latest;
    }

    void forget() {
        kept = 0;
    }
}
