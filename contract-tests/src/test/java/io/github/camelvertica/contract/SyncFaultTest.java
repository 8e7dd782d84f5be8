package io.github.camelvertica.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.jdbc.UnknownOutcomeException;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.FaultProxy;
import io.github.camelvertica.testkit.TestDatabase;
import java.io.BufferedReader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Four writers commit late and use savepoints, while two instances of the routes copy their rows. Connections are cut, the
 * answers of commits are lost, and one instance is killed again and again. For a longer run, set {@code -Dsync.kills=6}.
 */
class SyncFaultTest {
    private static final int KILLS = Integer.getInteger("sync.kills", 1);
    private static final int WRITERS = 4;
    private static final String READY = "ready to be killed";

    private final AtomicBoolean writing = new AtomicBoolean(true);
    private final AtomicInteger lostAnswers = new AtomicInteger();

    /** Each way of tracking is a column of the source, or its commits, and has a target of that name. */
    @ParameterizedTest
    @CsvSource({"POSTGRESQL, commits id changed", "VERTICA_STAND_IN, commits"})
    void everyRowArrivesExactlyOnce(Engine engine, String ways) throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        try (TestDatabase db = engine.create();
                FaultProxy proxy = db.behindProxy();
                Account account = new Account(proxy.url())) {
            db.execute(
                    engine.isVertica()
                            ? "CREATE TABLE source (id INT)"
                            : "CREATE TABLE source (id INT GENERATED ALWAYS AS IDENTITY PRIMARY KEY, changed TIMESTAMPTZ DEFAULT now())");
            for (String way : ways.split(" ", -1)) {
                db.execute("CREATE TABLE by_" + way + " (id INT)");
            }
            AtomicLong ids = new AtomicLong();
            Supplier<String> insert = () -> "INSERT INTO source "
                    + (engine.isVertica() ? "VALUES (" + ids.incrementAndGet() + ")" : "DEFAULT VALUES");
            List<Future<?>> writers = IntStream.range(0, WRITERS)
                    .<Future<?>>mapToObj(seed -> threads.submit(() -> write(db, insert, new Random(seed))))
                    .toList();
            List<Throwable> failures = new CopyOnWriteArrayList<>();
            try (CamelContext survivor = instance(sabotaged(account, proxy), ways, failures)) {
                for (int kill = 0; kill < KILLS; kill++) {
                    runAndKill(db.accountUrl(), ways, 2 + kill % 5);
                }
                await().atMost(Duration.ofMinutes(2)).until(() -> lostAnswers.get() >= 3);
                writing.set(false);
                for (Future<?> writer : writers) {
                    writer.get();
                }
                List<Object> source = db.column("SELECT id FROM source ORDER BY id");
                for (String way : ways.split(" ", -1)) {
                    await(way)
                            .atMost(Duration.ofMinutes(1))
                            .pollDelay(Duration.ZERO)
                            .until(
                                    () -> db.value("SELECT COUNT(DISTINCT id) FROM by_" + way),
                                    count -> count.equals((long) source.size()));
                }
                survivor.stop();
                for (String way : ways.split(" ", -1)) {
                    assertThat(db.column("SELECT id FROM by_" + way + " ORDER BY id"))
                            .as(way)
                            .isNotEmpty()
                            .isEqualTo(source);
                }
                assertThat(failures).noneMatch(UnknownOutcomeException.class::isInstance);
                System.out.printf(
                        "%s: %d rows, %d kills, %d lost answers, %d failed exchanges%n",
                        engine, source.size(), KILLS, lostAnswers.get(), failures.size());
            }
        } finally {
            writing.set(false);
            threads.shutdown();
        }
    }

    private Void write(TestDatabase db, Supplier<String> insert, Random random)
            throws SQLException, InterruptedException {
        try (Connection connection = db.connect();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            while (writing.get()) {
                for (int part = 0; part < 2; part++) {
                    java.sql.Savepoint savepoint = connection.setSavepoint();
                    statement.execute(insert.get());
                    if (random.nextInt(5) == 0) {
                        connection.rollback(savepoint);
                    }
                    Thread.sleep(random.nextInt(75));
                }
                connection.commit();
            }
        }
        return null;
    }

    /** Of the transactions that move a position, every third loses the answer to its commit, and every seventh its connection. */
    private DataSource sabotaged(Account account, FaultProxy proxy) {
        Spy spy = new Spy(account);
        AtomicInteger moves = new AtomicInteger();
        spy.afterStatement(sql -> {
            int move = isMove(sql) && writing.get() ? moves.incrementAndGet() : 1;
            if (move % 7 == 0) {
                proxy.cut();
            } else if (move % 3 == 0) {
                lostAnswers.incrementAndGet();
                proxy.loseNextAnswer();
            }
        });
        return spy.dataSource();
    }

    private static boolean isMove(String sql) {
        return sql.startsWith("UPDATE") && sql.contains("last_position");
    }

    private static CamelContext instance(DataSource dataSource, String ways, List<Throwable> failures)
            throws Exception {
        CamelContext camel = new DefaultCamelContext();
        camel.getRegistry().bind("db", DataSource.class, dataSource);
        RouteBuilder.addRoutes(camel, routes -> {
            routes.onException(Exception.class)
                    .handled(true)
                    .process(
                            exchange -> failures.add(exchange.getProperty(Exchange.EXCEPTION_CAUGHT, Throwable.class)));
            for (String way : ways.split(" ", -1)) {
                routes.from(
                                "vertica-select:source?outputFields=id&initialDelay=0&delay=100&bridgeErrorHandler=true&checkpoint="
                                        + way + (way.equals("commits") ? "" : "&incrementalKey=" + way))
                        .to("vertica-load:by_" + way + "?strategy=append&checkpoint=" + way);
            }
        });
        camel.start();
        return camel;
    }

    private static void runAndKill(String url, String ways, int atMove) throws Exception {
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Victim.class.getName(),
                        url,
                        ways,
                        String.valueOf(atMove))
                .redirectErrorStream(true)
                .start();
        List<String> output = new ArrayList<>();
        try (BufferedReader lines = jvm.inputReader(UTF_8)) {
            assertThat(lines.lines().peek(output::add).anyMatch(READY::equals))
                    .as("%s", output)
                    .isTrue();
        } finally {
            jvm.destroyForcibly().waitFor();
        }
    }

    /** Runs the routes, until a load has written its rows and moved its position and has yet to commit. */
    static final class Victim {
        private Victim() {}

        public static void main(String[] arguments) throws Exception {
            Spy spy = new Spy(new Account(arguments[0]));
            AtomicInteger untilKill = new AtomicInteger(Integer.parseInt(arguments[2]));
            spy.afterStatement(sql -> {
                if (isMove(sql) && untilKill.decrementAndGet() == 0) {
                    System.out.println(READY);
                    new CompletableFuture<>().join();
                }
            });
            instance(spy.dataSource(), arguments[1], new CopyOnWriteArrayList<>());
            // It also ends if the test's JVM does.
            System.in.readAllBytes();
            System.exit(1);
        }
    }
}
