package io.github.camelvertica.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.HikariPoolMXBean;
import io.github.camelvertica.account.Account;
import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.jdbc.Vendors;
import io.github.camelvertica.internal.step.VerticaComponent;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.Traits;
import io.github.camelvertica.testkit.FaultProxy;
import io.github.camelvertica.testkit.TestDatabase;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.seda.SedaComponent;
import org.apache.camel.spi.Registry;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.apache.camel.test.junit5.CamelTestSupport;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;

/**
 * The base of every contract: a running Camel whose only DataSource is an account on an empty database. After each
 * test, every connection must be back in the pool.
 */
abstract class Contract extends CamelTestSupport {
    private static final ObjectMapper TERSE_JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    static {
        // By default each wait lasts at least 100 ms.
        Awaitility.setDefaultPollDelay(Duration.ZERO);
        Awaitility.setDefaultPollInterval(Duration.ofMillis(10));
    }

    /** What reached {@code direct:out} and {@code direct:dead}. */
    final List<Exchange> out = Collections.synchronizedList(new ArrayList<>());

    final List<Exchange> dead = Collections.synchronizedList(new ArrayList<>());

    TestDatabase db;
    Account account;
    Spy spy;

    private Dialect dialect;

    /** Null unless the account goes {@link #throughProxy}. */
    FaultProxy proxy;

    /** The account's URL. A contract about faults gives {@link #throughProxy} in its place. */
    String accountUrl() throws Exception {
        return db.accountUrl();
    }

    /** Starts the {@link #proxy}, which is closed after the test, and gives the account's URL through it. */
    final String throughProxy() throws IOException {
        proxy = db.behindProxy();
        return proxy.url();
    }

    @Override
    protected void bindToRegistry(Registry registry) throws Exception {
        account = new Account(accountUrl());
        account.setMaximumPoolSize(4);
        account.setConnectionTimeout(Duration.ofSeconds(10));
        spy = new Spy(account);
        registry.bind("db", DataSource.class, spy.dataSource());
    }

    /** The spy is a wrapper that the steps do not know, and every caller sees the same data through it. */
    @Override
    protected CamelContext createCamelContext() throws Exception {
        CamelContext camel = super.createCamelContext();
        for (String scheme : List.of("vertica-select", "vertica-lookup", "sql-execute", "vertica-load")) {
            camel.getComponent(scheme, VerticaComponent.class).getOptions().setSharedDataSource(true);
        }
        // A seda route takes this long to stop, which by default is a second for each test.
        camel.getComponent("seda", SedaComponent.class).setDefaultPollTimeout(10);
        return camel;
    }

    @Override
    protected RouteBuilder createRouteBuilder() {
        return new RouteBuilder() {
            @Override
            public void configure() {
                from("direct:out").process(exchange -> out.add(exchange.copy()));
                from("direct:dead").process(exchange -> dead.add(exchange.copy()));
            }
        };
    }

    @AfterEach
    void everyConnectionIsBack() throws SQLException, IOException {
        if (proxy != null) {
            proxy.close();
        }
        try (Account unused = account) {
            HikariPoolMXBean pool = spy.connections() == 0
                    ? null
                    : account.unwrap(HikariDataSource.class).getHikariPoolMXBean();
            if (pool != null) {
                await().pollDelay(Duration.ZERO)
                        .pollInterval(Duration.ofMillis(10))
                        .until(pool::getActiveConnections, active -> active == 0);
            }
        }
    }

    void createPeople() throws SQLException {
        db.execute(
                "CREATE TABLE people (id INT, name VARCHAR(20), city VARCHAR(20), score NUMERIC(6,2))",
                "INSERT INTO people VALUES (1, 'Ann', 'Oslo', 1.50), (2, 'Bo', 'Oslo', 2.00), (3, 'Cy', 'Rome', NULL),"
                        + " (4, 'Di', 'Lima', 9.25)");
    }

    /** A table {@code numbers} whose column {@code n} runs from 0 to one below a power of ten. */
    void createNumbers(int digits) throws SQLException {
        db.execute(
                "CREATE TABLE digits (d INT)",
                "INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)",
                "CREATE TABLE numbers (n INT)",
                "INSERT INTO numbers SELECT "
                        + IntStream.range(0, digits)
                                .mapToObj(i -> "d" + i + ".d * 1" + "0".repeat(i))
                                .collect(joining(" + "))
                        + " FROM "
                        + IntStream.range(0, digits)
                                .mapToObj(i -> "digits d" + i)
                                .collect(joining(" CROSS JOIN ")));
    }

