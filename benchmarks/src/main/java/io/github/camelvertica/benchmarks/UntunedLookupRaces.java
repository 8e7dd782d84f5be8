package io.github.camelvertica.benchmarks;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.internal.jdbc.TableChanges;
import io.github.camelvertica.internal.support.Slices;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import org.apache.camel.Message;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;

/**
 * A lookup of all six columns of a table that no other race uses, by a key that is not in the table's
 * order. The peer keeps its rows in a plain {@code HashMap}, which has no bound and no expiry.
 */
final class UntunedLookupRaces {
    private static final int ROWS = 600_000;
    private static final int DOCUMENTS = 30_000;
    private static final String LOOKUP =
            "vertica-lookup:parts?dataSource=#ours&keys=part_no=$part&onMiss=passThrough&mergeMode=flat";

    private final Track track;
    private boolean filled;

    UntunedLookupRaces(Track track) {
        this.track = track;
    }

    void run() throws Exception {
        for (boolean skewed : List.of(false, true)) {
            for (boolean newContext : List.of(false, true)) {
                String name = track.nameOf("lookup of whole rows, " + (skewed ? "skewed" : "uniform") + " keys"
                        + (newContext ? ", a new context each round" : ""));
                if (track.chooses(name)) {
                    race(new Race(name), skewed, newContext);
                }
            }
        }
    }

    private void fill() throws SQLException {
        track.db.execute("CREATE TABLE parts AS SELECT CAST(CAST(n AS BIGINT) * 7919 % " + ROWS
                + " AS INT) AS part_no, CAST('part number ' || n AS VARCHAR(40)) AS title,"
                + " CAST('maker ' || n % 311 AS VARCHAR(20)) AS maker, 1 AS quantity, CAST(n % 90000 * 0.013 AS NUMERIC(12,3)) AS weight,"
                + " TIMESTAMP '2021-01-01 00:00:00' + n * INTERVAL '1 minute' AS changed FROM generate_series(0, "
                + (ROWS - 1) + ") AS g(n)");
        if (track.isPostgres()) {
            track.db.execute("ALTER TABLE parts ADD PRIMARY KEY (part_no)", "VACUUM ANALYZE parts");
        }
        filled = true;
    }

    private void race(Race race, boolean skewed, boolean newContext) throws Exception {
        if (!filled) {
            fill();
        }
        Random random = new Random(7);
        List<Map<String, Object>> documents = IntStream.range(0, DOCUMENTS)
                .mapToObj(line -> Map.<String, Object>of(
                        "line",
                        line,
                        "part",
                        skewed ? (int) Math.pow(ROWS, random.nextDouble()) : random.nextInt(ROWS + ROWS / 20)))
                .toList();
        long found = documents.stream()
                .filter(document -> (Integer) requireNonNull(document.get("part")) < ROWS)
                .count();
        Map<Object, Map<?, ?>> kept = new HashMap<>();
        CamelContext[] camel = {start(kept)};
        race.add("prefetch, split, look up", DOCUMENTS, found, () -> send(camel[0], "direct:ours", List.of(documents)));
        for (int chunk : track.isPostgres() ? List.of(500, 1_000) : List.of(5_000, 30_000)) {
            race.add(
                    "hand-built, chunks of " + chunk,
                    DOCUMENTS,
                    found,
                    () -> send(camel[0], "direct:peer", Slices.ofSize(documents, chunk)));
        }
        race.around(
                        () -> {
                            kept.clear();
                            TableChanges.of(track.ours).record(Set.of("parts"));
                            if (newContext) {
                                camel[0].stop();
                                camel[0] = start(kept);
                            }
                        },
                        () -> {})
                .run();
        camel[0].stop();
    }

    private long send(CamelContext camel, String route, List<?> bodies) throws IOException {
        track.sum.reset();
        try (ProducerTemplate template = camel.createProducerTemplate()) {
            bodies.forEach(body -> template.sendBody(route, body));
        }
        return track.sum.sum();
    }

    private CamelContext start(Map<Object, Map<?, ?>> kept) throws Exception {
        CamelContext camel = new DefaultCamelContext();
        camel.getRegistry().bind("ours", track.ours);
        camel.getRegistry().bind("peers", track.peers);
        RouteBuilder.addRoutes(camel, routes -> {
            routes.from("direct:ours")
                    .to(LOOKUP + "&prefetch=true")
                    .split()
                    .body()
                    .to(LOOKUP)
                    .process(track::countBody);
            routes.from("direct:peer")
                    .process(exchange -> exchange.getMessage()
                            .setHeader(
                                    "keys",
                                    unknownKeys((List<?>) exchange.getMessage().getBody(), kept)))
                    .to("sql:SELECT * FROM parts WHERE part_no IN (:#in:keys)?dataSource=#peers&outputHeader=rows")
                    .process(exchange -> rejoin(exchange.getMessage(), kept))
                    .split()
                    .body()
                    .process(track::countBody);
        });
        camel.start();
        return camel;
    }

    private static Set<Object> unknownKeys(List<?> chunk, Map<Object, Map<?, ?>> kept) {
        Set<Object> unknown = new HashSet<>();
        chunk.forEach(document -> unknown.add(((Map<?, ?>) document).get("part")));
        unknown.removeIf(kept::containsKey);
        return unknown;
    }

    private static void rejoin(Message message, Map<Object, Map<?, ?>> kept) {
        for (Object row : (List<?>) message.removeHeader("rows")) {
            kept.put(((Map<?, ?>) row).get("part_no"), (Map<?, ?>) row);
        }
        message.removeHeaders("*");
        List<Object> enriched = new ArrayList<>();
        for (Object document : (List<?>) message.getBody()) {
            Map<Object, Object> merged = new LinkedHashMap<>((Map<?, ?>) document);
            merged.putAll(kept.getOrDefault(merged.get("part"), Map.of()));
            enriched.add(merged);
        }
        message.setBody(enriched);
    }
}
