package io.github.camelvertica.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.camel.RoutesBuilder;
import org.apache.camel.component.file.FileComponent;
import org.apache.camel.component.file.GenericFileEndpoint;
import org.apache.camel.component.seda.SedaComponent;
import org.apache.camel.component.stub.StubComponent;
import org.apache.camel.spring.spi.SpringTransactionPolicy;
import org.commonmark.node.FencedCodeBlock;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;

/** The manual's own blocks of Java and YAML start, with stubs as the stand-ins of brokers and timers. */
@OnDatabase(Engine.DUCKDB)
class ManualRoutesTest extends Contract {
    private static final String ANNS_ORDER = "{\"orderId\": 10, \"customerId\": 1}";
    private static final List<String> BAD_ORDERS =
            List.of("{\"orderId\": 11, \"customerId\": 9}", "{\"orderId\": 12, \"customerId\": \"x\"}");

    private static List<Snippet> snippets;
    private static URLClassLoader compiled;

    @TempDir
    private Path folder;

    @BeforeAll
    static void compile(@TempDir Path classes) throws IOException {
        snippets = Snippet.all();
        Snippet.compile(snippets, classes);
        compiled = new URLClassLoader(new URL[] {classes.toUri().toURL()}, ManualRoutesTest.class.getClassLoader());
    }

    @AfterAll
    static void unload() throws IOException {
        compiled.close();
    }

    @BeforeEach
    void provideWhatTheManualAssumes() throws SQLException {
        for (String scheme : List.of("jms", "kafka", "timer", "scheduler", "seda")) {
            SedaComponent queues = scheme.equals("seda") ? new SedaComponent() : new StubComponent();
            // A consumer takes this long to stop.
            queues.setDefaultPollTimeout(10);
            context.addComponent(scheme, queues);
        }
        context.addComponent("file", new FileComponent() {
            @Override
            protected GenericFileEndpoint<File> createEndpoint(String uri, String path, Map<String, Object> options)
                    throws Exception {
                options.put("initialDelay", 0);
                return super.createEndpoint(uri, folder.resolve(path).toString(), options);
            }
        });
        context.getRegistry()
                .bind("required", new SpringTransactionPolicy(new DataSourceTransactionManager(spy.dataSource())));
        context.getPropertiesComponent().addOverrideProperty("warehouse.url", db.accountUrl());
        db.execute(
                "CREATE TABLE customers (id INT, name VARCHAR, city VARCHAR)",
                "INSERT INTO customers VALUES (1, 'Ann', 'Oslo')",
                "CREATE TABLE audit (id INT, name VARCHAR)");
    }

    static Stream<Snippet> fragments() {
        return snippets.stream().filter(snippet -> !snippet.isProgram());
    }

    @ParameterizedTest
    @MethodSource("fragments")
    void everyRouteStartsAndEveryAccountIsBound(Snippet snippet) throws Exception {
        int routes = context.getRoutes().size();
        int accounts = context.getRegistry().findByType(DataSource.class).size();

        start(snippet);

        assertThat(context.getRoutes())
                .hasSize(routes + count(snippet, "\\bfrom[(:]"))
                .allMatch(route -> context.getRouteController()
                        .getRouteStatus(route.getId())
                        .isStarted());
        if (count(snippet, "\\bAccount\\b") > 0) {
            assertThat(context.getRegistry().findByType(DataSource.class)).hasSizeGreaterThan(accounts);
        }
    }

    @Test
    void everyProgramPrintsTheTextThatItsPageShows() {
        assertThat(snippets).filteredOn(Snippet::isProgram).isNotEmpty().allSatisfy(program -> {
            ByteArrayOutputStream printed = new ByteArrayOutputStream();
            PrintStream console = System.out;
            System.setOut(new PrintStream(printed, true, UTF_8));
            try {
                compiled.loadClass(program.className())
                        .getMethod("main", String[].class)
                        .invoke(null, (Object) new String[0]);
            } finally {
                System.setOut(console);
            }
            assertThat(program.page().nodes(FencedCodeBlock.class).map(FencedCodeBlock::getLiteral))
                    .contains(printed.toString(UTF_8).replace(System.lineSeparator(), "\n"));
        });
    }

