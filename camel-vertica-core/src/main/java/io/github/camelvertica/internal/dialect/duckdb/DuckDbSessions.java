package io.github.camelvertica.internal.dialect.duckdb;

import io.github.camelvertica.internal.sql.Code;
import io.github.camelvertica.spi.Sessions;
import java.util.Optional;

/** DuckDB's connections, each of which has a catalog of its own named {@code temp}. */
final class DuckDbSessions implements Sessions {
    @Override
    public Optional<String> dropTemporary(String kind, String name) {
        return Optional.of("DROP " + kind + " IF EXISTS temp.main." + name);
    }

    @Override
    public boolean changesSession(Code statement) {
        return statement.at(0).is("PRAGMA") && !statement.outermost("=").isEmpty();
    }
}
