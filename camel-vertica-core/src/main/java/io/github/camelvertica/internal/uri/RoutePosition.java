package io.github.camelvertica.internal.uri;

import static io.github.camelvertica.internal.uri.RouteSources.routes;
import static io.github.camelvertica.internal.uri.RouteSources.uriOf;
import static io.github.camelvertica.internal.uri.RouteSources.withSteps;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.model.EnrichDefinition;
import org.apache.camel.model.LoopDefinition;
import org.apache.camel.model.MulticastDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RecipientListDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.SplitDefinition;
import org.apache.camel.model.WireTapDefinition;
import org.jspecify.annotations.Nullable;

/** Where a step stands among the others of a route. Routes behind {@code direct:} count as part of it. */
public final class RoutePosition {
    private static final Pattern READ = Pattern.compile("vertica-(?:select|lookup):(?:[^?]*[./])?\"?([^?\"]+)");
    /** The URI does not show which table it writes to. */
    private static final Pattern HIDDEN_TABLE =
            Pattern.compile("sql=(?:classpath:|file:|#|\\{\\{)|^vertica-load:[^?]*\\{");

    /** In the order in which they are written, with each called route after the first step that calls it. */
    private final List<ProcessorDefinition<?>> steps = new ArrayList<>();
    /** Negative if the step is not among them. */
    private final int at;

    private final boolean isInSplit;

    public RoutePosition(CamelContext context, String routeId, @Nullable String stepId) {
        routes(context).filter(route -> routeId.equals(route.getRouteId())).forEach(route -> add(route, context));
        at = steps.stream().map(ProcessorDefinition::getId).toList().indexOf(stepId);
        List<ProcessorDefinition<?>> copiers = nearest(
                        SplitDefinition.class,
                        MulticastDefinition.class,
                        EnrichDefinition.class,
                        RecipientListDefinition.class,
                        WireTapDefinition.class)
                .toList();
        isInSplit = !copiers.isEmpty() && copiers.stream().allMatch(SplitDefinition.class::isInstance);
    }

    private void add(RouteDefinition route, CamelContext context) {
        if (steps.contains(route)) {
            return;
        }
        withSteps(route).forEach(step -> {
            steps.add(step);
            routes(context).filter(callee -> calls(step, callee)).forEach(callee -> add(callee, context));
        });
    }

    private static boolean calls(ProcessorDefinition<?> step, RouteDefinition route) {
        String uri = uriOf(step);
        return uri != null && uri.startsWith("direct:") && UnaccountedRows.leadsTo(uri, route);
    }

    /** Whether one message passes the step several times, one after another: in a loop, or a split that is not parallel. */
    public boolean isRepeatedInOrder() {
        return nearest(SplitDefinition.class, LoopDefinition.class)
                .anyMatch(around -> !(around instanceof SplitDefinition split)
                        || (!Boolean.parseBoolean(split.getParallelProcessing())
                                && split.getExecutorServiceBean() == null
                                && split.getExecutorService() == null));
    }

    /** Whether the exchanges that reach the step are the parts of a split themselves, and not copies of those. */
    public boolean isInSplit() {
        return isInSplit;
    }

    /** The nearest step of these kinds around this one, for each way by which the route gets here. */
    private Stream<ProcessorDefinition<?>> nearest(Class<?>... kinds) {
        return at < 0 ? Stream.empty() : nearest(steps.get(at), kinds);
    }

    private Stream<ProcessorDefinition<?>> nearest(@Nullable ProcessorDefinition<?> step, Class<?>[] kinds) {
        if (step instanceof RouteDefinition route) {
            return steps.subList(0, steps.indexOf(route)).stream()
                    .filter(caller -> calls(caller, route))
                    .flatMap(caller -> nearest(caller, kinds));
        }
        return step == null || Stream.of(kinds).anyMatch(kind -> kind.isInstance(step))
                ? Stream.ofNullable(step)
                : nearest(step.getParent(), kinds);
    }

    /** A table that the route selects from or looks up in before the step, and may write to after it. */
    public Optional<String> tableReadBeforeAndWrittenAfter() {
        return urisOf(0, Math.max(at, 0))
                .map(READ::matcher)
                .filter(Matcher::lookingAt)
                .map(read -> read.group(1))
                .filter(table -> urisOf(at + 1, steps.size()).anyMatch(uri -> mayWrite(uri, table)))
                .findFirst();
    }

    private Stream<String> urisOf(int from, int to) {
        return steps.subList(from, to).stream().flatMap(step -> Stream.ofNullable(uriOf(step)));
    }

    private static boolean mayWrite(String uri, String table) {
        return (uri.startsWith("sql-execute:") || uri.startsWith("vertica-load:"))
                && (HIDDEN_TABLE.matcher(uri).find()
                        || Pattern.compile("(?i)(?<!\\w)" + Pattern.quote(table) + "(?!\\w)")
                                .matcher(uri)
                                .find());
    }
}