    @Test
    void theReadmesRouteAuditsAnOrderAndKeepsEachBadOne() throws Exception {
        start(snippet("README.md", "deadLetterChannel"));

        for (String order : List.of(BAD_ORDERS.get(0), ANNS_ORDER, BAD_ORDERS.get(1))) {
            template.requestBody("seda:order", json(order));
        }

        assertThat(db.rows("SELECT * FROM audit")).containsExactly(List.of(10L, "Ann"));
        assertEachBadOrderIsKept();
    }

    @Test
    void thePrefetchRouteEnrichesAFileAndKeepsEachBadLine() throws Exception {
        routes(route -> route.from("direct:enriched").to("direct:out"));
        Path file = Files.write(
                Files.createDirectory(folder.resolve("orders")).resolve("monday.jsonl"),
                List.of(BAD_ORDERS.get(0), ANNS_ORDER, BAD_ORDERS.get(1)));

        start(snippet("docs/lookup.md", "prefetch=true"));

        await().until(() -> Files.notExists(file));
        assertJson(bodies(out), "[{orderId: 10, customerId: 1, id: 1, name: 'Ann', city: 'Oslo'}]");
        assertEachBadOrderIsKept();
    }

    @Test
    void theRouteForRejectsKeepsEachOneOfAFile() throws Exception {
        start(snippet("docs/failures.md", "new ErrorDocument()"));

        bodyOf(send(
                "vertica-lookup:customers?keys=id=$customerId&rejectUri=direct:rejected",
                BAD_ORDERS,
                Map.of("CamelFileName", "monday.jsonl")));

        assertEachBadOrderIsKept();
    }

    @Test
    void aDeadLetterIsReplayedExactlyOrBecomesANewOne() throws Exception {
        start(snippet("README.md", "deadLetterChannel"));
        for (String order : BAD_ORDERS) {
            template.requestBody("seda:order", json(order));
        }
        db.execute("INSERT INTO customers VALUES (9, 'Di', 'Lima')");
        Path replay = Files.move(folder.resolve("rejects"), folder.resolve("replay"));
        Files.createDirectory(folder.resolve("rejects"));
        // As a number that a double cannot hold, it would be taken for 13.
        Files.writeString(
                replay.resolve("fine.json"),
                "{\"original\": {\"orderId\": 13.00000000000000000001, \"customerId\": 1}}");

        start(snippet("docs/failures.md", "file:replay"));

        await().ignoreExceptions()
                .until(() -> originals().size() == 2
                        && !db.rows("SELECT * FROM audit").isEmpty());
        assertThat(db.rows("SELECT * FROM audit")).containsExactly(List.of(11L, "Di"));
        assertThat(originals()).contains(json(BAD_ORDERS.get(1)));
    }

    private void assertEachBadOrderIsKept() throws IOException {
        assertThat(originals()).containsExactlyInAnyOrder(json(BAD_ORDERS.get(0)), json(BAD_ORDERS.get(1)));
    }

    private List<Object> originals() throws IOException {
        List<Object> kept = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder.resolve("rejects"))) {
            for (Path file : files.toList()) {
                kept.add(((Map<?, ?>) json(Files.readString(file))).get("original"));
            }
        }
        return kept;
    }

    private void start(Snippet snippet) throws Exception {
        Pattern.compile("(?:dataSource|checkpointStore)=#(\\w+)")
                .matcher(snippet.code())
                .results()
                .forEach(name -> context.getRegistry().bind(name.group(1), DataSource.class, spy.dataSource()));
        if (snippet.isJava()) {
            context.addRoutes((RoutesBuilder)
                    compiled.loadClass(snippet.className()).getConstructor().newInstance());
        } else {
            yaml(snippet.code());
        }
    }

    private static Snippet snippet(String page, String words) {
        return fragments()
                .filter(snippet ->
                        snippet.page().equals(Page.at(page)) && snippet.code().contains(words))
                .findFirst()
                .orElseThrow();
    }

    private static int count(Snippet snippet, String pattern) {
        return (int) Pattern.compile(pattern).matcher(snippet.code()).results().count();
    }
}
