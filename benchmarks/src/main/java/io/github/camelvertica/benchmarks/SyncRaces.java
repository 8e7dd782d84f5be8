package io.github.camelvertica.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.camelvertica.account.Account;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.jdbc.JdbcConstants;
import org.apache.camel.impl.DefaultCamelContext;

/** What following a table and keeping a checkpoint cost, on PostgreSQL. */
public final class SyncRaces {
    private static final int FIRST_SYNC_ROWS = Integer.getInteger("sync.rows", 3 * Track.ROWS);
    private static final int FIRST_SYNC_ROUNDS = 3;
    private static final int LOAD_ROWS = 200_000;
    private static final int IDLE_POLLS = 100;
    private static final int COMMITS = 100;
    private static final int POLL_DELAY_MILLIS = 50;

    private static final String PLAIN = "plain";

    private final Track track;

    SyncRaces(Track track) {
        this.track = track;
    }

    void run() throws Exception {
        for (String name :
                track.wants("sync: first sync in a 64 MB heap").stream().toList()) {
            firstSync(name);
        }
        for (String name :
                track.wants("sync: bulk load with a checkpoint").stream().toList()) {
            bulkLoad(name);
        }
        for (String name : track.wants("sync: idle poll by column").stream().toList()) {
            idlePoll(name);
        }
        for (String name : track.wants("sync: from commit to delivery").stream().toList()) {
            System.out.println("\n" + name + ", with delay=" + POLL_DELAY_MILLIS);
            for (String key : List.of("", "id", "changed")) {
                delivery(key);
            }
        }
    }

    private void firstSync(String name) throws Exception {
        track.db.execute(
                "CREATE TABLE followed AS SELECT id + " + Track.ROWS
                        + " * copy AS id, shelf, aisle, code, quantity, price, added, active"
                        + " FROM generate_series(0, 2) copy, items LIMIT " + FIRST_SYNC_ROWS,
                "ALTER TABLE followed ADD PRIMARY KEY (id)",
                "VACUUM ANALYZE followed");
        Map<String, List<Double>> rates = new LinkedHashMap<>();
        for (int round = 0; round < FIRST_SYNC_ROUNDS; round++) {
            for (String way : List.of(PLAIN, "commits", "column")) {
                track.db.execute("DROP TABLE IF EXISTS synced, camel_vertica_checkpoints", "CHECKPOINT");
                rates.computeIfAbsent(way, unused -> new ArrayList<>()).add(FIRST_SYNC_ROWS * 1e9 / fork(way));
                if (!Long.valueOf(FIRST_SYNC_ROWS).equals(track.db.value("SELECT COUNT(*) FROM synced"))) {
                    throw new IllegalStateException("The sync by " + way + " copied the wrong rows");
                }
            }
        }
        System.out.println("\n" + name);
        double plain = percentile(requireNonNull(rates.get(PLAIN)), 50);
        rates.forEach((way, all) -> System.out.printf(
                Locale.ROOT,
                "  %-38s %,10.0f/s, %.2f of the plain one%n",
                way.equals(PLAIN) ? "a plain select into a load" : "a consumer by " + way,
                percentile(all, 50),
                percentile(all, 50) / plain));
        track.db.execute("DROP TABLE followed, synced");
    }

    /** How many nanoseconds the copy took, without the start of its JVM. */
    private long fork(String way) throws IOException, InterruptedException {
        Process jvm = SmallHeap.jvm(64, SyncRaces.class, way, track.db.accountUrl())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(jvm.getInputStream().readAllBytes(), UTF_8);
        if (jvm.waitFor() != 0) {
            throw new IllegalStateException("The sync by " + way + " failed: " + output);
        }
        return Long.parseLong(output.strip());
    }

    /** Takes a way of copying and an account's URL, and prints how long that took. */
    public static void main(String[] args) throws Exception {
        String load = "vertica-load:synced?strategy=append";
        try (Account account = new Account(args[1]);
                CamelContext camel = new DefaultCamelContext()) {
            camel.getRegistry().bind("db", account);
            RouteBuilder.addRoutes(camel, routes -> {
                routes.from("direct:plain")
                        .to("vertica-select:followed?outputType=StreamList")
                        .to(load);
                routes.from("vertica-select:followed?startScheduler=false&checkpoint=first"
                                + (args[0].equals("column") ? "&incrementalKey=id" : ""))
                        .routeId("sync")
                        .to(load + "&checkpoint=first");
            });
            camel.start();
            account.getConnection().close();
            long start = System.nanoTime();
            if (args[0].equals(PLAIN)) {
                camel.createProducerTemplate().sendBody("direct:plain", "");
            } else {
                ((Runnable) camel.getRoute("sync").getConsumer()).run();
            }
            System.out.println(System.nanoTime() - start);
        }
    }

