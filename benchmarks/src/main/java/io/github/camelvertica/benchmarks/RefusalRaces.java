package io.github.camelvertica.benchmarks;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.camel.Endpoint;
import org.jspecify.annotations.Nullable;

/** What refused documents cost: 40,000 with a tenth refused, beside as many that are all good. */
final class RefusalRaces {
    private static final int DOCUMENTS = 40_000;
    private static final int STREAMED = 200_000;
    private static final String INSERT = "INSERT INTO levels VALUES ($id, $quantity)";
    private static final String UPDATE = "UPDATE levels SET quantity = $quantity WHERE id = $id";

    private final Track track;

    RefusalRaces(Track track) {
        this.track = track;
    }

    void run() throws Exception {
        String inserts = track.nameOf("refused inserts");
        String updates = track.nameOf("refused updates");
        if (track.chooses(inserts)) {
            Race race = race(inserts, 0);
            add(race, "none refused", INSERT, DOCUMENTS, null);
            add(race, "a tenth are null", INSERT, DOCUMENTS, id -> document(id, null));
            add(race, "a tenth break a check", INSERT, DOCUMENTS, id -> document(id, -1));
            add(race, "a tenth repeat a key", INSERT, DOCUMENTS, id -> document(id / 20 * 10, 1));
            race.run();
        }
        String clean = track.nameOf("clean stream with a reject route");
        if (track.chooses(clean)) {
            cleanStream(new Race(clean));
        }
        if (track.chooses(updates)) {
            Race race = race(updates, DOCUMENTS / 10);
            add(race, "none refused", UPDATE, DOCUMENTS / 10, null);
            add(race, "a tenth break a check", UPDATE, DOCUMENTS / 10, id -> document(id, -1));
            race.run();
        }
    }

    /** A stream can be read only once, so with a reject route it is kept on disk in case the database refuses a row. */
    private void cleanStream(Race race) throws Exception {
        track.db.execute(Sales.createTable("takings"));
        List<Map<String, Object>> sales = Sales.first(STREAMED);
        for (String options : List.of("&rejectUri=log:rejected", "")) {
            Endpoint route =
                    track.route(from -> from.to("vertica-load:takings?dataSource=#ours&strategy=append" + options));
            race.add(
                    options.isEmpty() ? "without" : "with rejectUri",
                    STREAMED,
                    0,
                    () -> track.send(route, List.of(sales.iterator())));
        }
        race.around(
                        () -> track.db.execute("TRUNCATE takings"),
                        () -> Sales.check(track, "takings", STREAMED, "A clean stream"))
                .run();
    }

    private Race race(String name, int stored) throws SQLException {
        track.db.execute(
                "CREATE TABLE IF NOT EXISTS levels (id INT PRIMARY KEY, quantity INT NOT NULL CHECK (quantity >= 0))");
        return new Race(name)
                .around(
                        () -> track.db.execute(
                                "TRUNCATE levels",
                                "INSERT INTO levels SELECT n - 1, 0 FROM generate_series(1, " + stored + ") AS g(n)"),
                        () -> {});
    }

    private void add(Race race, String name, String sql, int count, @Nullable IntFunction<Object> bad)
            throws Exception {
        List<Object> documents = IntStream.range(0, count)
                .mapToObj(id -> bad != null && id % 10 == 9 ? bad.apply(id) : document(id, 1))
                .toList();
        Endpoint rejects = track.route(from -> from.process(exchange -> track.sum.increment()));
        Endpoint route = track.route(from ->
                from.to("sql-execute:levels?dataSource=#ours&rejectUri=" + rejects.getEndpointUri() + "&sql=" + sql));
        race.add(name, count, count, () -> track.send(route, List.of(documents)) + track.quantityIn("levels"));
    }

    private static Object document(int id, @Nullable Integer quantity) {
        Map<String, @Nullable Object> document = new HashMap<>();
        document.put("id", id);
        document.put("quantity", quantity);
        return document;
    }
}
