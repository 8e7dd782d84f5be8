package io.github.camelvertica.benchmarks;

import com.zaxxer.hikari.HikariDataSource;
import io.github.camelvertica.account.Account;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.model.RouteDefinition;
import org.jspecify.annotations.Nullable;

/** One database with a table of a million rows and eight columns, and a Camel with a pool for each kind of contender. */
final class Track implements AutoCloseable {
    static final int ROWS = 1_000_000;

    final TestDatabase db;
    final CamelContext camel = new DefaultCamelContext();
    final Account ours;
    final HikariDataSource peers;

    /** Adds up the quantity of each document that reaches it. */
    final LongAdder sum = new LongAdder();

    private final Predicate<String> chosen;
    private final ProducerTemplate template;
    private final List<HikariDataSource> pools = new ArrayList<>();
    private boolean filled;

    Track(Engine engine, Predicate<String> chosen) throws SQLException {
        this.chosen = chosen;
        db = engine.create();
        ours = new Account(db.accountUrl());
        camel.getRegistry().bind("ours", ours);
        peers = pool("peers", "", true);
        camel.start();
        template = camel.createProducerTemplate();
    }

    static int quantityOf(long id) {
        return id < ROWS ? (int) (id % 97) : 0;
    }

    /** The sum of the quantities of the first so many ids. */
    static long checksumOf(int ids) {
        return LongStream.range(0, ids).map(Track::quantityOf).sum();
    }

    /** A plain HikariCP pool, bound under this name. */
    HikariDataSource pool(String name, String urlOptions, boolean autoCommit) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(db.jdbcUrl() + urlOptions);
        pool.setAutoCommit(autoCommit);
        pool.setMinimumIdle(1);
        camel.getRegistry().bind(name, pool);
        pools.add(pool);
        return pool;
    }

    boolean isPostgres() {
        return db.engine() == Engine.POSTGRESQL;
    }

    /** The full name of a race, with the database. */
    String nameOf(String race) {
        return race + " on " + (isPostgres() ? "PostgreSQL" : "DuckDB");
    }

    boolean chooses(String name) {
        return chosen.test(name);
    }

    /** The full name of a race if it is to be run, in which case the table is there. */
    Optional<String> wants(String race) throws SQLException {
        String name = nameOf(race);
        if (!chooses(name)) {
            return Optional.empty();
        } else if (!filled) {
            fill();
            filled = true;
        }
        return Optional.of(name);
    }

    private void fill() throws SQLException {
        db.execute(
                "CREATE TABLE items AS SELECT CAST(n AS BIGINT) AS id, CAST(n % 1000 AS INT) AS shelf, CAST((n - n % 1000) / 1000 AS INT) AS aisle,"
                        + " CAST('item-' || n AS VARCHAR(20)) AS code, CAST(n % 97 AS INT) AS quantity, CAST(n % 10000 * 0.01 AS NUMERIC(9,2)) AS price,"
                        + " DATE '2020-01-01' + CAST(n % 1500 AS INT) AS added, n % 3 = 0 AS active FROM generate_series(0, "
                        + (ROWS - 1) + ") AS g(n)");
        // DuckDB has no index, as a column store would not.
        if (isPostgres()) {
            db.execute(
                    "ALTER TABLE items ADD PRIMARY KEY (id)",
                    "CREATE INDEX ON items (aisle, shelf)",
                    "CREATE INDEX ON items (code)",
                    "VACUUM ANALYZE items");
        }
    }

    void count(@Nullable Object document) {
        if (document instanceof Map<?, ?> fields && fields.get("quantity") instanceof Number quantity) {
            sum.add(quantity.longValue());
        }
    }

    /** The sum of the quantities that a race has written. */
    long quantityIn(String table) throws SQLException {
        return ((Number) Objects.requireNonNull(db.value("SELECT SUM(quantity) FROM " + table))).longValue();
    }

    void countBody(Exchange exchange) {
        count(exchange.getMessage().getBody());
    }

    /** Adds a route, and gives the endpoint that starts it. */
    Endpoint route(Consumer<RouteDefinition> steps) throws Exception {
        return route("direct:" + UUID.randomUUID(), steps);
    }

    Endpoint route(String from, Consumer<RouteDefinition> steps) throws Exception {
        LambdaRouteBuilder builder = routes -> steps.accept(routes.from(from));
        RouteBuilder.addRoutes(camel, builder);
        return camel.getEndpoint(from);
    }

    /** Sends each body in an exchange of its own, and gives the sum that has been counted. */
    long send(Endpoint route, List<?> bodies) {
        sum.reset();
        bodies.forEach(body -> template.sendBody(route, body));
        return sum.sum();
    }

    @Override
    public void close() throws SQLException {
        camel.stop();
        pools.forEach(HikariDataSource::close);
        ours.close();
        db.close();
    }
}