    private void bulkLoad(String name) throws Exception {
        track.db.execute(Sales.createTable("once"));
        List<?> sales = Sales.first(LOAD_ROWS);
        AtomicLong files = new AtomicLong();
        Map<String, String> ways = new LinkedHashMap<>();
        ways.put("a key for the message", "&checkpoint=files&checkpointKey=:#file");
        ways.put("a position in each document", "&checkpoint=ids&checkpointKey=:#file&position=$id");
        for (Map.Entry<String, String> way : ways.entrySet()) {
            Endpoint with = load(way.getValue(), files);
            Endpoint without = load("", files);
            new Race(name + ", " + way.getKey())
                    .add("with the checkpoint", LOAD_ROWS, LOAD_ROWS, () -> track.send(with, List.of(sales)))
                    .add("without", LOAD_ROWS, LOAD_ROWS, () -> track.send(without, List.of(sales)))
                    .around(() -> track.db.execute("TRUNCATE once", "CHECKPOINT"), () -> {})
                    .run();
        }
    }

    /** Each message is a new file, so nothing is skipped. */
    private Endpoint load(String options, AtomicLong files) throws Exception {
        return track.route(from -> from.process(
                        exchange -> exchange.getMessage().setHeader("file", files.incrementAndGet()))
                .to("vertica-load:once?dataSource=#ours&strategy=append" + options)
                .process(exchange ->
                        track.sum.add(exchange.getMessage().getHeader(JdbcConstants.JDBC_UPDATE_COUNT, Long.class))));
    }

    private void idlePoll(String name) throws Exception {
        context(camel -> ((Runnable) camel.getRoutes().get(0).getConsumer()).run());
        long before = rowsReadFromItems();
        long[] nanos = {0};
        context(camel -> {
            Runnable poll = (Runnable) camel.getRoutes().get(0).getConsumer();
            poll.run();
            long start = System.nanoTime();
            for (int i = 0; i < IDLE_POLLS; i++) {
                poll.run();
            }
            nanos[0] = System.nanoTime() - start;
        });
        System.out.printf(
                Locale.ROOT,
                "%n%s%n  %d polls of a million rows read %d of them, in %.1f ms each%n",
                name,
                IDLE_POLLS,
                rowsReadFromItems() - before,
                nanos[0] / 1e6 / IDLE_POLLS);
    }

    /** With an account of its own, since the server counts a session's reads for certain only when that has ended. */
    private void context(Consumer<CamelContext> polls) throws Exception {
        try (Account account = new Account(track.db.accountUrl() + "&jdbc.ApplicationName=idle");
                CamelContext camel = new DefaultCamelContext()) {
            camel.getRegistry().bind("db", account);
            RouteBuilder.addRoutes(
                    camel,
                    routes -> routes.from(
                                    "vertica-select:items?startScheduler=false&checkpoint=idle&incrementalKey=id&startFrom=now")
                            .log("Unexpected rows"));
            camel.start();
            polls.accept(camel);
            if (!String.valueOf(Track.ROWS - 1)
                    .equals(track.db.value(
                            "SELECT last_position FROM camel_vertica_checkpoints WHERE checkpoint_name = 'idle'"))) {
                throw new IllegalStateException("The consumer is not at the end of the table");
            }
        }
        while (!track.db
                .rows("SELECT 1 FROM pg_stat_activity WHERE application_name = 'idle'")
                .isEmpty()) {
            Thread.sleep(10);
        }
    }

    private long rowsReadFromItems() throws SQLException {
        track.db.execute("SELECT pg_stat_force_next_flush()");
        return (Long) requireNonNull(track.db.value(
                "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_user_tables WHERE relid = 'items'::regclass"));
    }

    /** @param key empty to follow commits */
    private void delivery(String key) throws Exception {
        String table = "arrivals_" + key;
        track.db.execute(
                "CREATE TABLE " + table + " (id SERIAL PRIMARY KEY, changed TIMESTAMPTZ NOT NULL DEFAULT now())");
        BlockingQueue<Long> arrivals = new LinkedBlockingQueue<>();
        track.route(
                "vertica-select:" + table
                        + "?dataSource=#ours&checkpointStore=#ours&outputType=SelectList&initialDelay=0&delay="
                        + POLL_DELAY_MILLIS + "&checkpoint=" + table + (key.isEmpty() ? "" : "&incrementalKey=" + key),
                from -> from.routeId(table).process(exchange -> arrivals.add(System.nanoTime())));
        Random random = new Random(1);
        List<Double> millis = new ArrayList<>();
        for (int i = 0; i < COMMITS; i++) {
            Thread.sleep(random.nextInt(POLL_DELAY_MILLIS));
            track.db.execute("INSERT INTO " + table + " DEFAULT VALUES");
            long committed = System.nanoTime();
            millis.add((requireNonNull(arrivals.poll(1, TimeUnit.MINUTES), "A row never came") - committed) / 1e6);
        }
        track.camel.getRouteController().stopRoute(table);
        System.out.printf(
                Locale.ROOT,
                "  %-38s %.0f ms in the median, %.0f ms for 95 in 100%n",
                key.isEmpty() ? "by commits" : key.equals("id") ? "by a sequence" : "by a timestamp",
                percentile(millis, 50),
                percentile(millis, 95));
    }

    private static double percentile(List<Double> values, int percent) {
        return values.stream().sorted().toList().get(values.size() * percent / 100);
    }
}
