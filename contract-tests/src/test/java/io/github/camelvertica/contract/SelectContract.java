package io.github.camelvertica.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.camelvertica.catalog.Catalog;
import io.github.camelvertica.document.BatchException;
import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.document.MissingValueException;
import io.github.camelvertica.document.MultipleMatchesException;
import io.github.camelvertica.document.NoMatchException;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.jdbc.StatementException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

abstract class SelectContract extends Contract {
    private static final String PEOPLE = "vertica-select:people?";

    public record Order(int id, LocalDate day) {}

    @BeforeEach
    void people() throws SQLException {
        createPeople();
    }

    @Test
    void mergesEachRowOverTheInputAndKeepsHeaders() {
        Exchange result = send(
                PEOPLE + "outputFields=name,id&where=city = $home.towns[1]&orderBy=id",
                json("{id: 0, home: {towns: ['x', 'Oslo']}}"),
                Map.of("trace", "t"));

        assertJson(
                bodyOf(result),
                "[{id: 1, home: {towns: ['x', 'Oslo']}, name: 'Ann'}, {id: 2, home: {towns: ['x', 'Oslo']}, name: 'Bo'}]");
        assertThat(result.getMessage().getHeaders()).containsEntry("trace", "t").containsEntry("CamelJdbcRowCount", 2);
    }

    @Test
    void putsTheResultWhereItIsTold() {
        String ann = PEOPLE + "outputFields=name&where=id = $id&";

        assertJson(request(ann + "mergeMode=original", json("{id: 1}")), "[{name: 'Ann', original: {id: 1}}]");
        assertJson(request(ann + "mergeMode=none", json("{id: 1}")), "[{name: 'Ann'}]");
        assertJson(request(ann + "into=who", json("{id: 1}")), "{id: 1, who: [{name: 'Ann'}]}");
        assertJson(request(ann + "into=who", json("{id: 9}")), "{id: 9, who: []}");
        assertJson(
                request(ann + "into=who&outputType=SelectOne", json("[{id: 1}, {id: 9}]")),
                "[{id: 1, who: {name: 'Ann'}}, {id: 9, who: null}]");
        Exchange inHeader = send(ann + "outputHeader=who&outputType=SelectOne", "{\"id\": 1}");
        assertThat(bodyOf(inHeader)).isEqualTo("{\"id\": 1}");
        assertJson(inHeader.getMessage().getHeader("who"), "{name: 'Ann'}");
    }

    @Test
    void noRowsFollowOnEmpty() {
        String nobody = PEOPLE + "where=id = $id";

        assertJson(request(nobody, json("{id: 9}")), "[{id: 9}]");
        assertJson(request(nobody + "&outputType=SelectOne", json("{id: null}")), "{id: null}");
        assertJson(request(nobody + "&onEmpty=empty", json("{id: 9}")), "[]");
        assertThat(request(nobody + "&onEmpty=empty&outputType=SelectOne", json("{id: 9}")))
                .isNull();
        assertThat(failure(nobody + "&onEmpty=fail", json("{id: 9}"))).isInstanceOf(NoMatchException.class);
        assertJson(request(PEOPLE + "where=id = 9", null), "[]");
    }

    @Test
    void selectOneRefusesSeveralRows() {
        assertThat(failure(PEOPLE + "outputType=SelectOne", null)).isInstanceOf(MultipleMatchesException.class);
        assertJson(request(PEOPLE + "outputFields=id&outputType=SelectOne&orderBy=id DESC&limit=1", null), "{id: 4}");
    }

    @Test
    void pagesWithNumbersAndPlaceholders() {
        String ids = PEOPLE + "outputFields=id&orderBy=id&mergeMode=none&";

        assertJson(request(ids + "offset=2", null), "[{id: 3}, {id: 4}]");
        assertJson(
                bodyOf(send(ids + "limit=$size&offset=:#skip", json("{size: '1'}"), Map.of("skip", 1L))), "[{id: 2}]");
        assertJson(request(ids + "limit=:#size&offset=3&missingAsNull=true", null), "[{id: 4}]");
        assertThat(failure(ids + "limit=$size", json("{size: -1}"))).isInstanceOf(InvalidValueException.class);
        assertThat(failure(ids + "limit=$size", json("{size: '1 OR 1'}"))).isInstanceOf(InvalidValueException.class);
    }

