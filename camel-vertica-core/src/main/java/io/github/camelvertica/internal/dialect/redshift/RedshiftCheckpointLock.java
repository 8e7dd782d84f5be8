package io.github.camelvertica.internal.dialect.redshift;

import io.github.camelvertica.spi.CheckpointLock;
import io.github.camelvertica.spi.DialectSession;
import java.sql.SQLException;

/** Redshift enforces no key, and a transaction sees the rows as of its first read. So the lock must come before that. */
final class RedshiftCheckpointLock implements CheckpointLock {
    @Override
    public void atBegin(String table, DialectSession session) throws SQLException {
        new RedshiftLoader().begin(session);
        session.update("LOCK " + table);
    }
}
