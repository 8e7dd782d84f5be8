package io.github.camelvertica.benchmarks;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.internal.support.Slices;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The floor of a lookup on one thread: distinct keys in arrays, a rejoin in a hash map, and no exchanges. */
record RawLookup(Track track, List<String> keys) {
    long run(Orders orders) throws SQLException {
        List<List<Object>> asked = orders.all().stream()
                .map(order -> keys.stream().map(order::get).toList())
                .toList();
        String columns = String.join(", ", keys);
        String query = "SELECT code, quantity, price, " + columns + " FROM items JOIN (SELECT "
                + keys.stream().map(key -> "unnest(?) AS " + key).collect(joining(", ")) + ") asked USING (" + columns
                + ")";
        Map<List<Object>, List<Object>> found = new HashMap<>();
        try (Connection connection = track.peers.getConnection();
                PreparedStatement statement = connection.prepareStatement(query)) {
            for (List<List<Object>> chunk :
                    Slices.ofSize(asked.stream().distinct().toList(), track.isPostgres() ? 1_000 : 20_000)) {
                bind(chunk, statement);
                read(statement, found);
            }
        }
        return asked.stream()
                .map(found::get)
                .filter(Objects::nonNull)
                .mapToLong(row -> (Integer) row.get(1))
                .sum();
    }

    private void bind(List<List<Object>> chunk, PreparedStatement statement) throws SQLException {
        for (int i = 0; i < keys.size(); i++) {
            int position = i;
            Object[] values = chunk.stream().map(key -> key.get(position)).toArray();
            String type = values[0] instanceof Long ? "int8" : values[0] instanceof Integer ? "int4" : "varchar";
            statement.setObject(i + 1, statement.getConnection().createArrayOf(type, values));
        }
    }

    private void read(PreparedStatement statement, Map<List<Object>, List<Object>> found) throws SQLException {
        try (ResultSet rows = statement.executeQuery()) {
            while (rows.next()) {
                List<Object> key = new ArrayList<>();
                for (int i = 0; i < keys.size(); i++) {
                    key.add(rows.getObject(4 + i));
                }
                found.put(key, List.of(rows.getString(1), rows.getInt(2), rows.getBigDecimal(3)));
            }
        }
    }
}