    @Test
    void takesADocumentInEveryForm(@TempDir Path folder) throws IOException {
        String text = "{\"id\": 3}";
        Path file = Files.writeString(folder.resolve("one.json"), text);
        List<Object> forms = List.of(
                Map.of("id", 3),
                new ObjectMapper().readTree(text),
                new Order(3, LocalDate.EPOCH),
                text,
                text.getBytes(UTF_8),
                new ByteArrayInputStream(text.getBytes(UTF_8)),
                new StringReader(text),
                file,
                file.toFile(),
                Map.of("ID", "3"));

        for (Object form : forms) {
            assertJson(
                    request(PEOPLE + "outputFields=name&where=id = $id&outputType=SelectOne&mergeMode=none", form),
                    "{name: 'Cy'}");
        }
    }

    @Test
    void runsForEachOfManyDocumentsInOrder() {
        List<Object> ids = List.of(Map.of("id", 3), "{\"id\": 1}");
        List<Object> forms = List.of(
                ids, ids.iterator(), ids.stream(), "[{\"id\": 3}, {\"id\": 1}]", "{\"id\": 3}\r\n\r\n{\"id\": 1}\r\n");

        for (Object form : forms) {
            assertJson(
                    request(PEOPLE + "outputFields=name&where=id = $id", form),
                    "[{id: 3, name: 'Cy'}, {id: 1, name: 'Ann'}]");
        }
    }

    @Test
    void listsEachFailedDocumentOfMany() {
        Object body = Arrays.asList(Map.of("id", 1), Map.of(), null, "{broken", Map.of("id", "x"));

        BatchException failure = (BatchException) failure(PEOPLE + "where=id = $id", body);

        assertThat(failure.getFailures())
                .extracting(BatchException.Failure::index)
                .containsExactly(1L, 2L, 3L, 4L);
        assertThat(failure.getFailures().get(0).cause()).isInstanceOf(MissingValueException.class);
        assertThat(failure.getFailures().get(2).document()).isEqualTo("{broken");
    }

    @Test
    void runsOnceWithoutAPathWhateverTheBody() {
        for (Object body : List.of("not JSON", 7, List.of(Map.of("a", 1), Map.of("a", 2)))) {
            assertJson(request(PEOPLE + "outputFields=name&where=id = 1", body), "[{name: 'Ann'}]");
        }
    }

    @Test
    @SuppressWarnings("unchecked")
    void resultsShareNothingWithTheInput() {
        Object input = json("{city: 'Oslo', tags: ['a']}");

        List<Map<String, Object>> rows =
                (List<Map<String, Object>>) request(PEOPLE + "outputFields=id&where=city = $city&orderBy=id", input);
        ((List<Object>) rows.get(0).get("tags")).add("b");
        rows.get(0).remove("city");

        assertJson(rows, "[{tags: ['a', 'b'], id: 1}, {city: 'Oslo', tags: ['a'], id: 2}]");
        assertJson(input, "{city: 'Oslo', tags: ['a']}");
    }

    @Test
    void valuesStayValues() throws SQLException {
        for (String name : List.of("x' OR '1'='1", "\\' OR 1=1 --", "'); DROP TABLE people; --", "?", "$name")) {
            assertJson(request(PEOPLE + "where=name = $name&onEmpty=empty", Map.of("name", name)), "[]");
        }
        assertThat(db.column("SELECT id FROM people")).hasSize(4);
    }

