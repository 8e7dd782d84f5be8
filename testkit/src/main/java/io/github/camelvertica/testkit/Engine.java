package io.github.camelvertica.testkit;

import java.sql.SQLException;
import java.util.function.Supplier;

/** What a test runs on. A stand-in says so in its name. */
@SuppressWarnings("ImmutableEnumChecker") // The suppliers are method references.
public enum Engine {
    POSTGRESQL(PostgresServer::shared),
    DUCKDB(DuckDbServer::new);

    private final Supplier<Server> server;

    Engine(Supplier<Server> server) {
        this.server = server;
    }

    /** An empty database, or an empty schema that unqualified names resolve to. The caller closes it. */
    public TestDatabase create() throws SQLException {
        return new TestDatabase(this, server.get());
    }
}
