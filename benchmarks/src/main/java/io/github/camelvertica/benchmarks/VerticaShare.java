package io.github.camelvertica.benchmarks;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.internal.jdbc.StepMetrics;
import io.github.camelvertica.internal.step.VerticaComponent;
import io.github.camelvertica.testkit.FaultProxy;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.apache.camel.Endpoint;

/**
 * Our own share of the work on Vertica, through its real driver: how many statements and round trips, and how much of the calling
 * thread's processor time. The server is a stand-in, so no figure here says anything about Vertica's speed.
 */
final class VerticaShare {
    private static final int DOCUMENTS = 20_000;
    private static final int ROUNDS = 5;

    private final Track track;
    private final Orders orders = Orders.uniform(DOCUMENTS);

    VerticaShare(Track track) {
        this.track = track;
    }

    void run() throws Exception {
        if (!track.chooses("our share on Vertica's driver")) {
            return;
        }
        System.out.println("\nour share on Vertica's driver, for " + DOCUMENTS + " documents");
        track.db.execute("CREATE TABLE orders (id INT, aisle INT, shelf INT, code VARCHAR(20))");
        measure("load", "vertica-load", "orders?strategy=append");
        measure("batched execute", "sql-execute", "add?sql=INSERT INTO orders VALUES ($id, $aisle, $shelf, $code)");
        // Lookups use a second thread too, so only their statements are counted.
        count("lookup by an integer", "vertica-lookup", "orders?keys=id&matches=all&cache=never");
        count("lookup by text", "vertica-lookup", "orders?keys=code&matches=all&cache=never");
        List<?> few = orders.all().subList(0, 10);
        count("append of ten documents", "vertica-load", "orders?strategy=append", few);
        track.db.execute("TRUNCATE TABLE orders");
        count("merge of ten documents", "vertica-load", "orders?strategy=merge&primaryKey=id", few);
    }

    private void measure(String name, String scheme, String rest) throws Exception {
        count(name, scheme, rest);
        Endpoint route = track.route(from -> from.to(scheme + ":" + rest + "&dataSource=#ours"));
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            track.db.execute("TRUNCATE TABLE orders");
            long start = threads.getCurrentThreadCpuTime();
            track.send(route, List.of(orders.all()));
            least = Math.min(least, threads.getCurrentThreadCpuTime() - start);
        }
        System.out.printf(
                Locale.ROOT, "    %,.0f documents for each second of processor time%n", DOCUMENTS * 1e9 / least);
    }

    private void count(String name, String scheme, String rest) throws Exception {
        count(name, scheme, rest, orders.all());
    }

    /** On one connection, and the second time, when it is open and the types are known. */
    private void count(String name, String scheme, String rest, List<?> documents) throws Exception {
        try (FaultProxy proxy = track.db.behindProxy();
                Account account = new Account(proxy.url())) {
            account.setMaximumPoolSize(1);
            String pool = UUID.randomUUID().toString();
            track.camel.getRegistry().bind(pool, account);
            Endpoint route =
                    track.route(from -> from.to(scheme + ":" + rest + "&dataSource=#" + pool + "&label=" + name));
            track.send(route, List.of(documents));
            StepMetrics metrics =
                    track.camel.getComponent(scheme, VerticaComponent.class).metrics(name);
            long statements = metrics.get(StepMetrics.Counter.QUERIES);
            long roundTrips = proxy.roundTrips();
            track.send(route, List.of(documents));
            System.out.println("  " + name + ": " + (metrics.get(StepMetrics.Counter.QUERIES) - statements)
                    + " statements, " + (proxy.roundTrips() - roundTrips) + " round trips");
        }
    }
}
