package io.github.camelvertica.internal.dialect.duckdb;

import io.github.camelvertica.spi.LoadSession;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableColumn;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;

/** Loads DuckDB through its appender. */
final class DuckDbLoader implements Loader {

    @Override
    public Set<Quirk> quirks() {
        return Set.of(Quirk.LOCKED_IN_PROCESS);
    }

    @Override
    public long write(String table, List<TableColumn> columns, Rows rows, LoadSession session) throws SQLException {
        return DuckDbAppend.write(table, columns, rows, session);
    }
}
