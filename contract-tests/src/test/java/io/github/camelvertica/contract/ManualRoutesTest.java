package io.github.camelvertica.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.camel.spring.spi.SpringTransactionPolicy;
import org.commonmark.node.FencedCodeBlock;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;

/** The manual's own blocks of Java and YAML start. */
@OnDatabase(Engine.DUCKDB)
class ManualRoutesTest extends ManualContract {
    private static final String ANNS_ORDER = "{\"orderId\": 10, \"customerId\": 1}";
    private static final List<String> BAD_ORDERS =
            List.of("{\"orderId\": 11, \"customerId\": 9}", "{\"orderId\": 12, \"customerId\": \"x\"}");

    @BeforeAll
    static void compileEveryBlock(@TempDir Path classes) throws IOException {
        compile(Snippet.all(), classes);
    }

    @BeforeEach
    void provideWhatTheManualAssumes() throws SQLException {
        context.getRegistry()
                .bind("required", new SpringTransactionPolicy(new DataSourceTransactionManager(spy.dataSource())));
        context.getPropertiesComponent().addOverrideProperty("warehouse.url", db.accountUrl());
        db.execute(
                "CREATE TABLE customers (id INT, name VARCHAR, city VARCHAR)",
                "INSERT INTO customers VALUES (1, 'Ann', 'Oslo')");
    }

    static Stream<Snippet> fragments() {
        return snippets().stream().filter(snippet -> !snippet.isProgram());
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
        assertThat(snippets())
                .filteredOn(snippet -> snippet.code().contains("void main("))
                .isNotEmpty()
                .allSatisfy(program -> {
                    ByteArrayOutputStream printed = new ByteArrayOutputStream();
                    PrintStream console = System.out;
                    System.setOut(new PrintStream(printed, true, UTF_8));
                    try {
                        compiled(program).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
                    } finally {
                        System.setOut(console);
                    }
                    assertThat(program.page().nodes(FencedCodeBlock.class).map(FencedCodeBlock::getLiteral))
                            .contains(printed.toString(UTF_8).replace(System.lineSeparator(), "\n"));
                });
    }

    @Test
    void theReadmesRouteLoadsAFileAndKeepsEachBadLine() throws Exception {
        Path file = dropAFileOfOrders();

        start(snippet("README.md", "deadLetterChannel"));

        await().until(() -> Files.notExists(file));
        assertJson(db.rows("SELECT orderId, name, city FROM sales.orders"), "[[10, 'Ann', 'Oslo']]");
        assertEachBadOrderIsKept();
    }

    @Test
    void thePrefetchRouteEnrichesAFileAndKeepsEachBadLine() throws Exception {
        routes(route -> route.from("direct:enriched").to("direct:out"));
        Path file = dropAFileOfOrders();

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

    private Path dropAFileOfOrders() throws IOException {
        return Files.write(
                Files.createDirectory(folder.resolve("orders")).resolve("monday.jsonl"),
                List.of(BAD_ORDERS.get(0), ANNS_ORDER, BAD_ORDERS.get(1)));
    }

    private void assertEachBadOrderIsKept() throws IOException {
        assertThat(deadLetters("original")).containsExactlyInAnyOrder(json(BAD_ORDERS.get(0)), json(BAD_ORDERS.get(1)));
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
