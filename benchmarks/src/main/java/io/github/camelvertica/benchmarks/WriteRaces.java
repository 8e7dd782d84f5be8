package io.github.camelvertica.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelvertica.internal.support.Slices;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.camel.Endpoint;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Writes to a PostgreSQL table with a primary key. In a merge, half of the rows are there already. */
final class WriteRaces {
    private static final int ROWS = 200_000;
    private static final String INSERT = "INSERT INTO sales VALUES (:#id, :#code, :#quantity, :#price, :#sold)";
    private static final String BATCH = "?dataSource=#rewriting&batch=true&parametersCount=5";

    private final Track track;
    private List<Map<String, Object>> sales = List.of();

    WriteRaces(Track track) {
        this.track = track;
    }

    void run() throws Exception {
        for (String name : track.wants("batched execute").stream().toList()) {
            race(name, 0, "sql-execute:add?dataSource=#ours&sql=" + INSERT.replace(":#", "$"), INSERT)
                    .run();
        }
        for (String name : track.wants("append").stream().toList()) {
            race(name, 0, "vertica-load:sales?dataSource=#ours&strategy=append", INSERT)
                    .add("raw COPY", ROWS, 0, this::copy)
                    .run();
        }
        for (String name : Stream.concat(
                        track.wants("merge, keys in order").stream(), track.wants("merge, keys shuffled").stream())
                .toList()) {
            String upsert = INSERT
                    + " ON CONFLICT (id) DO UPDATE SET code = excluded.code, quantity = excluded.quantity, price = excluded.price, sold = excluded.sold";
            race(name, ROWS / 2, "vertica-load:sales?dataSource=#ours&strategy=merge&primaryKey=id", upsert)
                    .run();
        }
    }

    private Race race(String name, int existing, String ours, String peerSql) throws Exception {
        if (sales.isEmpty()) {
            track.pool("rewriting", "&reWriteBatchedInserts=true", true);
            track.db.execute(Sales.createTable("sales"));
        }
        sales = new ArrayList<>(Sales.first(ROWS));
        if (name.contains("shuffled")) {
            Collections.shuffle(sales, new Random(1));
        }
        Endpoint ourRoute = track.route(from -> from.to(ours));
        Endpoint peerRoute = track.route(from -> from.to("sql:" + peerSql + BATCH));
        // Writes count nothing on their way, so the table is checked instead.
        Race race = new Race(name)
                .add(ours.substring(0, ours.indexOf(':')), ROWS, 0, () -> track.send(ourRoute, List.of(sales)));
        for (int batch : List.of(1_000, 20_000)) {
            race.add(
                    "camel-sql, rewritten batches of " + batch,
                    ROWS,
                    0,
                    () -> track.send(peerRoute, Slices.ofSize(sales, batch)));
        }
        return race.around(
                () -> track.db.execute(
                        "TRUNCATE sales",
                        "INSERT INTO sales (id, quantity) SELECT 2 * n, -1 FROM generate_series(0, " + (existing - 1)
                                + ") n",
                        "ANALYZE sales",
                        "CHECKPOINT"),
                () -> Sales.check(track, "sales", ROWS, name));
    }

    /** With no conversion and no escaping, which these values do not need. */
    private long copy() throws SQLException {
        try (Connection connection = track.peers.getConnection()) {
            CopyIn copy = connection.unwrap(PGConnection.class).getCopyAPI().copyIn("COPY sales FROM STDIN");
            for (List<Map<String, Object>> chunk : Slices.ofSize(sales, 1_000)) {
                StringBuilder text = new StringBuilder();
                for (Map<String, Object> sale : chunk) {
                    sale.values().forEach(value -> text.append(value).append('\t'));
                    text.setCharAt(text.length() - 1, '\n');
                }
                byte[] bytes = text.toString().getBytes(UTF_8);
                copy.writeToCopy(bytes, 0, bytes.length);
            }
            return copy.endCopy() - ROWS;
        }
    }
}
