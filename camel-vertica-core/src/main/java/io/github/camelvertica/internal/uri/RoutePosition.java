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
import org.apache.camel.model.LoopDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.SplitDefinition;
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

    public RoutePosition(CamelContext context, String routeId, @Nullable String stepId) {
        routes(context).filter(route -> routeId.equals(route.getRouteId())).forEach(route -> add(route, context));
        at = steps.stream().map(ProcessorDefinition::getId).toList().indexOf(stepId);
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
        return uri != null && uri.startsWith("direct:") && HeldInMemory.leadsTo(uri, route);
    }

    /** Whether one message passes the step several times, one after another: in a loop, or a split that is not parallel. */
    public boolean isRepeatedInOrder() {
        return at >= 0 && isRepeatedInOrder(steps.get(at));
    }

    private boolean isRepeatedInOrder(ProcessorDefinition<?> step) {
        if (step instanceof SplitDefinition split) {
            return !Boolean.parseBoolean(split.getParallelProcessing())
                    && split.getExecutorServiceBean() == null
                    && split.getExecutorService() == null;
        } else if (step instanceof RouteDefinition route) {
            return steps.subList(0, steps.indexOf(route)).stream()
                    .anyMatch(caller -> calls(caller, route) && isRepeatedInOrder(caller));
        }
        return step instanceof LoopDefinition || (step.getParent() != null && isRepeatedInOrder(step.getParent()));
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
