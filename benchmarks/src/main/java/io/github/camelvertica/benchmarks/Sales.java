package io.github.camelvertica.benchmarks;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** The documents that the races write, and their tables. */
final class Sales {
    private Sales() {}

    static Map<String, Object> of(long id) {
        Map<String, Object> sale = new LinkedHashMap<>();
        sale.put("id", id);
        sale.put("code", "item-" + id);
        sale.put("quantity", Track.quantityOf(id));
        sale.put("price", BigDecimal.valueOf(id % 10_000, 2));
        sale.put("sold", LocalDate.EPOCH.plusDays(id % 20_000));
        return sale;
    }

    static List<Map<String, Object>> first(int count) {
        return LongStream.range(0, count).mapToObj(Sales::of).toList();
    }

    static String createTable(String name) {
        return "CREATE TABLE " + name
                + " (id BIGINT PRIMARY KEY, code VARCHAR(20), quantity INT, price NUMERIC(9,2), sold DATE)";
    }

    /** Fails the race unless the table has the count and the checksum of the {@link #first} so many. */
    static void check(Track track, String table, int count, String race) throws SQLException {
        if (!track.db
                .rows("SELECT COUNT(sold), CAST(SUM(quantity) AS BIGINT) FROM " + table)
                .equals(List.of(List.of((long) count, Track.checksumOf(count))))) {
            throw new IllegalStateException(race + " wrote the wrong rows");
        }
    }
}
