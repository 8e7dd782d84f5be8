package io.github.camelvertica.internal.dialect.duckdb;

import io.github.camelvertica.internal.dialect.TableTurns;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableWriter;
import io.github.camelvertica.spi.TargetTable;
import java.sql.SQLException;
import java.util.function.Supplier;

/** Loads DuckDB, which has no table locks: the second of two writers of a row fails. */
final class DuckDbLoader implements Loader {
    @Override
    public TableWriter writerFor(TargetTable table, DialectSession session) throws SQLException {
        return DuckDbWriter.of(table, session);
    }

    @Override
    public <T> T inTurn(Database database, TableName table, Supplier<T> load) {
        return TableTurns.inTurn(database, table, load);
    }
}
