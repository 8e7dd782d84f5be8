package io.github.camelvertica.internal.dialect.vertica;

import io.github.camelvertica.spi.CheckpointLock;
import io.github.camelvertica.spi.DialectSession;
import java.sql.SQLException;

/** An UPDATE takes this lock anyway, but two INSERTs of one key would not wait for each other. It is taken last, since it covers the table. */
final class VerticaCheckpointLock implements CheckpointLock {
    @Override
    public void beforeMove(String table, DialectSession session) throws SQLException {
        session.update("LOCK TABLE " + table + " IN EXCLUSIVE MODE");
    }
}
