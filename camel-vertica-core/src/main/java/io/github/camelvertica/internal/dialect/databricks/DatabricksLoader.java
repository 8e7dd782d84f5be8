package io.github.camelvertica.internal.dialect.databricks;

import io.github.camelvertica.internal.dialect.TableTurns;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableWriter;
import io.github.camelvertica.spi.TargetTable;
import java.util.function.Supplier;

/** Loads Delta tables, which have no locks: the second of two writers fails. */
final class DatabricksLoader implements Loader {
    @Override
    public TableWriter writerFor(TargetTable table, DialectSession session) {
        return new DatabricksWriter(table);
    }

    @Override
    public <T> T inTurn(Database database, TableName table, Supplier<T> load) {
        return TableTurns.inTurn(database, table, load);
    }
}
