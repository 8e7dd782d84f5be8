package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.document.NoMatchException;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each recipe does what its page says. The tables, routes and sample data are the page's own blocks. */
@OnDatabase(Engine.POSTGRESQL)
class ManualRecipesTest extends ManualContract {
    private static final Page RECIPES = Page.at("docs/recipes.md");

    private String recipe;

    @BeforeAll
    static void compileTheRecipes(@TempDir Path classes) throws IOException {
        compile(
                Snippet.all().stream()
                        .filter(snippet -> snippet.page().equals(RECIPES))
                        .toList(),
                classes);
    }

    @Test
    void aSyncCopiesATableAndAfterARestartOnlyItsChanges() throws Exception {
        try (Account warehouse = new Account("duckdb:///:memory:")) {
            context.getRegistry().bind("warehouse", warehouse);
            String copy = "vertica-select:orders?dataSource=#warehouse&orderBy=id";
            createTablesOf("Sync a table");
            db.execute("INSERT INTO orders VALUES (1, 'new'), (2, 'new')");

            start(code());
            await().untilAsserted(
                            () -> assertJson(request(copy, null), "[{id: 1, status: 'new'}, {id: 2, status: 'new'}]"));
            context.getRouteController().stopAllRoutes();
            // Copying the whole table again would undo this.
            request("sql-execute:mark?dataSource=#warehouse&sql=UPDATE orders SET status = 'seen'", null);
            db.execute("UPDATE orders SET status = 'sent' WHERE id = 2", "INSERT INTO orders VALUES (3, 'new')");
            context.getRouteController().startAllRoutes();

            await().untilAsserted(() -> assertJson(
                    request(copy, null), "[{id: 1, status: 'seen'}, {id: 2, status: 'sent'}, {id: 3, status: 'new'}]"));
            context.getRouteController().stopAllRoutes();
        }
    }

    @Test
    void changeEventsLeaveTheSameRowTogetherOrOneByOne() throws Exception {
        startRecipe("Apply a change stream");
        List<String> events = block("json").lines().toList();
        String anna = "[{id: 1, name: 'Anna', born: '1990-01-01', lsn: 12}]";

        request("direct:changes", block("json"));
        assertJson(request("vertica-select:customers", null), anna);

        db.execute("DELETE FROM customers");
        events.forEach(event -> request("direct:changes", event));
        request("direct:changes", events.get(0));
        assertJson(request("vertica-select:customers", null), anna);
    }

    @Test
    void aCsvFileIsLoadedOnceAndItsBadRowIsKept() throws Exception {
        startRecipe("Land a CSV file");
        Path inbox = Files.createDirectories(folder.resolve("inbox"));

        for (int delivery = 0; delivery < 2; delivery++) {
            Path file =
                    Files.move(Files.writeString(folder.resolve("upload"), block("csv")), inbox.resolve("monday.csv"));
            await().until(() -> Files.notExists(file));
        }

        assertThat(inbox.resolve("failed")).doesNotExist();
        assertJson(
                request("vertica-select:flights?orderBy=left_at", null),
                "[{airport_name: 'Oslo', left_at: '2026-01-31T06:47', delay: null},"
                        + " {airport_name: 'Lima', left_at: '2026-03-01T23:15', delay: 12}]");
        assertThat(deadLetters("reason")).singleElement().asString().contains("line 3");
    }

    @Test
    void aListIsEnriched() throws Exception {
        startRecipe("Enrich documents");

        assertThatTheFirstLineGivesTheSecond("direct:orders");
    }

    @Test
    void anExportIsTheFileThatThePageShows() throws Exception {
        startRecipe("Export a table");

        request("direct:export", null);

        assertThat(Files.readString(folder.resolve("exports/orders.csv"))).isEqualTo(block("csv"));
    }

    @Test
    void aSearchFiltersSortsAndPages() throws Exception {
        startRecipe("Search and sort");

        assertThat(namesFound(Map.of())).containsExactlyInAnyOrder("Tea", "Coffee", "Rye");
        assertThat(namesFound(Map.of("category", "drink", "sort", "price DESC")))
                .containsExactly("Coffee", "Tea");
        assertThat(namesFound(Map.of("maxPrice", "4.5", "sort", "name, id", "offset", "1")))
                .containsExactly("Tea");
        assertThat(namesFound(Map.of("category", "fish"))).isEmpty();
        for (String parameter : List.of("sort", "maxPrice", "offset")) {
            Exchange refused = send("direct:search", null, Map.of(parameter, "category"));
            assertThat(refused.getMessage().getHeader("CamelHttpResponseCode"))
                    .as(parameter)
                    .isEqualTo(400);
        }
    }