    @Test
    void listsExpandInsideIn() {
        String ids = PEOPLE + "outputFields=id&orderBy=id&mergeMode=none&onEmpty=empty&where=";

        assertJson(request(ids + "id IN ($ids)", json("{ids: ['4', 2, 2.5]}")), "[{id: 2}, {id: 4}]");
        assertJson(request(ids + "id IN ($ids)", json("{ids: 3}")), "[{id: 3}]");
        assertJson(request(ids + "id IN ($ids)", json("{ids: []}")), "[]");
        assertJson(request(ids + "id > 2 AND city NOT IN ($none)", json("{none: []}")), "[{id: 3}, {id: 4}]");
        assertJson(request(ids + "id = 1 OR score IN ($none)", json("{none: []}")), "[{id: 1}]");
        assertJson(request(ids + "id = 3 AND NOT score IN ($none)", json("{none: []}")), "[{id: 3}]");
        assertJson(request(ids + "id = 3 AND score NOT IN ($none)", json("{none: []}")), "[{id: 3}]");
        assertJson(request(ids + "id NOT IN ($none, 1, $some)", json("{none: [], some: [2, 3]}")), "[{id: 4}]");
    }

    @Test
    void optionalFiltersWorkInBothIdioms() {
        String ids = PEOPLE + "outputFields=id&orderBy=id&missingAsNull=true"
                + "&where=(:#min IS NULL OR id >= :#min) AND city = COALESCE(:#city, city)";

        assertJson(bodyOf(send(ids, null, Map.of("min", "2", "city", "Oslo"))), "[{id: 2}]");
        assertJson(bodyOf(send(ids, null, Map.of("min", " ", "city", "Oslo"))), "[{id: 1}, {id: 2}]");
        assertJson(bodyOf(send(ids, null, Map.of("min", 4))), "[{id: 4}]");
    }

    @Test
    void aHeaderPlaceholderReadsVariablesThenHeadersAndNeverTheBody() throws Exception {
        String uri = PEOPLE + "outputFields=id&where=city = :#city&mergeMode=none";
        routes(route -> route.from("direct:in")
                .setVariable("city", route.constant("Lima"))
                .to(uri));

        assertThat(failure(uri, json("{city: 'Rome'}"))).isInstanceOf(MissingValueException.class);
        assertJson(request("direct:in", json("{city: 'Rome'}")), "[{id: 4}]");
        assertJson(bodyOf(send("direct:in", null, Map.of("city", "Rome"))), "[{id: 4}]");
        assertJson(bodyOf(send(uri, null, Map.of("city", "Rome"))), "[{id: 3}]");
    }