    /** From a connection of the test's own where the account's URL does not tell. */
    Dialect dialect() {
        if (dialect == null && account.dialect() == null) {
            try (Connection connection = db.connect()) {
                dialect = Vendors.dialectOf(account, connection);
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        }
        return dialect == null ? account.dialect() : dialect;
    }

    /** The dialect's traits, for a test of something that not every database can do. */
    boolean can(Traits.Trait trait) {
        return dialect().traits().has(trait);
    }

    /** What the manual says of the database. */
    boolean has(Capability capability) {
        return capability.isClaimedFor(dialect());
    }

    /** Skips the test, and says why, where the database lacks this. */
    void needs(Capability capability) {
        assumeTrue(has(capability), () -> dialect().name() + " has no " + capability);
    }

    boolean hasType(String type) {
        return Capability.ofType(type).map(this::has).orElse(true);
    }

    /** A key that the database enforces, which Vertica does only if told to. */
    String primaryKey() {
        return db.engine().isVertica() ? "PRIMARY KEY ENABLED" : "PRIMARY KEY";
    }

    /** Documents with one field, which runs from 0. */
    static List<Map<String, Object>> numbered(String field, int count) {
        return IntStream.range(0, count)
                .mapToObj(n -> Map.<String, Object>of(field, n))
                .toList();
    }

    void routes(LambdaRouteBuilder routes) throws Exception {
        RouteBuilder.addRoutes(context, routes);
    }

    void yaml(String routes) throws Exception {
        PluginHelper.getRoutesLoader(context)
                .loadRoutes(ResourceHelper.fromString(UUID.randomUUID() + ".yaml", routes));
    }

    /** The innermost failure of ours, or else of anyone, when a route to the URI is started. */
    Throwable startFailure(String uri) {
        return startFailure(route -> route.from("direct:" + UUID.randomUUID()).to(uri));
    }

    Throwable startFailure(LambdaRouteBuilder routes) {
        Throwable failure = org.assertj.core.api.Assertions.catchThrowable(() -> routes(routes));
        assertThat(failure).as("the failure to start").isNotNull();
        return unwrap(failure);
    }

    /** Camel's own exceptions quote the whole URI, in which a test would find any word that it looks for. */
    static Throwable unwrap(Throwable failure) {
        boolean camels = failure.getClass().getPackageName().equals("org.apache.camel");
        return camels && failure.getCause() != null ? unwrap(failure.getCause()) : failure;
    }

    Exchange send(String uri, Object body) {
        return send(uri, body, Map.of());
    }

    Exchange send(String uri, Object body, Map<String, Object> headers) {
        return template.send(uri, exchange -> {
            exchange.getMessage().setBody(body);
            exchange.getMessage().getHeaders().putAll(headers);
        });
    }

    /** The body of an exchange that must succeed. */
    Object request(String uri, Object body) {
        return bodyOf(send(uri, body));
    }

    static Object bodyOf(Exchange exchange) {
        if (exchange.getException() != null) {
            throw new AssertionError("The exchange failed", exchange.getException());
        }
        return exchange.getMessage().getBody();
    }

    /** The failure of an exchange that must fail, and leave its body as it came. */
    Exception failure(String uri, Object body) {
        Exchange exchange = send(uri, body);
        assertThat(exchange.getException()).as("the failure").isNotNull();
        if (!uri.startsWith("direct:") && !(body instanceof InputStream)) {
            assertThat(exchange.getMessage().getBody()).isSameAs(body);
        }
        return exchange.getException();
    }

    static List<Object> bodies(List<Exchange> exchanges) {
        return List.copyOf(exchanges).stream()
                .map(exchange -> exchange.getMessage().getBody())
                .toList();
    }

    static StepException caught(Exchange exchange) {
        return exchange.getProperty(Exchange.EXCEPTION_CAUGHT, StepException.class);
    }

    /** Maps and lists from JSON whose names need no quotes, and whose strings take single ones. */
    static Object json(String terse) {
        try {
            return TERSE_JSON.readValue(terse, Object.class);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** Compares numbers by magnitude, since an INT has 64 bits on some databases, and dates as text. */
    static void assertJson(Object actual, String expected) {
        assertThat(comparable(actual)).isEqualTo(comparable(json(expected)));
    }

    static Object comparable(Object value) {
        if (value instanceof Number number) {
            return new BigDecimal(
                    new BigDecimal(number.toString()).stripTrailingZeros().toPlainString());
        } else if (value instanceof Map<?, ?> map) {
            Map<Object, Object> copy = new LinkedHashMap<>();
            map.forEach((name, field) -> copy.put(name, comparable(field)));
            return copy;
        } else if (value instanceof List<?> list) {
            return list.stream().map(Contract::comparable).toList();
        }
        return value instanceof Temporal || value instanceof UUID ? value.toString() : value;
    }

    /** What each of several callers gets, when all start together on threads of their own. */
    static List<Object> atOnce(int callers, IntFunction<Object> caller) {
        CyclicBarrier start = new CyclicBarrier(callers);
        ExecutorService threads = Executors.newFixedThreadPool(callers);
        try {
            List<Callable<Object>> calls = IntStream.range(0, callers)
                    .<Callable<Object>>mapToObj(i -> () -> {
                        start.await();
                        return caller.apply(i);
                    })
                    .toList();
            List<Object> results = new ArrayList<>();
            for (Future<Object> result : threads.invokeAll(calls)) {
                results.add(result.get());
            }
            return results;
        } catch (InterruptedException | ExecutionException e) {
            throw new AssertionError(e);
        } finally {
            threads.shutdownNow();
        }
    }
}
