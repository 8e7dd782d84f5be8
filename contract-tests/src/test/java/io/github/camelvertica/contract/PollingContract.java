package io.github.camelvertica.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.camel.Exchange;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.support.LoggingExceptionHandler;
import org.apache.camel.support.ScheduledPollConsumer;

/** The base of the contracts about the consumer. A test makes each poll itself, so nothing in it waits for a clock. */
abstract class PollingContract extends Contract {
    /** What polls have thrown. */
    final List<Throwable> errors = new ArrayList<>();

    /** Starts a route, and gives what makes one poll of it. */
    Runnable consumer(String tableAndOptions, Consumer<RouteDefinition> steps) throws Exception {
        // Camel takes one consumer for each URI, so a delay that is never waited for tells them apart.
        String id = UUID.randomUUID().toString();
        routes(route ->
                steps.accept(route.from("vertica-select:" + tableAndOptions + "&startScheduler=false&initialDelay="
                                + context.getRoutes().size())
                        .routeId(id)));
        ScheduledPollConsumer consumer =
                (ScheduledPollConsumer) context.getRoute(id).getConsumer();
        consumer.setExceptionHandler(new LoggingExceptionHandler(context, getClass()) {
            @Override
            public void handleException(String message, Exchange exchange, Throwable error) {
                errors.add(error);
            }
        });
        return consumer;
    }

    /** A consumer whose each call polls, and gives the {@code id} of each row that came. */
    Supplier<List<Long>> ids(String tableAndOptions) throws Exception {
        List<Long> seen = new ArrayList<>();
        Runnable poll = consumer(
                tableAndOptions,
                from -> from.split()
                        .body()
                        .streaming()
                        .process(exchange -> seen.add(((Number)
                                        exchange.getMessage().getBody(Map.class).get("id"))
                                .longValue())));
        return () -> {
            seen.clear();
            poll.run();
            assertThat(errors).isEmpty();
            return seen.stream().sorted().toList();
        };
    }

    /** The failure of a first poll. */
    Throwable pollFailure(String tableAndOptions) throws Exception {
        consumer(tableAndOptions, from -> from.to("direct:out")).run();
        assertThat(out).isEmpty();
        assertThat(errors).hasSize(1);
        return errors.remove(0);
    }

    /** Polls until rows come, since the transactions of other tests on the server may hold them back. */
    static List<Long> next(Supplier<List<Long>> poll) {
        return await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .until(poll::get, ids -> !ids.isEmpty());
    }

    static String fixture(String name) throws IOException {
        try (InputStream text = PollingContract.class.getResourceAsStream("/checkpoints/" + name)) {
            return new String(text.readAllBytes(), UTF_8);
        }
    }
}
