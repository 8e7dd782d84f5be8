package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelvertica.document.MultipleMatchesException;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.lookup.LookupComponent;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

abstract class LookupCacheContract extends Contract {
    private static final String NAME = "vertica-lookup:people?keys=id&outputValue=name&onMiss=passThrough";
    private static final Object ANN = Map.of("id", 1);
    private static final String RENAME = "UPDATE people SET name = 'Anna' WHERE id = 1";

    @BeforeEach
    void people() throws SQLException {
        createPeople();
        spy.hideDriver();
    }

    @Test
    void theComponentDecidesOnlyTheDefault() throws SQLException {
        context.getComponent("vertica-lookup", LookupComponent.class).setCacheEnabled(false);
        List<String> lookups = List.of(NAME + "&cache=always", NAME + "&cache=never", NAME);
        lookups.forEach(lookup -> request(lookup, ANN));
        db.execute(RENAME);

        assertThat(lookups).extracting(lookup -> request(lookup, ANN)).containsExactly("Ann", "Anna", "Anna");
    }

    @Test
    void hitsAndMissesHaveTheirOwnLifetimes() throws SQLException {
        String shortHits = NAME + "&cacheTtl=50ms&missTtl=1h";
        Object both = json("[{id: 1}, {id: 5}]");
        request(NAME, both);
        request(shortHits, both);
        db.execute(RENAME, "INSERT INTO people (id, name) VALUES (5, 'Eve')");

        assertJson(request(NAME, both), "['Ann', 'Eve']");
        await().untilAsserted(() -> assertJson(request(shortHits, both), "['Anna', null]"));
    }

    @Test
    void isBoundedByRowsAndNotByKeys() {
        String all = "vertica-lookup:people?keys=city&outputValue=id&matches=all&cacheSize=";
        Object oslo = Map.of("city", "Oslo");

        for (int size : List.of(1, 2)) {
            request(all + size, oslo);
            spy.takeStatements();
            request(all + size, oslo);
            assertThat(spy.takeStatements()).hasSize(size == 1 ? 1 : 0);
        }
    }

    @Test
    void keepsNoFailure() throws SQLException {
        String byCity = "vertica-lookup:people?keys=city&outputValue=name";
        assertThat(failure(byCity, Map.of("city", "Oslo"))).isInstanceOf(MultipleMatchesException.class);
        db.execute("DELETE FROM people WHERE id = 2");
        spy.beforeStatement(Spy.once("", sql -> {
            throw new SQLException("unwell");
        }));

        assertThat(failure(byCity, Map.of("city", "Oslo"))).isInstanceOf(StatementException.class);
        assertThat(request(byCity, Map.of("city", "Oslo"))).isEqualTo("Ann");
    }

