package io.github.camelvertica.internal.uri;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.model.ExpressionNode;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.SendDefinition;
import org.apache.camel.model.ToDynamicDefinition;
import org.apache.camel.util.URISupport;
import org.jspecify.annotations.Nullable;

/** Finds a URI as its route spells it. Camel has rewritten it before any component sees it. */
final class RouteSources {
    private static final Pattern PARAMETER = Pattern.compile(
            "[?&]\\s*([\\w-]+)=(RAW\\(.*?\\)(?=\\s*(?:&|$))|RAW\\{.*?}(?=\\s*(?:&|$))|[^&]*)", Pattern.DOTALL);

    private static final Pattern UNENCODED = Pattern.compile("[^\\w.*/+%-]");

    enum Origin {
        AUTHOR,
        YAML_LOADER,
        UNKNOWN
    }

    private RouteSources() {}

    /** Whether a {@code to} spells the URI just so, which shows that Camel has not rewritten it. */
    static boolean sendsTo(CamelContext context, String uri) {
        return steps(context).anyMatch(step -> step instanceof SendDefinition<?> send && uri.equals(send.getUri()));
    }

    /** Whether a route has an optional property in a URI like this. To take an unset one out, Camel encodes the rest. */
    static boolean mayHaveLostAnOption(CamelContext context, String uri) {
        String scheme = uri.substring(0, uri.indexOf(':') + 1);
        return !UNENCODED
                        .matcher(PARAMETER
                                .matcher(uri)
                                .results()
                                .map(parameter -> parameter.group(2))
                                .filter(value -> !value.startsWith("RAW"))
                                .collect(joining()))
                        .find()
                && steps(context)
                        .map(RouteSources::uriOf)
                        .anyMatch(source -> source != null && source.startsWith(scheme) && source.contains("{{?"));
    }

    /** Who wrote the {@code %25} in some SQL. The loader did if they are in a YAML route but not in its file. */
    static Origin originOfEscapes(CamelContext context, String sql) {
        List<RouteDefinition> suspects = routes(context)
                .filter(route -> route.getResource() != null
                        && route.getResource().getLocation().matches("(?s).*\\.ya?ml"))
                .filter(route -> hasUriWith(route, "%25"))
                .toList();
        if (suspects.isEmpty()) {
            return Origin.AUTHOR;
        }
        return suspects.stream().anyMatch(route -> hasUriWith(route, sql))
                        && suspects.stream().noneMatch(RouteSources::fileMayHaveEscapes)
                ? Origin.YAML_LOADER
                : Origin.UNKNOWN;
    }

    private static boolean hasUriWith(RouteDefinition route, String text) {
        return withSteps(route).map(RouteSources::uriOf).anyMatch(uri -> uri != null && uri.contains(text));
    }

    private static boolean fileMayHaveEscapes(RouteDefinition route) {
        try (InputStream file = route.getResource().getInputStream()) {
            return file == null || new String(file.readAllBytes(), UTF_8).contains("%25");
        } catch (IOException unreadable) {
            return true;
        }
    }

    /** The first of the chosen options whose value spans lines where a route names this URI. */
    static Optional<String> lineBreakIn(CamelContext context, String uri, Predicate<String> chosen) {
        String scheme = uri.substring(0, uri.indexOf(':') + 1);
        return steps(context)
                .flatMap(step -> Stream.ofNullable(uriOf(step)))
                .filter(source -> source.stripLeading().startsWith(scheme))
                .flatMap(source -> PARAMETER.matcher(source).results())
                .filter(parameter -> chosen.test(parameter.group(1))
                        && parameter.group(2).strip().lines().count() > 1)
                .filter(parameter -> uri.contains(fixedStart(parameter.group(1) + "=" + parameter.group(2))))
                .map(parameter -> parameter.group(1))
                .findFirst();
    }

    /** The parameter as Camel joins it, up to where a property or an expression is pasted in. */
    private static String fixedStart(String parameter) {
        return URISupport.textBlockToSingleLine("?" + parameter).substring(1).split("\\{\\{|\\$\\{|%", 2)[0];
    }

    static Stream<RouteDefinition> routes(CamelContext context) {
        return context instanceof ModelCamelContext model
                ? List.copyOf(model.getRouteDefinitions()).stream()
                : Stream.empty();
    }

    private static Stream<ProcessorDefinition<?>> steps(CamelContext context) {
        return routes(context).flatMap(RouteSources::withSteps);
    }

    static Stream<ProcessorDefinition<?>> withSteps(ProcessorDefinition<?> step) {
        return Stream.concat(Stream.of(step), step.getOutputs().stream().flatMap(RouteSources::withSteps));
    }

    static @Nullable String uriOf(ProcessorDefinition<?> step) {
        if (step instanceof SendDefinition<?> send) {
            return send.getUri();
        } else if (step instanceof RouteDefinition route) {
            return route.getInput() == null ? null : route.getInput().getUri();
        } else if (step instanceof ToDynamicDefinition dynamic) {
            return dynamic.getUri();
        }
        return step instanceof ExpressionNode node && node.getExpression() != null
                ? node.getExpression().getExpression()
                : null;
    }
}
