package io.github.camelvertica.testkit;

import io.github.camelvertica.testkit.databricks.DatabricksServer;
import io.github.camelvertica.testkit.databricks.DatabricksStandIn;
import io.github.camelvertica.testkit.redshift.RedshiftServer;
import io.github.camelvertica.testkit.redshift.RedshiftStandIn;
import io.github.camelvertica.testkit.vertica.VerticaServer;
import io.github.camelvertica.testkit.vertica.VerticaStandIn;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Supplier;

/** What a test runs on. A stand-in says so in its name. */
@SuppressWarnings("ImmutableEnumChecker") // The suppliers hold no state.
public enum Engine {
    POSTGRESQL(PostgresServer::shared),
    /** The same server, through a {@link PgBouncer} in transaction mode. */
    PGBOUNCER(PgBouncer::new, PgBouncer::whyUnavailable),
    DUCKDB(DuckDbServer::new),
    /** The real Vertica driver, talking to a {@link VerticaStandIn}. */
    VERTICA_STAND_IN(VerticaStandIn::shared),
    /** The same, through an account that writes values as literals. */
    VERTICA_STAND_IN_LITERALS(() -> new WithAccountOption(VerticaStandIn.shared(), "use_prepared_statements=0")),
    /** A real server, if the environment names one: see {@link VerticaServer}. */
    VERTICA(VerticaServer::shared, VerticaServer::whyUnavailable),
    /** The real Redshift driver, talking to a {@link RedshiftStandIn}. */
    REDSHIFT_STAND_IN(RedshiftStandIn::shared),
    /** A real service, if {@code REDSHIFT_URL} names one. */
    REDSHIFT(RedshiftServer::new, RedshiftServer::whyUnavailable),
    /** The real Databricks driver, talking to a {@link DatabricksStandIn} with Spark and Delta behind it. */
    SPARK_STAND_IN(DatabricksStandIn::onSpark, DatabricksStandIn::whySparkIsUnavailable),
    /** The same with DuckDB behind it, which starts at once and shows only the driver and its protocol. */
    DATABRICKS_API_STAND_IN(DatabricksStandIn::onDuckDb),
    /** A real service, if {@code DATABRICKS_URL} names one. */
    DATABRICKS(DatabricksServer::new, DatabricksServer::whyUnavailable);

    private final Supplier<Server> server;
    private final Supplier<Optional<String>> whyUnavailable;

    Engine(Supplier<Server> server) {
        this(server, Optional::empty);
    }

    Engine(Supplier<Server> server, Supplier<Optional<String>> whyUnavailable) {
        this.server = server;
        this.whyUnavailable = whyUnavailable;
    }

    /** Why tests on this engine are skipped here, or empty if they run. */
    public Optional<String> whyUnavailable() {
        return whyUnavailable.get();
    }

    /** Whether this speaks Vertica's SQL through Vertica's driver, as a real server or as a stand-in. */
    public boolean isVertica() {
        return this == VERTICA || this == VERTICA_STAND_IN || this == VERTICA_STAND_IN_LITERALS;
    }

    /** An empty database, or an empty schema that unqualified names resolve to. The caller closes it. */
    public TestDatabase create() throws SQLException {
        Optional<String> reason = whyUnavailable();
        if (reason.isPresent()) {
            throw new IllegalStateException(this + " is unavailable: " + reason.get());
        }
        return new TestDatabase(this, server.get());
    }

    private record WithAccountOption(Server server, String option) implements Server {
        @Override
        public String jdbcUrl(String schema) {
            return server.jdbcUrl(schema);
        }

        @Override
        public String accountUrl(String schema) {
            return server.accountUrl(schema) + "&" + option;
        }
    }
}
