package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.apache.camel.catalog.CamelCatalog;
import org.apache.camel.catalog.DefaultCamelCatalog;
import org.apache.camel.catalog.EndpointValidationResult;
import org.apache.camel.tooling.model.BaseOptionModel;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual, the generated catalog and the endpoints agree. */
@OnDatabase(Engine.DUCKDB)
class ManualTest extends Contract {
    private static final Map<String, String> PAGES = Map.of(
            "vertica-select", "select", "vertica-lookup", "lookup", "sql-execute", "execute", "vertica-load", "load");
    private static final Pattern TABLE = Pattern.compile("(?m)^\\| Option \\| Default .*\\n((?:\\|.*\\n)+)");
    private static final Pattern URI =
            Pattern.compile("(?m)(?<=\"|^|to: )(?:vertica-(?:select|lookup|load)|sql-execute):(?!\\*)[^\"\\n]+");

    private static final Set<String> CAMELS_OWN = Set.of(
            "lazyStartProducer",
            "bridgeErrorHandler",
            "exceptionHandler",
            "exchangePattern",
            "pollStrategy",
            "sendEmptyMessageWhenIdle");

    private final CamelCatalog catalog = new DefaultCamelCatalog();

    @BeforeEach
    void addOurSchemes() throws IOException {
        for (String scheme : PAGES.keySet()) {
            catalog.addComponent(
                    scheme,
                    context.getComponent(scheme).getClass().getName(),
                    ((org.apache.camel.CatalogCamelContext) context).getComponentParameterJsonSchema(scheme));
        }
    }

    static Set<String> schemes() {
        return PAGES.keySet();
    }

    @ParameterizedTest
    @MethodSource("schemes")
    void theOptionTablesHaveEveryOptionWithItsDefault(String scheme) {
        Map<String, String> documented = optionsIn("options");
        if (scheme.equals("vertica-load")) {
            documented.keySet().removeAll(Set.of("mergeMode", "into", "outputHeader", "outputClass", "parseJson"));
        }
        documented.putAll(optionsIn(PAGES.get(scheme)));
        if (scheme.equals("vertica-select")) {
            documented.putAll(optionsIn("sync"));
        }
        List<? extends BaseOptionModel> options = catalog.componentModel(scheme).getEndpointParameterOptions().stream()
                .filter(option -> !CAMELS_OWN.contains(option.getName()))
                .filter(option -> !option.getGroup().equals("scheduler")
                        || option.getName().equals("delay"))
                .toList();

        assertThat(documented.keySet())
                .containsExactlyInAnyOrderElementsOf(
                        options.stream().map(ManualTest::nameInUri).toList());
        assertThat(options).allSatisfy(option -> {
            assertThat(option.getDescription()).isNotBlank();
            // Camel's generator gives every boolean a default, also one that can be unset.
            if (option.getDefaultValue() != null && !option.getJavaType().equals("java.lang.Boolean")) {
                assertThat(documented.get(nameInUri(option)))
                        .as(option.getName())
                        .isEqualTo("`" + option.getDefaultValue() + "`");
            }
        });
    }

    @Test
    void everyUriInTheManualIsValidAndStarts() throws Exception {
        List<String> uris = new ArrayList<>();
        Set<String> consumers = new HashSet<>();
        for (Page page : Page.all()) {
            URI.matcher(page.text()).results().forEach(uri -> {
                uris.add(uri.group());
                if (page.text().startsWith("from(\"", uri.start() - "from(\"".length())) {
                    consumers.add(uri.group());
                }
            });
        }
        uris.stream()
                .flatMap(uri -> Pattern.compile("(?:dataSource|checkpointStore)=#(\\w+)")
                        .matcher(uri)
                        .results())
                .forEach(name -> context.getRegistry().bind(name.group(1), DataSource.class, spy.dataSource()));

        assertThat(uris).hasSizeGreaterThan(15);
        // Camel takes one consumer for each URI.
        for (String uri : new LinkedHashSet<>(uris)) {
            EndpointValidationResult result = catalog.validateEndpointProperties(uri);
            assertThat(result.isSuccess())
                    .as("%s: %s", uri, result.summaryErrorMessage(false))
                    .isTrue();
            String inline = uri.replaceAll("classpath:[\\w./]+", "SELECT 1");
            routes(route -> {
                if (consumers.contains(uri)) {
                    route.from(inline + (uri.contains("?") ? "&" : "?") + "startScheduler=false")
                            .to("direct:out");
                } else {
                    route.from("direct:" + UUID.randomUUID()).to(inline);
                }
            });
        }
    }

    @Test
    void theCatalogFindsMistakes() {
        assertThat(catalog.validateEndpointProperties("vertica-select:t?wehre=a")
                        .getUnknown())
                .containsExactly("wehre");
        assertThat(catalog.validateEndpointProperties("vertica-lookup:t?keys=a&matches=some")
                        .getInvalidEnum())
                .containsKey("matches");
        assertThat(catalog.validateEndpointProperties("sql-execute:name").getRequired())
                .containsExactly("sql");
    }

    private static String nameInUri(BaseOptionModel option) {
        return option.isMultiValue()
                ? option.getPrefix() + (option.getPrefix().equals("default.") ? "FIELD" : "NAME")
                : option.getName();
    }

    /** Each option with the text of its default. */
    private static Map<String, String> optionsIn(String page) {
        Map<String, String> options = new HashMap<>();
        TABLE.matcher(Page.at("docs/" + page + ".md").text())
                .results()
                .flatMap(table -> table.group(1).lines().skip(1))
                .map(row -> row.split("\\|", -1))
                .forEach(cells -> Pattern.compile("`([\\w.]+)`")
                        .matcher(cells[1])
                        .results()
                        .forEach(name -> options.put(name.group(1), cells[2].strip())));
        return options;
    }
}
