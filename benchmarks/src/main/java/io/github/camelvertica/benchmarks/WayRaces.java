package io.github.camelvertica.benchmarks;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.internal.support.Slices;
import io.github.camelvertica.internal.value.Json;
import io.github.camelvertica.lookup.LookupBatchStrategy;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import javax.sql.DataSource;
import org.apache.camel.Endpoint;
import org.apache.camel.Processor;

/** The other ways into a lookup, and other sizes. */
final class WayRaces {
    private static final String BY_ID = LookupRaces.OPTIONS + "keys=id" + LookupRaces.OUTPUTS;
    private static final Duration ROUND_TRIP = Duration.ofMillis(5);

    private final Track track;
    private final Orders orders = Orders.uniform(LookupRaces.DOCUMENTS);
    private final Semaphore arrived = new Semaphore(0);

    WayRaces(Track track) {
        this.track = track;
    }

    void run() throws Exception {
        for (String name : track.wants("ways into a lookup").stream().toList()) {
            ways(new Race(name));
        }
        for (String name :
                track.wants("lookup of lists of different sizes").stream().toList()) {
            sizes(new Race(name));
        }
        if (track.isPostgres()) {
            for (String name :
                    track.wants("lookup behind seda, 5 ms away").stream().toList()) {
                behindSeda(new Race(name));
            }
        }
    }

    private void ways(Race race) throws Exception {
        add(race, "prefetch, maps", LookupRaces.prefetching(track, BY_ID), List.of(orders.all()));
        add(
                race,
                "prefetch, JSON Lines",
                LookupRaces.prefetching(track, BY_ID),
                List.of(orders.all().stream().map(Json::write).collect(joining("\n"))));
        add(race, "list in, list out", listOut(BY_ID), List.of(orders.all()));
        add(race, "list, mergeMode=original", listOut(BY_ID.replace("=flat", "=original")), List.of(orders.all()));
        add(
                race,
                "list, into a field",
                listOut(LookupRaces.OPTIONS.replace("mergeMode=flat", "into=quantity")
                        + "keys=id&outputValue=quantity"),
                List.of(orders.all()));
        add(race, "list, all eight columns", listOut(LookupRaces.OPTIONS + "keys=id"), List.of(orders.all()));
        add(
                race,
                "list, where with arithmetic",
                listOut(LookupRaces.OPTIONS + "where=id = $aisle * 1000 + $shelf" + LookupRaces.OUTPUTS),
                List.of(orders.all()));
        add(
                race,
                "list, aggregate",
                listOut(LookupRaces.OPTIONS + "keys=id&outputFields=MAX(quantity) AS quantity"),
                List.of(orders.all()));
        Endpoint aggregated = track.route(
                from -> from.aggregate(org.apache.camel.builder.Builder.constant(1), new LookupBatchStrategy())
                        .completionSize(track.isPostgres() ? 1_000 : 10_000)
                        .executorService(new org.apache.camel.util.concurrent.SynchronousExecutorService())
                        .to(BY_ID)
                        .split()
                        .body()
                        .process(track::countBody));
        add(race, "aggregate EIP", aggregated, orders.all());
        track.db.execute("CREATE TABLE stock AS SELECT id, code, quantity, price FROM items");
        add(
                race,
                "list, preloaded",
                listOut(BY_ID.replace(":items", ":stock") + "&preload=true&cacheSize=1000000&cacheTtl=1h"),
                List.of(orders.all()));
        race.around(() -> LookupRaces.clearOurCache(track), () -> {}).run();
    }

    private void add(Race race, String name, Endpoint route, List<?> bodies) {
        race.add(name, orders.size(), orders.checksum(), () -> track.send(route, bodies));
    }

    private Endpoint listOut(String lookup) throws Exception {
        return track.route(from -> from.to(lookup)
                .process(exchange -> ((List<?>) exchange.getMessage().getBody()).forEach(track::count)));
    }

    private void sizes(Race race) throws Exception {
        Endpoint route = listOut(BY_ID);
        for (int size : List.of(10_000, 10, 100_000, 1_000_000)) {
            Orders some = Orders.uniform(size == 10 && !track.isPostgres() ? 1_000 : Math.max(size, 100_000));
            race.add(
                    "lists of " + size,
                    some.size(),
                    some.checksum(),
                    () -> track.send(route, Slices.ofSize(some.all(), size)));
        }
        race.around(() -> LookupRaces.clearOurCache(track), () -> {}).run();
    }

    private void behindSeda(Race race) throws Exception {
        track.camel.getRegistry().bind("farOurs", DataSource.class, delayed(DataSource.class, track.ours));
        track.camel.getRegistry().bind("farPeers", DataSource.class, delayed(DataSource.class, track.peers));
        Processor last = exchange -> {
            track.countBody(exchange);
            arrived.release();
        };
        Endpoint ours = track.route(
                "seda:ours?size=100000",
                from -> from.to(BY_ID.replace("#ours", "#farOurs")
                                + "&cache=never&pipelined=true&sharedDataSource=true")
                        .process(last));
        Endpoint peer = track.route(
                "seda:peer?size=100000",
                from -> LookupRaces.perMessage(from, List.of("id"), "farPeers").process(last));
        Orders few = orders.first(100);
        race.add("vertica-lookup", orders.size(), orders.checksum(), () -> sendAndWait(ours, orders))
                .add("camel-sql", few.size(), few.checksum(), () -> sendAndWait(peer, few))
                .run();
    }

    private long sendAndWait(Endpoint queue, Orders some) throws InterruptedException {
        track.send(queue, some.all());
        arrived.acquire(some.size());
        return track.sum.sum();
    }

    /** Adds a round trip to each execution. Not to camel-sql's look at the parameters, which favours it. */
    private static <T> T delayed(Class<T> type, Object target) {
        return type.cast(Proxy.newProxyInstance(
                WayRaces.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, args) -> {
                    if (method.getName().startsWith("execute")) {
                        Thread.sleep(ROUND_TRIP.toMillis());
                    }
                    try {
                        Object result = method.invoke(target, args);
                        Class<?> returned = method.getReturnType();
                        return returned == Connection.class || returned == PreparedStatement.class
                                ? delayed(returned, result)
                                : result;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }
}
