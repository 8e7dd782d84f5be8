package io.github.camelvertica.benchmarks;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.internal.jdbc.TableChanges;
import io.github.camelvertica.internal.support.Slices;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.camel.Endpoint;
import org.apache.camel.model.RouteDefinition;

/** Lookups with a cold cache, in which each document ends in an exchange of its own. */
final class LookupRaces {
    static final String OPTIONS = "vertica-lookup:items?dataSource=#ours&onMiss=passThrough&mergeMode=flat&";
    static final String OUTPUTS = "&outputFields=code,quantity,price";
    static final int DOCUMENTS = 20_000;

    private final Track track;

    LookupRaces(Track track) {
        this.track = track;
    }

    void run() throws Exception {
        for (List<String> keys : List.of(List.of("id"), List.of("aisle", "shelf"))) {
            race("uniform", keys, Orders.uniform(DOCUMENTS));
            race("skewed", keys, Orders.skewed(DOCUMENTS));
        }
        race("uniform", List.of("code"), Orders.uniform(DOCUMENTS));
    }

    private void race(String distribution, List<String> keys, Orders orders) throws Exception {
        Optional<String> name = track.wants("lookup by " + String.join(" and ", keys) + ", " + distribution + " keys");
        if (name.isEmpty()) {
            return;
        }
        Endpoint ours = prefetching(track, OPTIONS + "keys=" + String.join(",", keys) + OUTPUTS);
        Race race = new Race(name.get())
                .add(
                        "prefetch, split, look up",
                        orders.size(),
                        orders.checksum(),
                        () -> track.send(ours, List.of(orders.all())));
        ExpertLookup expert = new ExpertLookup(track, keys);
        for (int chunk : track.isPostgres() ? List.of(500, 1_000) : List.of(5_000, 20_000)) {
            race.add(
                    "hand-built, chunks of " + chunk,
                    orders.size(),
                    orders.checksum(),
                    () -> track.send(expert.route, Slices.ofSize(orders.all(), chunk)));
        }
        race.add(
                "raw JDBC, with no exchanges",
                orders.size(),
                orders.checksum(),
                () -> new RawLookup(track, keys).run(orders));
        Endpoint each = track.route(from -> perMessage(from, keys, "peers").process(track::countBody));
        Orders few = orders.first(track.isPostgres() ? 500 : 30);
        race.add("camel-sql for each message", few.size(), few.checksum(), () -> track.send(each, few.all()))
                .around(
                        () -> {
                            expert.clearCache();
                            clearOurCache(track);
                        },
                        () -> {})
                .run();
    }

    static Endpoint prefetching(Track track, String lookup) throws Exception {
        return track.route(from ->
                from.to(lookup + "&prefetch=true").split().body().to(lookup).process(track::countBody));
    }

    static RouteDefinition perMessage(RouteDefinition from, List<String> keys, String pool) {
        String where = keys.stream().map(key -> key + " = :#" + key).collect(joining(" AND "));
        return from.to("sql:SELECT code, quantity, price FROM items WHERE " + where
                + "?outputType=SelectOne&dataSource=#" + pool);
    }

    static void clearOurCache(Track track) {
        TableChanges.of(track.ours).record(Set.of("items"));
    }
}
