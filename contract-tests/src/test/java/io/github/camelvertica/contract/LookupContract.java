package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.camel.ErrorDocument;
import io.github.camelvertica.document.BatchException;
import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.document.MultipleMatchesException;
import io.github.camelvertica.document.NoMatchException;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

abstract class LookupContract extends Contract {
    private static final String PEOPLE = "vertica-lookup:people?";
    private static final String NAME = PEOPLE + "keys=id&outputFields=name&";

    @BeforeEach
    void people() throws SQLException {
        createPeople();
    }

    @Test
    void putsTheRowWhereItIsTold() {
        assertJson(
                request(PEOPLE + "keys=ID=$who.id", json("{who: {id: 4}}")),
                "{id: 4, name: 'Di', city: 'Lima', score: 9.25, original: {who: {id: 4}}}");
        assertJson(request(NAME + "mergeMode=flat", json("{id: 4, name: 'old'}")), "{id: 4, name: 'Di'}");
        assertJson(
                request(NAME + "into=who", json("[{id: 4}, {id: 1}]")),
                "[{id: 4, who: {name: 'Di'}}, {id: 1, who: {name: 'Ann'}}]");
        Exchange inHeader =
                send(PEOPLE + "keys=id=:#id&outputValue=name&outputHeader=who", "any text", Map.of("id", "2"));
        assertThat(bodyOf(inHeader)).isEqualTo("any text");
        assertThat(inHeader.getMessage().getHeaders())
                .containsEntry("who", "Bo")
                .containsEntry("CamelJdbcRowCount", 1);
    }

    @Test
    void aMissFailsPassesOrDrops() throws Exception {
        assertThat(failure(NAME + "label=customer", json("{id: 987}")))
                .isInstanceOf(NoMatchException.class)
                .hasMessageContainingAll("Step 'customer'", "people", "$id", "onMiss")
                .hasMessageNotContaining("987");
        assertJson(request(NAME + "onMiss=passThrough", json("{id: null}")), "{name: null, original: {id: null}}");
        assertJson(
                request(NAME + "onMiss=passThrough&mergeMode=flat", json("{id: 9, name: 'mine'}")),
                "{id: 9, name: 'mine'}");
        assertJson(request(NAME + "onMiss=passThrough&into=who", json("{id: 9}")), "{id: 9, who: null}");
        assertJson(request(NAME + "onMiss=passThrough&into=who&matches=all", json("{id: 9}")), "{id: 9, who: []}");
        assertJson(request(NAME + "onMiss=drop&mergeMode=flat", json("[{id: 9}, {id: 2}]")), "[{id: 2, name: 'Bo'}]");

        routes(route -> route.from("direct:in")
                .split(route.body())
                .to(NAME + "onMiss=drop&mergeMode=none")
                .to("direct:out"));
        request("direct:in", json("[{id: 1}, {id: 9}, {id: 2}]"));
        assertJson(bodies(out), "[{name: 'Ann'}, {name: 'Bo'}]");
    }

    @Test
    void defaultsHaveTheirColumnsTypes() {
        String lookup = PEOPLE + "keys=id&outputFields=name,score&onMiss=passThrough&mergeMode=none&";

        assertThat(request(lookup + "default.name=007&default.SCORE=5", json("{id: 9}")))
                .isEqualTo(Map.of("name", "007", "score", new BigDecimal("5.00")));
        assertJson(
                request(
                        PEOPLE + "keys=id&outputValue=score&onMiss=passThrough&default.score=0",
                        json("[{id: 9}, {id: 3}]")),
                "[0, null]");
        assertThat(failure(lookup + "default.nmae=x", json("{id: 9}")))
                .hasMessageContaining("default.nmae names no output");
        assertThat(startFailure(lookup + "default.score=high&executionMode=ValidateAndExecute"))
                .hasMessageContaining("default.score is not");
    }

    @Test
    void anInvalidKeyIsNeverAMissAndOneThatCannotFitIs() {
        String lenient = PEOPLE + "outputValue=name&onMiss=passThrough&keys=";

        assertThat(failure(lenient + "id", json("{id: 1.6}"))).isInstanceOf(InvalidValueException.class);
        assertThat(failure(lenient + "id", json("{id: [1]}"))).isInstanceOf(InvalidValueException.class);
        assertJson(
                request(lenient + "id", json("[{id: 4294967297}, {id: 1e30}, {id: ' '}, {id: ' 1.0 '}]")),
                "[null, null, null, 'Ann']");
        assertJson(
                request(lenient + "score", json("[{score: 1.501}, {score: 100001.5}, {score: '1.500'}]")),
                "[null, null, 'Ann']");
        assertJson(
                request(lenient + "name", json("[{name: 'Ann                    tail'}, {name: 'Ann'}]")),
                "[null, 'Ann']");
    }

