package io.github.camelvertica.benchmarks;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.apache.camel.Endpoint;
import org.jspecify.annotations.Nullable;

/** A million rows, and one row. */
final class SelectRaces {
    static final long CHECKSUM = Track.checksumOf(Track.ROWS);

    private static final String OURS = "vertica-select:items?dataSource=#ours";
    private static final String ALL = "SELECT * FROM items";
    private static final List<String> NO_BODY = List.of("");

    private final Track track;

    SelectRaces(Track track) {
        this.track = track;
    }

    void run() throws Exception {
        for (String name : track.wants("streamed select").stream().toList()) {
            // Stock Camel streams from PostgreSQL only on a pool without auto-commit.
            DataSource manual = track.pool("manual", "", false);
            Race race = new Race(name);
            add(race, "vertica-select", OURS + "&outputType=StreamList");
            add(
                    race,
                    "camel-sql, with a fetch size",
                    "sql:" + ALL + "?dataSource=#manual&outputType=StreamList&fetchSize=2000");
            Endpoint jdbc = reading("jdbc:manual?outputType=StreamList&resetAutoCommit=false&statement.fetchSize=2000");
            race.add("camel-jdbc, with a fetch size", Track.ROWS, CHECKSUM, () -> track.send(jdbc, List.of(ALL)))
                    .add("raw JDBC", Track.ROWS, CHECKSUM, () -> raw(manual, ALL, null))
                    .run();
        }
        for (String name :
                track.wants("streamed select with a placeholder").stream().toList()) {
            DataSource manual = track.pool("manualBound", "", false);
            Endpoint ours = reading(OURS + "&outputType=StreamList&where=id >= $least");
            Endpoint peer = reading(
                    "sql:" + ALL
                            + " WHERE id >= :#least?dataSource=#manualBound&outputType=StreamList&fetchSize=2000&parametersCount=1");
            List<?> body = List.of(Map.of("least", 0L));
            new Race(name)
                    .add("vertica-select", Track.ROWS, CHECKSUM, () -> track.send(ours, body))
                    .add("camel-sql, with a fetch size", Track.ROWS, CHECKSUM, () -> track.send(peer, body))
                    .add("raw JDBC", Track.ROWS, CHECKSUM, () -> raw(manual, ALL + " WHERE id >= ?", 0L))
                    .run();
        }
        for (String name : track.wants("select into a list").stream().toList()) {
            Race race = new Race(name);
            add(race, "vertica-select", OURS);
            add(race, "camel-sql", "sql:" + ALL + "?dataSource=#peers");
            race.run();
        }
        for (String name : track.wants("streamed select of 48 columns").stream().toList()) {
            wide(new Race(name));
        }
        for (String name : track.wants("one row at a time").stream().toList()) {
            oneRow(new Race(name));
        }
    }

    private void add(Race race, String name, String uri) throws Exception {
        Endpoint route = reading(uri);
        race.add(name, Track.ROWS, CHECKSUM, () -> track.send(route, NO_BODY));
    }

    private void wide(Race race) throws Exception {
        int rows = Track.ROWS / 10;
        String copies = IntStream.range(0, 10)
                .mapToObj(n ->
                        "code AS code%1$d, price AS price%1$d, added AS added%1$d, shelf AS shelf%1$d".formatted(n))
                .collect(joining(", "));
        track.db.execute("CREATE TABLE wide AS SELECT *, " + copies + " FROM items WHERE id < " + rows);
        track.pool("manualWide", "", false);
        long checksum = Track.checksumOf(rows);
        Endpoint ours = reading("vertica-select:wide?dataSource=#ours&outputType=StreamList");
        Endpoint peer = reading("sql:SELECT * FROM wide?dataSource=#manualWide&outputType=StreamList&fetchSize=2000");
        race.add("vertica-select", rows, checksum, () -> track.send(ours, NO_BODY))
                .add("camel-sql, with a fetch size", rows, checksum, () -> track.send(peer, NO_BODY))
                .run();
    }

    private Endpoint reading(String uri) throws Exception {
        return track.route(from -> from.to(uri).process(exchange -> {
            Object rows = exchange.getMessage().getBody();
            (rows instanceof List<?> list ? list.iterator() : (Iterator<?>) rows).forEachRemaining(track::count);
        }));
    }

    private void oneRow(Race race) throws Exception {
        Orders orders = Orders.uniform(track.isPostgres() ? 5_000 : 200);
        String query = "SELECT code, quantity, price FROM items WHERE id = ";
        Map<String, String> routes = new LinkedHashMap<>();
        routes.put("vertica-select", OURS + "&where=id = $id&outputType=SelectOne" + LookupRaces.OUTPUTS);
        routes.put("vertica-lookup, no cache", LookupRaces.OPTIONS + "keys=id&cache=never" + LookupRaces.OUTPUTS);
        routes.put(
                "camel-sql, with parametersCount",
                "sql:" + query + ":#id?dataSource=#peers&outputType=SelectOne&parametersCount=1");
        for (Map.Entry<String, String> named : routes.entrySet()) {
            Endpoint route = track.route(from -> from.to(named.getValue()).process(track::countBody));
            race.add(named.getKey(), orders.size(), orders.checksum(), () -> track.send(route, orders.all()));
        }
        race.add("raw JDBC", orders.size(), orders.checksum(), () -> {
                    long sum = 0;
                    for (Map<String, Object> order : orders.all()) {
                        sum += raw(track.peers, query + "?", Orders.idOf(order));
                    }
                    return sum;
                })
                .run();
    }

    private static long raw(DataSource pool, String query, @Nullable Long id) throws SQLException {
        try (Connection connection = pool.getConnection();
                PreparedStatement statement = connection.prepareStatement(query)) {
            statement.setFetchSize(2_000);
            if (id != null) {
                statement.setLong(1, id);
            }
            try (ResultSet rows = statement.executeQuery()) {
                int width = rows.getMetaData().getColumnCount();
                int quantity = rows.findColumn("quantity") - 1;
                long sum = 0;
                while (rows.next()) {
                    Object[] row = new Object[width];
                    for (int i = 0; i < width; i++) {
                        row[i] = rows.getObject(i + 1);
                    }
                    sum += ((Number) row[quantity]).longValue();
                }
                return sum;
            }
        }
    }
}
