package io.github.camelvertica.internal.dialect.vertica;

import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableWriter;
import io.github.camelvertica.spi.TargetTable;
import java.sql.SQLException;

/** Loads Vertica. */
final class VerticaLoader implements Loader {
    @Override
    public TableWriter writerFor(TargetTable table, DialectSession session) throws SQLException {
        return new VerticaWriter(table, KeyRules.of(table, session));
    }

    @Override
    public void lock(String table, DialectSession session) throws SQLException {
        session.update("LOCK TABLE " + table + " IN EXCLUSIVE MODE");
    }

    /** The DELETE takes the same lock by itself, and LOCK TABLE would also need the UPDATE privilege. */
    @Override
    public void lockToReplace(String table, DialectSession session) {}
}
