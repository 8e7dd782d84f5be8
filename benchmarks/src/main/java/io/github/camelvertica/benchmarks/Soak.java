package io.github.camelvertica.benchmarks;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import io.github.camelvertica.account.Account;
import io.github.camelvertica.internal.jdbc.StepMetrics;
import io.github.camelvertica.internal.step.VerticaComponent;
import io.github.camelvertica.jdbc.UnknownOutcomeException;
import io.github.camelvertica.testkit.FaultProxy;
import io.github.camelvertica.testkit.PostgresServer;
import java.sql.SQLException;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.camel.Endpoint;
import org.apache.camel.ProducerTemplate;

/**
 * Sends a million documents through a lookup and an insert while connections are cut and the server is crashed, and
 * then accounts for each one.
 */
final class Soak {
    private static final int CHUNK = 500;
    private static final int ONE_BAD_IN = 1_000;
    private static final Duration BETWEEN_FAULTS = Duration.ofMillis(400);
    private static final String RETRY = "&dataSource=#faulty&retries=100&retryInterval=200ms&rejectUri=direct:rejected";

    private final Track track;
    private final BitSet rejected = new BitSet();
    private final BitSet unknown = new BitSet();
    private final AtomicInteger faults = new AtomicInteger();

    Soak(Track track) {
        this.track = track;
    }

    void run() throws Exception {
        for (String name : track.wants("soak").stream().toList()) {
            track.db.execute("CREATE TABLE soaked (n INT, quantity INT)");
            ScheduledExecutorService saboteur = Executors.newSingleThreadScheduledExecutor();
            long start = System.nanoTime();
            try (FaultProxy proxy = track.db.behindProxy();
                    Account account = new Account(proxy.url())) {
                track.camel.getRegistry().bind("faulty", account);
                Endpoint route = route();
                ScheduledFuture<?> faulting = saboteur.scheduleWithFixedDelay(
                        () -> fault(proxy),
                        BETWEEN_FAULTS.toMillis(),
                        BETWEEN_FAULTS.toMillis(),
                        TimeUnit.MILLISECONDS);
                for (int first = 0; first < Track.ROWS; first += CHUNK) {
                    track.send(route, List.of(chunk(first)));
                }
                if (faulting.isDone()) {
                    faulting.get();
                }
                saboteur.shutdown();
                saboteur.awaitTermination(1, TimeUnit.MINUTES);
                report(name, account, Duration.ofNanos(System.nanoTime() - start));
            } finally {
                saboteur.shutdownNow();
            }
        }
    }

    private Endpoint route() throws Exception {
        track.route(
                "direct:rejected",
                from -> from.process(
                        exchange -> rejected.set(numberOf(exchange.getMessage().getBody()))));
        return track.route(from -> from.onException(UnknownOutcomeException.class)
                .handled(true)
                .process(exchange -> ((List<?>) exchange.getMessage().getBody())
                        .forEach(document -> unknown.set(numberOf(document))))
                .end()
                .to("vertica-lookup:items?keys=id&outputFields=quantity&mergeMode=flat&label=soak" + RETRY)
                .to("sql-execute:soak?sql=INSERT INTO soaked VALUES ($n, $quantity)" + RETRY));
    }

    private static List<Map<String, Integer>> chunk(int first) {
        return IntStream.range(first, first + CHUNK)
                .mapToObj(n -> Map.of("n", n, "id", n % ONE_BAD_IN == 0 ? -1 : n))
                .toList();
    }

    private static int numberOf(Object document) {
        return (Integer) requireNonNull(((Map<?, ?>) document).get("n"));
    }

    private void fault(FaultProxy proxy) {
        try {
            switch (faults.incrementAndGet() % 4) {
                case 0 -> PostgresServer.shared().crash();
                case 1 -> proxy.cut();
                default -> proxy.loseNextAnswer();
            }
        } catch (SQLException stillRecovering) {
            faults.decrementAndGet();
        }
    }

    private void report(String name, Account account, Duration took) throws SQLException {
        BitSet written = new BitSet();
        // Through an endpoint, whose retries wait for a server that is still recovering.
        ProducerTemplate template = track.camel.createProducerTemplate();
        for (Object row :
                template.requestBody("vertica-select:soaked?dataSource=#faulty&retries=100", "", List.class)) {
            int n = numberOf(row);
            if (written.get(n) || !Integer.valueOf(Track.quantityOf(n)).equals(((Map<?, ?>) row).get("quantity"))) {
                throw new IllegalStateException("Document " + n + " was written twice, or wrongly");
            }
            written.set(n);
        }
        track.db.reconnect();
        for (int n = 0; n < Track.ROWS; n++) {
            boolean bad = n % ONE_BAD_IN == 0;
            if (rejected.get(n) != bad || (bad ? written.get(n) : !written.get(n) && !unknown.get(n))) {
                throw new IllegalStateException("Document " + n + " is not accounted for");
            }
        }
        long retries = Stream.of("vertica-lookup", "sql-execute")
                .mapToLong(scheme -> track.camel
                        .getComponent(scheme, VerticaComponent.class)
                        .metrics("soak")
                        .get(StepMetrics.Counter.RETRIES))
                .sum();
        System.out.printf(
                Locale.ROOT,
                "%n%s%n  %d faults and %d retries in %d s: %,d written, %,d rejected, %,d of unknown outcome (%,d of those were written), %d connections in use%n",
                name,
                faults.get(),
                retries,
                took.toSeconds(),
                written.cardinality(),
                rejected.cardinality(),
                unknown.cardinality(),
                unknown.stream().filter(written::get).count(),
                account.unwrap(HikariDataSource.class).getHikariPoolMXBean().getActiveConnections());
    }
}