    @Test
    void severalMatchesFailOrAreAskedFor() {
        String byCity = PEOPLE + "keys=city&";
        Object cities = json("[{city: 'Oslo'}, {city: 'Rome'}]");

        assertThat(failure(byCity + "outputFields=id", json("{city: 'Oslo'}")))
                .isInstanceOf(MultipleMatchesException.class);
        assertJson(
                request(byCity + "outputValue=name&matches=all&orderBy=id DESC", json("{city: 'Oslo'}")),
                "['Bo', 'Ann']");
        assertJson(
                request(byCity + "outputValue=name&matches=all&orderBy=id&into=all", cities),
                "[{city: 'Oslo', all: ['Ann', 'Bo']}, {city: 'Rome', all: ['Cy']}]");
        for (String order : List.of("people.id DESC", "id", "1")) {
            assertJson(
                    request(byCity + "outputFields=0 - id AS id&mergeMode=none&matches=first&orderBy=" + order, cities),
                    "[{id: -2}, {id: -3}]");
        }
    }

    @Test
    void manyDocumentsTakeOneQueryAndEqualKeysAreAskedOnce() throws SQLException {
        createNumbers(3);
        String lookup = "vertica-lookup:numbers?keys=n&outputValue=n * 2&cache=never";
        List<Map<String, Object>> documents = IntStream.range(0, 600)
                .mapToObj(i -> Map.<String, Object>of("n", i % 2 == 0 ? i % 200 : " " + i % 200))
                .toList();
        request(lookup, documents);
        spy.takeStatements();

        assertThat(comparable(request(lookup, documents)))
                .isEqualTo(comparable(
                        IntStream.range(0, 600).mapToObj(i -> i % 200 * 2).toList()));
        assertThat(spy.takeStatements()).hasSize(1);

        request(lookup + "&batchSize=50", documents);
        assertThat(spy.takeStatements()).hasSize(4);
    }

    @Test
    void aLongListNeedsNoSecondConnection() throws SQLException {
        try (Account single = new Account(db.accountUrl())) {
            single.setMaximumPoolSize(1);
            single.setConnectionTimeout(Duration.ofSeconds(1));
            Spy slow = new Spy(single);
            slow.beforeStatement(Spy.once("", sql -> Thread.sleep(1_200)));
            context.getRegistry().bind("single", DataSource.class, slow.dataSource());

            Object names = request(
                    PEOPLE + "keys=id&outputValue=name&onMiss=drop&batchSize=2&dataSource=#single", numbered("id", 6));

            assertJson(names, "['Ann', 'Bo', 'Cy', 'Di']");
        }
    }

    @Test
    void theLatestRateOnOrBeforeADateIsOneQuery() throws SQLException {
        db.execute(
                "CREATE TABLE rates (currency VARCHAR(3), since DATE, rate NUMERIC(8,4))",
                "INSERT INTO rates VALUES ('EUR', DATE '2024-01-01', 1.1), ('EUR', DATE '2024-02-01', 1.2), ('NOK', DATE '2024-01-15', 0.09)");
        String lookup =
                "vertica-lookup:rates?keys=currency&where=since <= $day&matches=first&orderBy=since DESC&outputValue=rate&onMiss=passThrough";

        Object rates = request(
                lookup,
                json("[{currency: 'EUR', day: '2024-01-31'}, {currency: 'EUR', day: '2024-02-01'},"
                        + " {currency: 'NOK', day: '2024-01-14'}, {currency: 'NOK', day: '2025-01-01'}]"));

        assertJson(rates, "[1.1, 1.2, null, 0.09]");
        // Where a join cannot match CHAR, the text key that found nothing is asked again.
        assertThat(spy.takeStatements()).hasSize(!has(Capability.TEXT_KEYS_IN_BATCHES) ? 2 : 1);
    }

    @Test
    void sqlThatCannotBeBatchedStillGivesEachItsOwnAnswer() throws SQLException {
        // The column has the name that a batch gives its own.
        db.execute(
                "CREATE TABLE odd (code VARCHAR(5), " + dialect().lexicon().quote("#key1") + " INT)",
                "INSERT INTO odd VALUES ('a', 1), ('b', 2)");

        assertJson(
                request("vertica-lookup:odd?keys=code&outputValue=code", json("[{code: 'b'}, {code: 'a'}]")),
                "['b', 'a']");
    }

