package io.github.camelvertica.benchmarks;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.account.Account;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.jdbc.JdbcConstants;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.model.RouteDefinition;

/** Runs large jobs, each in a JVM of its own whose heap is small. */
public final class SmallHeap {
    private enum Job {
        STREAM("stream a million rows", 32, SelectRaces.CHECKSUM),
        LIST("select a million rows into a list", 384, SelectRaces.CHECKSUM),
        PREFETCH("look up a million lines of a file, cache off", 64, SelectRaces.CHECKSUM),
        EXECUTE("insert a million lines of a file", 32, Track.ROWS),
        LOAD("copy three million rows", 64, 3L * Track.ROWS),
        CSV("load three million rows of CSV into a new table", 64, 3L * Track.ROWS),
        EXPORT_CSV("export three million rows as CSV", 64, 3 * SelectRaces.CHECKSUM),
        EXPORT_JSONL("export three million rows as JSON Lines", 64, 3 * SelectRaces.CHECKSUM),
        PEER_LIST("select a million rows into a list, camel-sql", 1_152, SelectRaces.CHECKSUM),
        LONG_LIST("look up one list of ten million documents", 6_000, 10 * SelectRaces.CHECKSUM);

        final String description;
        final int megabytes;
        final long checksum;

        Job(String description, int megabytes, long checksum) {
            this.description = description;
            this.megabytes = megabytes;
            this.checksum = checksum;
        }
    }

    private static final int OUT_OF_MEMORY = 3;

    private final Track track;

    SmallHeap(Track track) {
        this.track = track;
    }

    void run() throws Exception {
        for (String name : track.wants("small heaps").stream().toList()) {
            System.out.println("\n" + name);
            track.db.execute(
                    "CREATE VIEW thrice AS SELECT items.* FROM items, generate_series(1, 3)",
                    "CREATE TABLE ids (id BIGINT)");
            Path lines = Files.createTempFile("orders", ".jsonl");
            Path csv = CsvLoadRaces.write(3 * Track.ROWS);
            try {
                Files.write(
                        lines,
                        IntStream.range(0, Track.ROWS)
                                .mapToObj(id -> "{\"id\": " + id + "}")
                                .toList());
                for (Job job : Job.values()) {
                    fork(job, job == Job.CSV ? csv : lines);
                }
            } finally {
                Files.delete(lines);
                Files.delete(csv);
            }
        }
    }

    /** A JVM that runs a main class of ours, and ends if its heap is not enough. */
    static ProcessBuilder jvm(int megabytes, Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + megabytes + "m",
                "-XX:+ExitOnOutOfMemoryError",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    private void fork(Job job, Path lines) throws IOException, InterruptedException {
        long start = System.nanoTime();
        int exit = jvm(job.megabytes, SmallHeap.class, job.name(), track.db.accountUrl(), lines.toString())
                .inheritIO()
                .start()
                .waitFor();
        if (exit == OUT_OF_MEMORY) {
            System.out.printf(Locale.ROOT, "  %-46s in %4d MB: out of memory%n", job.description, job.megabytes);
            return;
        } else if (exit != 0) {
            throw new IllegalStateException("Could not " + job.description);
        }
        System.out.printf(
                Locale.ROOT,
                "  %-46s in %4d MB: %.1f s with the JVM's start%n",
                job.description,
                job.megabytes,
                (System.nanoTime() - start) / 1e9);
    }

    /** Takes a job's name, an account's URL and a file of JSON Lines or CSV. */
    public static void main(String[] args) throws Exception {
        Job job = Job.valueOf(args[0]);
        LongAdder sum = new LongAdder();
        try (Account account = new Account(args[1]);
                CamelContext camel = new DefaultCamelContext()) {
            camel.getRegistry().bind("db", account);
            RouteBuilder.addRoutes(camel, routes -> define(job, routes.from("direct:job"), sum));
            camel.start();
            camel.createProducerTemplate().sendBody("direct:job", new File(args[2]));
        }
        if (sum.sum() != job.checksum) {
            throw new IllegalStateException(job + " gave " + sum + ", not " + job.checksum);
        }
    }

    private static void define(Job job, RouteDefinition from, LongAdder sum) {
        String lookup = "vertica-lookup:items?keys=id&cache=never";
        Processor count = exchange -> sum.add(
                ((Number) requireNonNull(((Map<?, ?>) exchange.getMessage().getBody()).get("quantity"))).longValue());
        Processor countWritten =
                exchange -> sum.add(exchange.getMessage().getHeader(JdbcConstants.JDBC_UPDATE_COUNT, Long.class));
        switch (job) {
            case STREAM ->
                from.to("vertica-select:items?outputType=StreamList")
                        .split()
                        .body()
                        .streaming()
                        .process(count);
            case LIST ->
                from.to("vertica-select:items").split().body().streaming().process(count);
            case EXPORT_CSV, EXPORT_JSONL ->
                from.to("vertica-select:thrice?outputFormat=" + (job == Job.EXPORT_CSV ? "csv" : "jsonl"))
                        .to("file:{{sys:java.io.tmpdir}}?fileName=export-${exchangeId}")
                        .process(exchange -> {
                            Path file =
                                    Path.of(exchange.getMessage().getHeader(Exchange.FILE_NAME_PRODUCED, String.class));
                            sum.add(ExportRaces.quantitiesIn(file));
                            Files.delete(file);
                        });
            case PEER_LIST ->
                from.setBody()
                        .constant("")
                        .to("sql:SELECT * FROM items?dataSource=#db")
                        .split()
                        .body()
                        .streaming()
                        .process(count);
            case LONG_LIST ->
                from.setBody(exchange -> IntStream.range(0, 10 * Track.ROWS)
                                .mapToObj(n -> Map.of("id", n % Track.ROWS))
                                .toList())
                        .to(lookup + "&outputValue=quantity")
                        .process(exchange -> ((List<?>) exchange.getMessage().getBody())
                                .forEach(quantity -> sum.add((Integer) quantity)));
            case PREFETCH ->
                from.split()
                        .tokenize("\n", 1_000, false)
                        .streaming()
                        .to(lookup + "&prefetch=true")
                        .split()
                        .body()
                        .to(lookup)
                        .process(count);
            case EXECUTE ->
                from.to("sql-execute:add?sql=INSERT INTO ids VALUES ($id)").process(countWritten);
            case CSV ->
                from.to("vertica-load:from_csv?strategy=append&inputFormat=csv&inferTypes=true")
                        .process(countWritten);
            case LOAD ->
                from.to("vertica-select:thrice?outputType=StreamList")
                        .to("vertica-load:copied?strategy=append")
                        .process(countWritten);
        }
    }
}