    @Test
    @SuppressWarnings("unchecked")
    void aRouteCannotChangeWhatIsKept() {
        String row = "vertica-lookup:people?keys=id&outputFields=name&mergeMode=none";

        ((Map<String, Object>) request(row, ANN)).put("name", "changed");

        assertJson(request(row, ANN), "{name: 'Ann'}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "&preload=true"})
    void ourOwnWriteClearsIt(String option) {
        request(NAME + option, ANN);

        request("sql-execute:rename?sql=UPDATE PEOPLE SET name = 'Anna'", null);

        assertThat(request(NAME + option, ANN)).isEqualTo("Anna");
    }

    @Test
    void aWriteClearsTheLookupsThatReadItsTableAndNoOthers() throws SQLException {
        db.execute("CREATE TABLE banned (id INT)");
        String allowed = NAME + "&where=id NOT IN (SELECT id FROM banned)";
        request(NAME, ANN);
        request(allowed, ANN);
        request("sql-execute:ban?sql=INSERT INTO banned VALUES ($id)", ANN);
        spy.takeStatements();

        assertThat(request(NAME, ANN)).isEqualTo("Ann");
        assertThat(spy.takeStatements()).isEmpty();
        assertThat(request(allowed, ANN)).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "&preload=true"})
    void anAnswerThatWasInFlightDuringAWriteIsNotKept(String option) {
        spy.afterStatement(Spy.once(
                "SELECT",
                sql -> CompletableFuture.runAsync(() -> request("sql-execute:rename?sql=" + RENAME, null))
                        .get()));

        assertThat(request(NAME + option, ANN)).as("read before the write").isEqualTo("Ann");
        assertThat(request(NAME + option, ANN)).isEqualTo("Anna");
    }

    @Test
    void aPreloadedTableAnswersHitsAndMissesWithoutAQuery() {
        request(NAME + "&preload=true", ANN);
        spy.takeStatements();

        assertJson(request(NAME + "&preload=true", json("[{id: 3}, {id: 9}]")), "['Cy', null]");
        assertThat(spy.takeStatements()).isEmpty();
        assertThat(failure(NAME + "&preload=true&cacheSize=3", ANN)).hasMessageContaining("cacheSize");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cache=never", "preload=true"})
    void keysThatOnlyAWidenedColumnHoldsAreFound(String option) throws SQLException {
        String lookup = "vertica-lookup:w?keys=id&outputValue=name&onMiss=passThrough&" + option;
        db.execute("CREATE TABLE w (id NUMERIC(4,0), name VARCHAR(9))");
        request(lookup, ANN);
        db.execute("DROP TABLE w", "CREATE TABLE w (id NUMERIC(12,0), name VARCHAR(9))");
        request("sql-execute:add?sql=INSERT INTO w VALUES (50000, 'five'), (60000, 'six')", null);

        assertJson(request(lookup, json("[{id: 50000}, {id: '60000.0'}, {id: 70000}]")), "['five', 'six', null]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "&preload=true"})
    void aStepWaitsForAnotherStepsQueryNoLongerThanItsOwnTimeout(String option) {
        Object both = json("[{id: 1}, {id: 2}]");
        AtomicReference<Exchange> hasty = new AtomicReference<>();
        spy.afterStatement(Spy.once(
                "SELECT",
                sql -> hasty.set(CompletableFuture.supplyAsync(() -> send(NAME + option + "&queryTimeout=2s", both))
                        .get(30, TimeUnit.SECONDS))));

        assertJson(request(NAME + option, both), "['Ann', 'Bo']");

        if (option.isEmpty()) {
            assertJson(bodyOf(hasty.get()), "['Ann', 'Bo']");
        } else {
            assertThat(hasty.get().getException()).hasMessageContaining("queryTimeout");
        }
    }

    @Test
    void cachesKeepWithinTheComponentsMemoryTogether() throws SQLException {
        context.getComponent("vertica-lookup", LookupComponent.class).setCacheMemory(40_000);
        createNumbers(2);
        String wide = "vertica-lookup:numbers?keys=n&outputValue=REPEAT('x', 1000) || ";
        request(wide + "'a'", numbered("n", 20));
        spy.takeStatements();
        request(wide + "'a'", numbered("n", 20));
        assertThat(spy.takeStatements()).as("the queries for what fits").noneMatch(sql -> sql.contains("#tag"));

        request(wide + "'b'", numbered("n", 20));
        spy.takeStatements();
        request(wide + "'a'", numbered("n", 20));
        request(wide + "'b'", numbered("n", 20));

        assertThat(spy.takeStatements()).anyMatch(sql -> sql.contains("#tag"));
        assertThat(failure(wide + "'c'&preload=true", Map.of("n", 1))).hasMessageContaining("cacheMemory");
    }

    @Test
    void preloadedTablesKeepWithinThatMemoryTogether() throws SQLException {
        context.getComponent("vertica-lookup", LookupComponent.class).setCacheMemory(40_000);
        createNumbers(2);
        String wide = "vertica-lookup:numbers?keys=n&preload=true&outputValue=REPEAT('x', 250) || ";
        request(wide + "'a'", Map.of("n", 1));

        assertThat(failure(wide + "'b'", Map.of("n", 1))).hasMessageContaining("cacheMemory");
    }

    @Test
    void aListLargerThanTheCacheIsAnsweredWholeAndFillsIt() {
        String small = NAME + "&cacheSize=2&batchSize=2";

        assertJson(
                request(small, json("[{id: 4}, {id: 2}, {id: 9}, {id: 3}, {id: 1}]")),
                "['Di', 'Bo', null, 'Cy', 'Ann']");
        spy.takeStatements();

        assertJson(request(small, json("[{id: 2}, {id: 1}, {id: 3}, {id: 4}]")), "['Bo', 'Ann', 'Cy', 'Di']");
        assertThat(spy.takeStatements())
                .as("the batch that was answered first is kept")
                .hasSize(1);
    }

    @Test
    void aPreloadedTableGoesOnAnsweringWhileItIsRefreshed() throws Exception {
        String lookup = NAME + "&preload=true&cacheTtl=1s";
        CompletableFuture<Object> during = new CompletableFuture<>();
        request(lookup, ANN);

        spy.beforeStatement(Spy.once("SELECT", sql -> {
            during.completeAsync(() -> request(lookup, ANN)).get(10, TimeUnit.SECONDS);
            db.execute(RENAME);
        }));

        assertThat(during.get(10, TimeUnit.SECONDS)).isEqualTo("Ann");
        await().atMost(Duration.ofMinutes(1)).until(() -> request(lookup, ANN), "Anna"::equals);
    }
}