    @Test
    void aKeyThatTheDatabaseRefusesFailsAlone() throws SQLException {
        createNumbers(2);
        List<Map<String, Object>> documents = IntStream.range(0, 64)
                .mapToObj(i -> Map.<String, Object>of("text", i == 37 ? "secret" : "" + i))
                .toList();

        Object found = request(
                "vertica-lookup:numbers?where=n = CAST(CAST($text AS VARCHAR(9)) AS INT)&outputValue=n&rejectUri=direct:dead",
                documents);

        assertThat((List<?>) found).hasSize(63);
        assertJson(bodies(dead), "[{text: 'secret'}]");
        assertThat(dead.get(0).getMessage().getHeader("CamelVerticaDocumentIndex"))
                .isEqualTo(37L);
        assertThat(caught(dead.get(0)))
                .isInstanceOf(InvalidValueException.class)
                .hasMessageNotContaining("secret");
        // Where text in a condition is asked singly, each halving repeats at most the half that fails.
        int most = !has(Capability.TEXT_KEYS_IN_BATCHES) ? 3 * documents.size() : 14;
        assertThat(spy.takeStatements())
                .as("two for each halving, and one with nulls")
                .hasSizeLessThanOrEqualTo(most);
    }

    @Test
    void failedDocumentsFailTheExchangeOrAreRejected() throws Exception {
        Object body = json("[{id: 1}, {id: 9}, {}, {id: 2}]");
        routes(route -> {
            route.from("direct:explained").process(new ErrorDocument()).to("direct:dead");
            route.from("direct:broken").throwException(new IOException("full"));
            route.from("direct:one").to(NAME + "rejectUri=direct:dead").to("direct:out");
        });

        assertThat(((BatchException) failure(NAME + "into=x", body)).getFailures())
                .extracting(BatchException.Failure::index)
                .containsExactly(1L, 2L);
        assertThat(failure(NAME + "rejectUri=direct:broken", body))
                .hasMessageContaining("rejectUri")
                .hasRootCauseMessage("full");

        assertJson(
                bodyOf(send(NAME + "mergeMode=none&rejectUri=direct:explained", body, Map.of("trace", "t"))),
                "[{name: 'Ann'}, {name: 'Bo'}]");
        assertThat(dead)
                .extracting(reject -> reject.getMessage().getHeader("trace"))
                .containsExactly("t", "t");
        assertThat(bodies(dead).get(0))
                .asInstanceOf(org.assertj.core.api.InstanceOfAssertFactories.MAP)
                .containsAllEntriesOf(Map.of(
                        "step",
                        "people",
                        "error",
                        "NoMatchException",
                        "reason",
                        "Step 'people': No row of people matches $id.",
                        "resolution",
                        "Add the row, or set onMiss=passThrough or onMiss=drop.",
                        "original",
                        Map.of("id", 9)));

        request("direct:one", json("{id: 9}"));
        assertThat(dead).hasSize(3);
        assertThat(out).as("a rejected document stops its route").isEmpty();
    }

    @Test
    void keysThatMatchMuchOfTheTableFailAloneAndAreNotReadWhole() throws SQLException {
        createNumbers(5);
        db.execute(
                "CREATE TABLE tags (tag INT, n INT)",
                "INSERT INTO tags SELECT d, n FROM numbers CROSS JOIN digits WHERE d < 2",
                "INSERT INTO tags VALUES (0, -1), (2, 7)");
        String lookup = "vertica-lookup:tags?keys=tag&outputValue=n&rejectUri=direct:dead";

        assertJson(request(lookup, numbered("tag", 3)), "[7]");
        assertThat(dead).hasSize(2).allMatch(reject -> caught(reject) instanceof MultipleMatchesException);
        assertThat(spy.takeStatements())
                .filteredOn(sql -> sql.contains("tags"))
                .allMatch(sql -> sql.matches("(?s).* LIMIT \\d+"));

        dead.clear();
        assertThat((List<?>) request(lookup + "&matches=all", numbered("tag", 3)))
                .hasSize(100_001);
        assertJson(bodies(dead), "[{tag: 0}]");
        assertThat(caught(dead.get(0))).hasMessageContainingAll("More than 100000 rows", "vertica-select");
    }

    @ParameterizedTest
    @ValueSource(strings = {"one", "first", "all"})
    void anOrderMayEndInALimitOfItsOwn(String matches) {
        assertJson(
                request(
                        "vertica-lookup:people?keys=city&outputValue=id&orderBy=id DESC LIMIT 1&matches=" + matches,
                        json("[{city: 'Oslo'}, {city: 'Rome'}]")),
                "[2, 3]");
    }

    @Test
    void aWrongKeyColumnSuggestsTheRightOne() {
        assertThat(failure(PEOPLE + "keys=ctiy&rejectUri=direct:dead", json("[{ctiy: 'a'}]")))
                .hasMessageContaining("Did you mean city");
        assertThat(dead).isEmpty();
    }
}
