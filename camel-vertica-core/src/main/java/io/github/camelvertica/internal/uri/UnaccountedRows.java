package io.github.camelvertica.internal.uri;

import static io.github.camelvertica.internal.uri.RouteSources.routes;
import static io.github.camelvertica.internal.uri.RouteSources.uriOf;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.model.AggregateDefinition;
import org.apache.camel.model.CatchDefinition;
import org.apache.camel.model.ChoiceDefinition;
import org.apache.camel.model.CircuitBreakerDefinition;
import org.apache.camel.model.LoadBalanceDefinition;
import org.apache.camel.model.MulticastDefinition;
import org.apache.camel.model.OnCompletionDefinition;
import org.apache.camel.model.OnExceptionDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.ResequenceDefinition;
import org.apache.camel.model.Resilience4jConfigurationDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.SendDefinition;
import org.apache.camel.model.SplitDefinition;
import org.apache.camel.model.WireTapDefinition;
import org.apache.camel.processor.aggregate.MemoryAggregationRepository;
import org.jspecify.annotations.Nullable;

/**
 * Finds a step that may drop or pass over rows while their exchange succeeds, or still hold them in memory after it has ended. A whole exchange that goes to a queue
 * ends in the route behind it, but nothing waits for a part that does. Routes behind {@code direct:} and queues count too.
 */
public final class UnaccountedRows {
    private static final Pattern QUEUE = Pattern.compile("(?:seda|disruptor):");
    private static final Pattern WAITS = Pattern.compile("(?i)waitForTaskToComplete=Always|exchangePattern=InOut");

    private static final Pattern DROPS =
            Pattern.compile("(?i)[?&](discard-?When-?Full|discard-?If-?No-?Consumers|purge-?When-?Stopping)=true");

    private final CamelContext context;
    private final Set<Visit> visited = new HashSet<>();

    /** How many queues that nothing waits for have been passed. */
    private int handovers;

    private static final String IN_MEMORY = "are only in memory, in ";

    /**
     * @param inParts whether a step gets only a part or a copy of the exchange
     * @param forgiven whether a split or multicast around it goes on after a failure that was handled
     */
    private record Place(boolean inParts, boolean forgiven) {}

    private record Visit(RouteDefinition route, Place place) {}

    private UnaccountedRows(CamelContext context) {
        this.context = context;
    }

    /** What becomes of the rows and the way out, as the end of a sentence. Empty if the route has none. */
    public static Optional<String> after(CamelContext context, String routeId) {
        UnaccountedRows search = new UnaccountedRows(context);
        return routes(context)
                .filter(route -> routeId.equals(route.getRouteId()))
                .flatMap(route -> search.in(route, new Place(false, false)))
                .findFirst();
    }

    private Stream<String> in(ProcessorDefinition<?> step, Place place) {
        String uri = String.valueOf(uriOf(step));
        boolean queues = QUEUE.matcher(uri).lookingAt();
        boolean handsOver = queues && !waits(step, uri);
        if (step instanceof WireTapDefinition
                || step instanceof OnExceptionDefinition
                || step instanceof OnCompletionDefinition) {
            return Stream.empty();
        } else if (step instanceof RouteDefinition route) {
            return visited.add(new Visit(route, place)) ? within(route, place) : Stream.empty();
        } else if (step instanceof AggregateDefinition aggregate && !isPersistent(aggregate)) {
            return Stream.of(
                    IN_MEMORY
                            + "an aggregator. Set chunkSize to get them in lists, or give it a persistent aggregationRepository.");
        } else if (step instanceof ResequenceDefinition) {
            return Stream.of(IN_MEMORY + "a resequencer. Give the consumer an orderBy instead.");
        } else if (handsOver && place.inParts()) {
            return Stream.of(IN_MEMORY + withoutOptions(uri)
                    + ", inside a split or multicast or after another queue. Use direct: there, or set"
                    + " waitForTaskToComplete=Always. For a copy that may be lost, use wireTap.");
        } else if (step instanceof SplitDefinition split
                && place.forgiven()
                && Boolean.parseBoolean(split.getStopOnException())) {
            return Stream.of(
                    "a split passes over after a failure, unseen by the split or multicast around it. Set stopOnException on both, or on neither.");
        } else if (step instanceof CircuitBreakerDefinition breaker && passesOverWhenOpen(breaker)) {
            return Stream.of(
                    "an open circuit breaker passes over. Give it onFallback, or set throwExceptionWhenHalfOpenOrOpenState on it.");
        } else if (queues || uri.startsWith("direct:")) {
            handovers += handsOver ? 1 : 0;
            List<RouteDefinition> behind =
                    routes(context).filter(route -> leadsTo(uri, route)).toList();
            return Stream.concat(
                    handsOver ? dropping(uri, behind) : Stream.empty(),
                    behind.stream().flatMap(route -> in(route, place)));
        }
        return within(
                step,
                step instanceof SplitDefinition split
                        ? inside(place, split.getStopOnException())
                        : step instanceof MulticastDefinition multicast
                                ? inside(place, multicast.getStopOnException())
                                : place);
    }

    private static Place inside(Place place, @Nullable String stopOnException) {
        return new Place(true, place.forgiven() || !Boolean.parseBoolean(stopOnException));
    }

    private static boolean passesOverWhenOpen(CircuitBreakerDefinition breaker) {
        Resilience4jConfigurationDefinition options = breaker.getResilience4jConfiguration();
        return breaker.getOnFallback() == null
                && (options == null || !Boolean.parseBoolean(options.getThrowExceptionWhenHalfOpenOrOpenState()));
    }

    /** An exchange that a queue drops never ends, or seems to have succeeded. */
    private static Stream<String> dropping(String queue, List<RouteDefinition> behind) {
        return Stream.concat(Stream.of(queue), behind.stream().map(route -> String.valueOf(uriOf(route))))
                .flatMap(uri -> DROPS.matcher(uri).results())
                .map(option -> IN_MEMORY + withoutOptions(queue) + ", which may drop them. Take " + option.group(1)
                        + " off it.");
    }

    private Stream<String> within(ProcessorDefinition<?> step, Place place) {
        boolean inSequence = !(step instanceof ChoiceDefinition || step instanceof LoadBalanceDefinition);
        int before = handovers;
        List<String> found = new ArrayList<>();
        for (ProcessorDefinition<?> output : step.getOutputs()) {
            // The first queue takes the exchange's completions with it, so a second gets a mere copy, as a part is.
            boolean handedOver = inSequence && handovers > before && !(output instanceof CatchDefinition);
            in(output, new Place(place.inParts() || handedOver, place.forgiven()))
                    .forEach(found::add);
        }
        return found.stream();
    }

    private boolean isPersistent(AggregateDefinition aggregate) {
        String name = aggregate.getAggregationRepository();
        Object repository = name == null
                ? aggregate.getAggregationRepositoryBean()
                : Objects.requireNonNullElse(
                        context.getRegistry().lookupByName(name.replaceFirst("^#(bean:)?", "")), name);
        return repository != null && !(repository instanceof MemoryAggregationRepository);
    }

    private static boolean waits(ProcessorDefinition<?> step, String uri) {
        return WAITS.matcher(uri).find()
                || (step instanceof SendDefinition<?> send && "InOut".equals(send.getPattern()));
    }

    /** Whether the route takes what is sent to this URI. */
    static boolean leadsTo(String uri, RouteDefinition route) {
        return withoutOptions(uri).equals(withoutOptions(String.valueOf(uriOf(route))));
    }

    public static String withoutOptions(String uri) {
        return uri.split("\\?", 2)[0].replace("://", ":");
    }
}
