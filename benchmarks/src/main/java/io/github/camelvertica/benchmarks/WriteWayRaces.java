package io.github.camelvertica.benchmarks;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.internal.support.Slices;
import io.github.camelvertica.internal.value.Json;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.camel.Endpoint;

/** The other ways into a write, each beside camel-sql's batches of the same size. The table's sum is part of the time. */
final class WriteWayRaces {
    private static final String INSERT = "INSERT INTO receipts VALUES (:#id, :#code, :#quantity, :#price, :#sold)";
    private static final String EXECUTE = "sql-execute:add?dataSource=#ours&sql=" + INSERT.replace(":#", "$");
    private static final String LOAD = "vertica-load:receipts?dataSource=#ours&strategy=";
    private static final String PEER = "sql:" + INSERT + "?dataSource=#batching&batch=true&parametersCount=5";
    private static final int LARGE = 100_000;
    private static final int SMALL = 10;

    private final Track track;
    private boolean ready;

    WriteWayRaces(Track track) {
        this.track = track;
    }

    void run() throws Exception {
        for (String name : track.wants("ways into a large write").stream().toList()) {
            Race race = race(name);
            List<Map<String, Object>> sales = Sales.first(LARGE);
            List<String> lines = List.of(sales.stream().map(Json::write).collect(joining("\n")));
            add(race, "append, maps", LOAD + "append", LARGE, List.of(sales));
            add(race, "append, JSON Lines", LOAD + "append", LARGE, lines);
            add(race, "replace, maps", LOAD + "replace", LARGE, List.of(sales));
            add(race, "execute, maps", EXECUTE, LARGE, List.of(sales));
            add(race, "execute, JSON Lines", EXECUTE, LARGE, lines);
            int forPeer = track.isPostgres() ? LARGE : 1_000;
            add(race, "camel-sql, batches of 20000", PEER, forPeer, Slices.ofSize(Sales.first(forPeer), 20_000));
            race.run();
        }
        for (String name : track.wants("writes of ten documents").stream().toList()) {
            Race race = race(name);
            int count = track.isPostgres() ? 3_000 : 500;
            List<?> lists = Slices.ofSize(Sales.first(count), SMALL);
            add(race, "execute", EXECUTE, count, lists);
            add(race, "append", LOAD + "append", count, lists);
            add(race, "merge", LOAD + "merge&primaryKey=id", count, lists);
            add(race, "camel-sql, batches of 10", PEER, count, lists);
            race.run();
        }
    }

    private Race race(String name) throws SQLException {
        if (!ready) {
            ready = true;
            track.pool("batching", track.isPostgres() ? "&reWriteBatchedInserts=true" : "", true);
            track.db.execute(Sales.createTable("receipts"));
        }
        return new Race(name).around(() -> track.db.execute("TRUNCATE receipts"), () -> {});
    }

    private void add(Race race, String name, String uri, int count, List<?> bodies) throws Exception {
        Endpoint route = track.route(from -> from.to(uri));
        race.add(name, count, Track.checksumOf(count), () -> {
            track.send(route, bodies);
            return track.quantityIn("receipts");
        });
    }
}
