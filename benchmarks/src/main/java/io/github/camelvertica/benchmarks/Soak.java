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
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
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
 * then accounts for each one. With a checkpoint, none may be of unknown outcome.
 */
final class Soak {
    private static final int DOCUMENTS = Integer.getInteger("soak.documents", Track.ROWS);

    private static final int ONE_BAD_IN = 1_000;
    private static final Duration BETWEEN_FAULTS = Duration.ofMillis(400);

    /** @param senders each sends its own share of the documents, in order. The writes of several are gathered. */
    private record Way(String name, int senders, int chunk, boolean checkpoint) {}

    private final Track track;
    private final Way way;
    private final BitSet rejected = new BitSet();
    private final BitSet unknown = new BitSet();
    private final AtomicInteger faults = new AtomicInteger();

    private Soak(Track track, Way way) {
        this.track = track;
        this.way = way;
    }

    static void runAll(Track track) throws Exception {
        for (Way way : List.of(
                new Way("soak", 1, 500, false),
                new Way("soak with a checkpoint", 1, 500, true),
                new Way("soak of gathered writes", 16, 10, false),
                new Way("soak of gathered writes with a checkpoint", 16, 10, true))) {
            new Soak(track, way).run();
        }
    }

    private void run() throws Exception {
        for (String name : track.wants(way.name()).stream().toList()) {
            track.db.execute(
                    "DROP TABLE IF EXISTS soaked, soak_checkpoints", "CREATE TABLE soaked (n INT, quantity INT)");
            ScheduledExecutorService saboteur = Executors.newSingleThreadScheduledExecutor();
            long start = System.nanoTime();
            try (FaultProxy proxy = track.db.behindProxy();
                    Account account = new Account(proxy.url())) {
                track.camel.getRegistry().bind(id(), account);
                Endpoint route = route();
                ScheduledFuture<?> faulting = saboteur.scheduleWithFixedDelay(
                        () -> fault(proxy),
                        BETWEEN_FAULTS.toMillis(),
                        BETWEEN_FAULTS.toMillis(),
                        TimeUnit.MILLISECONDS);
                sendAll(route);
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

    /** Names this run's account, steps and reject route. */
    private String id() {
        return way.name().replace(' ', '-');
    }

    private void sendAll(Endpoint route) throws InterruptedException, ExecutionException {
        ExecutorService senders = Executors.newFixedThreadPool(way.senders());
        try {
            for (Future<Object> sender : senders.invokeAll(IntStream.range(0, way.senders())
                    .mapToObj(sender -> Executors.callable(() -> {
                        for (int first = sender * way.chunk();
                                first < DOCUMENTS;
                                first += way.senders() * way.chunk()) {
                            track.send(route, List.of(chunk(sender, first)));
                        }
                    }))
                    .toList())) {
                sender.get();
            }
        } finally {
            senders.shutdownNow();
        }
    }

    private Endpoint route() throws Exception {
        track.route(
                "direct:" + id(),
                from -> from.process(
                        exchange -> mark(rejected, exchange.getMessage().getBody())));
        String common =
                "&dataSource=#" + id() + "&label=" + id() + "&retries=100&retryInterval=200ms&rejectUri=direct:" + id();
        return track.route(from -> from.onException(UnknownOutcomeException.class)
                .handled(true)
                .process(exchange ->
                        ((List<?>) exchange.getMessage().getBody()).forEach(document -> mark(unknown, document)))
                .end()
                .to("vertica-lookup:items?keys=id&outputFields=quantity&mergeMode=flat" + common)
                .to("sql-execute:soak?sql=INSERT INTO soaked VALUES ($n, $quantity)" + common
                        + (way.checkpoint()
                                ? "&checkpoint=soak&checkpointTable=soak_checkpoints&checkpointKey=$sender&position=$n"
                                : "")));
    }

    private synchronized void mark(BitSet documents, Object document) {
        documents.set(numberOf(document));
    }

    private List<Map<String, Integer>> chunk(int sender, int first) {
        return IntStream.range(first, Math.min(first + way.chunk(), DOCUMENTS))
                .mapToObj(n -> Map.of("sender", sender, "n", n, "id", n % ONE_BAD_IN == 0 ? -1 : n))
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
                template.requestBody("vertica-select:soaked?retries=100&dataSource=#" + id(), "", List.class)) {
            int n = numberOf(row);
            if (written.get(n) || !Integer.valueOf(Track.quantityOf(n)).equals(((Map<?, ?>) row).get("quantity"))) {
                throw new IllegalStateException("Document " + n + " was written twice, or wrongly");
            }
            written.set(n);
        }
        track.db.reconnect();
        if (way.checkpoint() && !unknown.isEmpty()) {
            throw new IllegalStateException("An outcome was unknown in spite of the checkpoint");
        }
        for (int n = 0; n < DOCUMENTS; n++) {
            boolean bad = n % ONE_BAD_IN == 0;
            if (rejected.get(n) != bad || (bad ? written.get(n) : !written.get(n) && !unknown.get(n))) {
                throw new IllegalStateException("Document " + n + " is not accounted for");
            }
        }
        long retries = Stream.of("vertica-lookup", "sql-execute")
                .mapToLong(scheme -> track.camel
                        .getComponent(scheme, VerticaComponent.class)
                        .metrics(id())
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
