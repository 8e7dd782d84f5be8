package io.github.camelvertica.kamelets;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.model.KameletDefinition;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.ModelLifecycleStrategySupport;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.SendDefinition;
import org.apache.camel.spi.ContextServicePlugin;
import org.apache.camel.support.EndpointHelper;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the uses of our Kamelets apart. Camel gives one endpoint to all URIs that normalise alike, as those with {@code
 * 'a b'} and {@code 'a+b'} do, so the second use would run the first one's SQL.
 */
public final class DistinctUses implements ContextServicePlugin {
    private static final String SCHEME = "kamelet:";
    private static final String NUMBER = "&verticaUse=";

    private record Use(String uri, Consumer<String> rewrite) {}

    /** Gives each spelling of a URI a number of its own, as routes are added. */
    @Override
    public void load(CamelContext context) {
        Map<String, Integer> numbers = new HashMap<>();
        if (context instanceof ModelCamelContext model) {
            model.addModelLifecycleStrategy(new ModelLifecycleStrategySupport() {
                @Override
                public synchronized void onAddRouteDefinition(RouteDefinition route) {
                    usesIn(route).filter(use -> !use.uri().contains(NUMBER)).forEach(use -> {
                        numbers.putIfAbsent(use.uri(), numbers.size());
                        use.rewrite().accept(use.uri() + NUMBER + numbers.get(use.uri()));
                    });
                }
            });
        }
    }

    /**
     * For where this jar came too late to be a plugin, as when Camel JBang downloads it for a Kamelet.
     *
     * @throws IllegalArgumentException if two uses that differ have one endpoint
     */
    static void check(CamelContext context) {
        Map<String, List<String>> spellings = new HashMap<>();
        List<RouteDefinition> routes =
                context instanceof ModelCamelContext model ? List.copyOf(model.getRouteDefinitions()) : List.of();
        routes.stream().flatMap(DistinctUses::usesIn).forEach(use -> {
            List<String> options =
                    Arrays.stream(use.uri().split("[?&]")).skip(1).sorted().toList();
            List<String> other = spellings.putIfAbsent(EndpointHelper.normalizeEndpointUri(use.uri()), options);
            if (other != null && !other.equals(options)) {
                String name = use.uri().substring(0, use.uri().indexOf('?'));
                throw new IllegalArgumentException(
                        "Two uses of " + name + " differ only in a plus, a space or a percent"
                                + " sign, so Camel would run one in place of the other. Give each an id, as " + name
                                + "/first.");
            }
        });
    }

    private static Stream<Use> usesIn(ProcessorDefinition<?> step) {
        return Stream.concat(
                Stream.ofNullable(useAt(step))
                        .filter(use -> use.uri().matches("(?s)" + SCHEME + "(//)?vertica-.*\\?.*")),
                step.getOutputs().stream().flatMap(DistinctUses::usesIn));
    }

    private static @Nullable Use useAt(ProcessorDefinition<?> step) {
        if (step instanceof RouteDefinition route && route.getInput() != null) {
            return new Use(String.valueOf(route.getInput().getUri()), route.getInput()::setUri);
        } else if (step instanceof SendDefinition<?> send) {
            return new Use(String.valueOf(send.getUri()), send::setUri);
        }
        return step instanceof KameletDefinition call
                ? new Use(SCHEME + call.getName(), uri -> call.setName(uri.substring(SCHEME.length())))
                : null;
    }
}