    @Test
    void aProcedureGivesItsOutParametersAndIsCommitted() throws Exception {
        startRecipe("Call a procedure");

        assertThatTheFirstLineGivesTheSecond("direct:withdraw");
        assertJson(db.column("SELECT balance FROM accounts"), "[70]");
    }

    @Test
    void aTenantCanNeitherReadNorWriteTheNotesOfAnother() throws Exception {
        startRecipe("Keep tenants apart");
        Map<String, Object> northPosingAsSouth = Map.of("apiKey", "key-1", "tenant", "south");

        bodyOf(send("direct:add-notes", "{\"note\": \"a\", \"tenant\": \"south\"}", northPosingAsSouth));
        bodyOf(send("direct:add-notes", json("[{note: 'b'}, {note: 'c'}]"), Map.of("apiKey", "key-2")));

        assertJson(db.rows("SELECT * FROM notes ORDER BY note"), "[['north', 'a'], ['south', 'b'], ['south', 'c']]");
        assertJson(bodyOf(send("direct:list-notes", null, northPosingAsSouth)), "[{note: 'a'}]");
        db.execute("DELETE FROM api_keys WHERE tenant = 'north'");
        assertThat(send("direct:list-notes", null, northPosingAsSouth).getException())
                .isInstanceOf(NoMatchException.class);
    }

    @Test
    void aDeadLetterIsReplayedExactlyOrBecomesANewOne() throws Exception {
        startRecipe("Replay dead letters");
        Object neverValid = json("{orderId: 12, customerId: 'x'}");
        // As a double, this would be taken for order 13.
        Object tooFine = json("{orderId: 13.00000000000000000001, customerId: 9}");
        for (Object order : List.of(json("{orderId: 11, customerId: 9}"), neverValid, tooFine)) {
            template.requestBody("seda:order", order);
        }
        db.execute("INSERT INTO customers VALUES (9, 'Di')");

        List<Path> letters;
        try (Stream<Path> files = Files.list(folder.resolve("rejects"))) {
            letters = files.toList();
        }
        Path replay = Files.createDirectories(folder.resolve("replay"));
        for (Path letter : letters) {
            Files.move(letter, replay.resolve(letter.getFileName()));
        }
        await().until(() -> letters.stream().allMatch(letter -> Files.notExists(replay.resolve(letter.getFileName()))));

        assertJson(db.rows("SELECT * FROM audit"), "[[11, 'Di']]");
        assertThat(deadLetters("original")).containsExactlyInAnyOrder(neverValid, tooFine);
    }

    @Test
    void theTestsOfAUsersRoutePass() throws Exception {
        recipe = "Test your own route";
        Class<?> tests = compiled(code());

        assertThat(tests.getMethods())
                .filteredOn(method -> method.isAnnotationPresent(Test.class))
                .hasSize(2)
                .allSatisfy(test -> test.invoke(tests.getConstructor().newInstance()));
    }

    private void startRecipe(String heading) throws Exception {
        createTablesOf(heading);
        start(code());
    }

    private void createTablesOf(String heading) throws SQLException {
        recipe = heading;
        db.execute(block("sql"));
    }

    private String block(String language) {
        return RECIPES.block(recipe, language);
    }

    private Snippet code() {
        return snippets().stream()
                .filter(snippet -> snippet.code().equals(block("java")))
                .findFirst()
                .orElseThrow();
    }

    private void assertThatTheFirstLineGivesTheSecond(String uri) {
        List<String> lines = block("json").lines().toList();
        assertJson(request(uri, lines.get(0)), lines.get(1));
    }

    private List<Object> namesFound(Map<String, Object> parameters) {
        String answer = template.requestBodyAndHeaders("direct:search", null, parameters, String.class);
        return ((List<?>) json(answer))
                .stream().<Object>map(row -> ((Map<?, ?>) row).get("name")).toList();
    }
}