    @Test
    void aCallerMaySortByOutputColumnsAndByNothingElse() {
        String uri = PEOPLE + "outputFields=id, city AS town&mergeMode=none&orderBy=:#sort&limit=3";

        assertJson(
                bodyOf(send(uri, null, Map.of("sort", "TOWN desc, id DESC"))),
                "[{id: 3, town: 'Rome'}, {id: 2, town: 'Oslo'}, {id: 1, town: 'Oslo'}]");
        assertThat(send(uri, null, Map.of("sort", "score")).getException()).isInstanceOf(InvalidValueException.class);
        assertThat((List<?>) request(uri + "&missingAsNull=true", null)).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "vertica-select:people?orderBy=:#sort DESC",
                "vertica-select:people?orderBy=id, $sort",
                "vertica-lookup:people?keys=city&matches=first&orderBy=:#sort",
                "sql-execute:x?sql=SELECT * FROM people ORDER BY :#sort LIMIT 1"
            })
    void aPlaceholderThatWouldSortNothingIsRefused(String uri) {
        assertThat(startFailure(uri)).hasMessageContaining("sorts nothing");
    }

    @Test
    void anInputThatStandsInForNoRowsIsNotLoaded() throws Exception {
        db.execute("CREATE TABLE copies (city VARCHAR(9))", "INSERT INTO copies VALUES ('Oslo')");
        String select = PEOPLE + "outputFields=city&where=city = $city";
        routes(route -> {
            route.from("direct:replace").to(select).to("vertica-load:copies?strategy=replace");
            route.from("direct:append").to(select + "&outputType=SelectOne").to("vertica-load:copies?strategy=append");
            route.from("direct:asked").to(select + "&onEmpty=original").to("vertica-load:copies?strategy=append");
        });

        assertThat(failure("direct:replace", json("{city: 'Bern'}"))).hasMessageContaining("allowEmpty");
        assertJson(request("direct:append", json("{city: 'Bern'}")), "{loaded: 0, rejected: 0}");
        request("direct:asked", json("{city: 'Graz'}"));

        assertThat(db.column("SELECT city FROM copies")).containsExactlyInAnyOrder("Oslo", "Graz");
        assertJson(request(select + "&mergeMode=none", json("{city: 'Bern'}")), "[]");
    }

    @Test
    void namesResolveAsTheDatabaseResolvesThem() throws SQLException {
        Lexicon lexicon = dialect().lexicon();
        String odd = has(Capability.DOTTED_NAMES) ? "Odd.Name" : "Odd_Name";
        for (String table : List.of("order", odd)) {
            db.execute(
                    "CREATE TABLE " + lexicon.quote(table) + " (n INT)",
                    "INSERT INTO " + lexicon.quote(table) + " VALUES (7)");
        }

        assertJson(request("vertica-select:" + db.schema().toUpperCase(Locale.ROOT) + ".Order", null), "[{n: 7}]");
        assertJson(request("vertica-select:\"" + odd + "\"", null), "[{n: 7}]");
    }

    @Test
    void aWrongNameSuggestsTheNearestRealOne() {
        assertThat(failure("vertica-select:poeple?label=staff", null))
                .isInstanceOf(StatementException.class)
                .hasMessageContaining("Step 'staff'")
                .hasMessageMatching("(?s).*Did you mean .*\\.people.*");
        assertThat(failure(PEOPLE + "where=ctiy = $city", json("{city: 'Oslo'}")))
                .hasMessageContaining("Did you mean city");
        assertThat(failure(PEOPLE + "outputFields=id AS x, name AS x", null)).hasMessageContaining("labelled 'x'");
    }

    @Test
    void typesAreReadAgainBeforeADocumentIsBlamed() throws SQLException {
        String uri = "vertica-select:t?where=code=$code";
        db.execute("CREATE TABLE t (code INT)");
        request(uri, json("{code: 1}"));
        db.execute("DROP TABLE t", "CREATE TABLE t (code VARCHAR(5), n INT)", "INSERT INTO t VALUES ('a', 1)");

        assertJson(request(uri, json("{code: 'a'}")), "[{code: 'a', n: 1}]");
    }

    @Test
    void aColumnThatIsAddedShowsAtOnce() throws Exception {
        String lookup = "vertica-lookup:people?keys=id&cache=never&mergeMode=none";
        routes(route -> route.from("direct:in")
                .to(PEOPLE + "where=id = 1&outputType=StreamList")
                .split(route.body())
                .to("direct:out"));
        Catalog catalog = new Catalog(account);
        for (int columns = 4; columns <= 5; columns++) {
            // Often enough for a driver to keep the statements.
            for (int i = 0; i < 7; i++) {
                assertThat(catalog.columns("people")).hasSize(columns);
                request("direct:in", null);
                assertThat((Map<?, ?>) bodies(out).get(out.size() - 1)).hasSize(columns);
                assertThat((Map<?, ?>) request(lookup, Map.of("id", 1))).hasSize(columns);
            }
            db.execute("ALTER TABLE people ADD COLUMN extra" + columns + " INT");
        }
    }

    @Test
    void validationChecksAtStartAndRunsNothing() throws Exception {
        assertThat(startFailure(PEOPLE + "where=nmae = $name&executionMode=ValidateAndExecute"))
                .hasMessageContaining("Did you mean name");
        spy.takeStatements();

        routes(route -> route.from("direct:in").to(PEOPLE + "where=id = $id&executionMode=ValidateAndExecute"));

        assertThat(spy.connections()).isPositive();
        assertThat(spy.takeStatements()).isEmpty();
    }
}
