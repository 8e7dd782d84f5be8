package io.github.camelvertica.examples.quickstart;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.internal.jdbc.StepMetrics;
import io.github.camelvertica.internal.step.VerticaComponent;
import io.github.camelvertica.internal.value.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.NotifyBuilder;
import org.apache.camel.main.Main;
import org.apache.camel.util.FileUtil;

/** Sets up two tables, drops a file of orders in the route's inbox, and reports what became of them. */
public final class Quickstart {
    /** What one run did. */
    record Report(List<?> samples, long enriched, long deadLettered, long lookupQueries, Duration took) {}

    private Quickstart() {}

    /** Takes a folder of its own to work in, which it empties, and the database's URL from {@code DATABASE_URL}. */
    public static void main(String[] args) throws Exception {
        Path folder = Path.of(args[0]);
        Report report = run(System.getenv().getOrDefault("DATABASE_URL", "duckdb:///:memory:"), folder);
        report.samples().forEach(order -> System.out.println(Json.write(order)));
        System.out.println("enriched: " + report.enriched());
        System.out.println("dead-lettered: " + report.deadLettered() + " (with their reasons, in "
                + folder.resolve("dead-letter") + ")");
        System.out.println("lookup queries: " + report.lookupQueries());
        System.out.println("rate: " + SampleData.ORDERS * 1_000L / report.took().toMillis()
                + " orders/s, read, enriched and written");
        if (report.enriched() + report.deadLettered() != SampleData.ORDERS) {
            throw new IllegalStateException("These do not add up to the " + SampleData.ORDERS + " orders in the file.");
        }
    }

    static Report run(String url, Path folder) throws Exception {
        FileUtil.removeDir(folder.toFile());
        SampleData.writeOrders(folder.resolve("inbox/orders.jsonl"));
        Path deadLetters = Files.createDirectories(folder.resolve("dead-letter"));

        Main main = new Main();
        try (Account account = new Account(url)) {
            main.bind("warehouse", account);
            main.addInitialProperty("folder", folder.toString());
            main.configure()
                    .withRoutesIncludePattern("classpath:orders.camel.yaml")
                    .withAutoStartupExcludePattern("orders");
            main.start();
            CamelContext camel = main.getCamelContext();
            ProducerTemplate send = main.getCamelTemplate();
            send.requestBody("sql-execute:tables?sql=classpath:tables.sql", "");
            send.requestBody(
                    "sql-execute:customers?sql=INSERT INTO quickstart_customers VALUES ($id, $name, $city)",
                    SampleData.customers());

            NotifyBuilder fileIsDone = new NotifyBuilder(camel)
                    .filter(exchange -> exchange.getProperty(Exchange.CORRELATION_ID) == null)
                    .fromRoute("orders")
                    .whenDone(1)
                    .create();
            long start = System.nanoTime();
            camel.getRouteController().startRoute("orders");
            if (!fileIsDone.matches(1, TimeUnit.HOURS)) {
                throw new IllegalStateException("The route has not finished the file after an hour.");
            }
            Duration took = Duration.ofNanos(System.nanoTime() - start);

            Map<?, ?> written = send.requestBody(
                    "vertica-select:quickstart_orders?outputFields=COUNT(*) AS n&outputType=SelectOne", "", Map.class);
            try (Stream<Path> files = Files.list(deadLetters)) {
                return new Report(
                        send.requestBody("vertica-select:quickstart_orders?orderBy=id&limit=3", "", List.class),
                        ((Number) requireNonNull(written.get("n"))).longValue(),
                        files.count(),
                        camel.getComponent("vertica-lookup", VerticaComponent.class)
                                .metrics("quickstart_customers")
                                .get(StepMetrics.Counter.QUERIES),
                        took);
            }
        } finally {
            main.stop();
        }
    }
}
