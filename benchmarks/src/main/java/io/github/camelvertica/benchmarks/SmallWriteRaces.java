package io.github.camelvertica.benchmarks;

import com.zaxxer.hikari.HikariDataSource;
import io.github.camelvertica.account.Account;
import io.github.camelvertica.internal.support.Slices;
import io.github.camelvertica.testkit.FaultProxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.camel.Endpoint;

/**
 * Small messages into an insert, an append and a merge, each beside camel-sql. Both sides have ten connections. On
 * PostgreSQL a proxy adds the distance; DuckDB is in the process, and has none.
 */
final class SmallWriteRaces {
    private static final String INSERT = "INSERT INTO tickets VALUES (:#id, :#code, :#quantity, :#price, :#sold)";
    private static final String UPSERT = INSERT
            + " ON CONFLICT (id) DO UPDATE SET code = EXCLUDED.code, quantity = EXCLUDED.quantity, price = EXCLUDED.price, sold = EXCLUDED.sold";
    private static final int CONNECTIONS = 10;

    private record Write(String name, String ours, String peer) {}

    private static final List<Write> WRITES = List.of(
            new Write("insert", "sql-execute:add?sql=" + INSERT.replace(":#", "$"), INSERT),
            new Write("append", "vertica-load:tickets?strategy=append", INSERT),
            new Write("merge", "vertica-load:tickets?strategy=merge&primaryKey=id", UPSERT));

    /** @param callers 0 for one seda consumer, behind which ours is pipelined */
    private record Work(
            String name, int callers, int documentsEach, int millisAway, int ourMessages, int peerMessages) {}

    private static final List<Work> WORKS = List.of(
            new Work("one caller, one document", 1, 1, 0, 10_000, 10_000),
            new Work("one caller, ten documents", 1, 10, 0, 3_000, 3_000),
            new Work("32 callers", 32, 1, 5, 3_200, 1_600),
            new Work("one seda consumer", 0, 1, 2, 20_000, 200));

    private final Track track;

    SmallWriteRaces(Track track) {
        this.track = track;
    }

    void run() throws Exception {
        for (Write write : WRITES) {
            for (Work work : WORKS) {
                String name = "small " + write.name() + ", " + work.name()
                        + (!track.isPostgres()
                                ? " on DuckDB"
                                : work.millisAway() == 0
                                        ? " on PostgreSQL"
                                        : ", " + work.millisAway() + " ms away on PostgreSQL");
                if (track.chooses(name)) {
                    race(name, write, work);
                }
            }
        }
    }

    private void race(String name, Write write, Work work) throws Exception {
        boolean distant = track.isPostgres() && work.millisAway() > 0;
        String url = track.db.jdbcUrl();
        track.db.execute(Sales.createTable("tickets"));
        try (FaultProxy proxy = distant ? new FaultProxy(url) : null;
                Account ours = new Account(proxy == null ? url : proxy.url());
                HikariDataSource peers = new HikariDataSource()) {
            ours.setMaximumPoolSize(CONNECTIONS);
            peers.setMaximumPoolSize(CONNECTIONS);
            peers.setJdbcUrl(
                    (proxy == null ? url : proxy.url()) + (track.isPostgres() ? "&reWriteBatchedInserts=true" : ""));
            if (proxy != null) {
                proxy.delay(Duration.ofMillis(work.millisAway()));
            }
            String id = UUID.randomUUID().toString();
            track.camel.getRegistry().bind("ours" + id, ours);
            track.camel.getRegistry().bind("peers" + id, peers);
            Race race = new Race(name).around(() -> track.db.execute("TRUNCATE tickets"), () -> {});
            Callable<Long> ourRound = add(
                    race,
                    write.name(),
                    write.ours() + "&pipelined=" + (work.callers() == 0) + "&dataSource=#ours" + id,
                    work,
                    work.ourMessages());
            add(
                    race,
                    "camel-sql",
                    "sql:" + write.peer() + "?parametersCount=5&batch=" + (work.documentsEach() > 1)
                            + "&dataSource=#peers" + id,
                    work,
                    work.peerMessages());
            // Without parametersCount it asks for the statement's parameters, which costs a round trip.
            add(
                    race,
                    "camel-sql, not tuned",
                    "sql:" + write.peer() + "?batch=" + (work.documentsEach() > 1) + "&dataSource=#peers" + id,
                    work,
                    work.peerMessages());
            race.run();
            if (distant) {
                countCommits(ourRound, work.ourMessages());
            }
        }
        track.db.execute("DROP TABLE tickets");
    }

    /** One more round, after which the rows of each PostgreSQL transaction have an {@code xmin} of their own. */
    private void countCommits(Callable<Long> round, int messages) throws Exception {
        track.db.execute("TRUNCATE tickets");
        round.call();
        Object commits = track.db.value("SELECT COUNT(DISTINCT xmin::text) FROM tickets");
        System.out.println("  ours made " + commits + " commits for " + messages + " exchanges");
    }

    /** Gives the contender's round. */
    private Callable<Long> add(Race race, String name, String uri, Work work, int most) throws Exception {
        // DuckDB is so much slower for one caller that a tenth of the messages make as long a round.
        int messages = track.isPostgres() || work.callers() != 1 ? most : most / 10;
        int count = messages * work.documentsEach();
        List<Map<String, Object>> sales = Sales.first(count);
        List<?> bodies = work.documentsEach() == 1 ? sales : Slices.ofSize(sales, work.documentsEach());
        Semaphore written = new Semaphore(0);
        Endpoint route = track.route(
                (work.callers() == 0 ? "seda:" : "direct:")
                        + UUID.randomUUID()
                        + (work.callers() == 0 ? "?blockWhenFull=true&pollTimeout=10" : ""),
                from -> from.to(uri).process(exchange -> written.release()));
        Callable<Long> round = () -> {
            send(route, bodies, Math.max(1, work.callers()));
            if (!written.tryAcquire(messages, 1, TimeUnit.MINUTES)) {
                throw new IllegalStateException(name + " did not write every message");
            }
            return track.quantityIn("tickets");
        };
        race.add(name, count, Track.checksumOf(count), round);
        return round;
    }

    private void send(Endpoint route, List<?> bodies, int callers) throws Exception {
        List<Callable<Long>> shares = Slices.ofSize(bodies, bodies.size() / callers).stream()
                .<Callable<Long>>map(share -> () -> track.send(route, share))
                .toList();
        ExecutorService threads = Executors.newFixedThreadPool(callers);
        try {
            for (Future<Long> share : threads.invokeAll(shares)) {
                share.get();
            }
        } finally {
            threads.shutdown();
        }
    }
}
