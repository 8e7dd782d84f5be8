package io.github.camelvertica.internal.dialect.postgres;

import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableWriter;
import io.github.camelvertica.spi.TargetTable;
import java.sql.SQLException;

/** Loads PostgreSQL. */
final class PostgresLoader implements Loader {
    @Override
    public TableWriter writerFor(TargetTable table, DialectSession session) throws SQLException {
        Relation relation = Relation.of(table, session);
        return new PostgresWriter(relation.isView() ? ViewOrigins.withBaseDefaults(table, session) : table, relation);
    }

    /** At a stricter level, a load that waited for the lock would not see the rows of the one before it. */
    @Override
    public void begin(DialectSession session) throws SQLException {
        if (!session.isJoined()) {
            session.update("SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
        }
    }

    @Override
    public void lock(String table, DialectSession session) throws SQLException {
        session.update("LOCK TABLE " + table + " IN SHARE ROW EXCLUSIVE MODE");
    }
}
