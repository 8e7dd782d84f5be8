package io.github.camelvertica.benchmarks;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;

/** Documents that name an item in three ways: by id, by aisle and shelf, and by code. */
record Orders(List<Map<String, Object>> all) {
    private static final double MISSES = 0.05;
    private static final double ZIPF_EXPONENT = 1.1;

    static Orders uniform(int count) {
        Random random = new Random(1);
        return of(random.longs(count, 0, (long) (Track.ROWS / (1 - MISSES))));
    }

    /** Ranks by the inverse of a power law's distribution, spread over the table. */
    static Orders skewed(int count) {
        double tail = Math.pow(Track.ROWS, 1 - ZIPF_EXPONENT);
        return of(new Random(2)
                .doubles(count)
                .mapToLong(share ->
                        ((long) Math.pow(1 - share * (1 - tail), 1 / (1 - ZIPF_EXPONENT))) * 7_919 % Track.ROWS));
    }

    private static Orders of(LongStream ids) {
        return new Orders(ids.mapToObj(id -> {
                    Map<String, Object> order = new LinkedHashMap<>();
                    order.put("id", id);
                    order.put("aisle", (int) (id / 1_000));
                    order.put("shelf", (int) (id % 1_000));
                    order.put("code", "item-" + id);
                    return order;
                })
                .toList());
    }

    static long idOf(Map<?, ?> order) {
        return ((Number) requireNonNull(order.get("id"))).longValue();
    }

    Orders first(int count) {
        return new Orders(all.subList(0, count));
    }

    int size() {
        return all.size();
    }

    long checksum() {
        return all.stream().mapToLong(order -> Track.quantityOf(idOf(order))).sum();
    }
}
