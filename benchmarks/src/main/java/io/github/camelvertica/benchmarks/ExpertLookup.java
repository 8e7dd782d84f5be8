package io.github.camelvertica.benchmarks;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;

/** The best that stock parts can do: a Caffeine cache, camel-sql's {@code IN} for a chunk, a rejoin in Java, a split. */
final class ExpertLookup {
    private static final String SELECT = "SELECT id, aisle, shelf, code, quantity, price FROM items WHERE ";

    private final Cache<Object, Map<String, Object>> cache = Caffeine.newBuilder()
            .maximumSize(100_000)
            .expireAfterWrite(Duration.ofMinutes(1))
            .build();
    private final List<String> keys;
    final Endpoint route;

    ExpertLookup(Track track, List<String> keys) throws Exception {
        this.keys = keys;
        route = track.route(from -> from.process(this::findUnknownKeys)
                .to("sql:" + SELECT + keys.get(0) + " IN (:#in:keys)?dataSource=#peers&outputHeader=rows")
                .process(this::rejoin)
                .split()
                .body()
                .process(track::countBody));
    }

    void clearCache() {
        cache.invalidateAll();
    }

    private Object keyOf(Map<String, Object> fields) {
        return keys.size() == 1
                ? requireNonNull(fields.get(keys.get(0)))
                : keys.stream().map(fields::get).toList();
    }

    private void findUnknownKeys(Exchange exchange) {
        Set<Object> unknown = new LinkedHashSet<>();
        for (Map<String, Object> order : maps(exchange.getMessage().getBody())) {
            if (cache.getIfPresent(keyOf(order)) == null) {
                unknown.add(keyOf(order));
            }
        }
        exchange.getMessage().setHeader("keys", unknown);
        if (keys.size() > 1) {
            // camel-sql cannot bind pairs, so the expert writes the integers into the SQL.
            String pairs = unknown.stream()
                    .map(pair -> pair.toString().replace('[', '(').replace(']', ')'))
                    .collect(joining(","));
            exchange.getMessage()
                    .setHeader("CamelSqlQuery", SELECT + "(" + String.join(",", keys) + ") IN (VALUES " + pairs + ")");
        }
    }

    private void rejoin(Exchange exchange) {
        maps(exchange.getMessage().removeHeader("rows")).forEach(row -> cache.put(keyOf(row), row));
        exchange.getMessage().removeHeaders("*");
        List<Map<String, Object>> enriched = new ArrayList<>();
        for (Map<String, Object> order : maps(exchange.getMessage().getBody())) {
            Map<String, Object> merged = new LinkedHashMap<>(order);
            merged.putAll(Objects.requireNonNullElse(cache.getIfPresent(keyOf(order)), Map.of()));
            enriched.add(merged);
        }
        exchange.getMessage().setBody(enriched);
    }

    @SuppressWarnings("unchecked")
    private static List<Map<String, Object>> maps(Object list) {
        return (List<Map<String, Object>>) list;
    }
}
