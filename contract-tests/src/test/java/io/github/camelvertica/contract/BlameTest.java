package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Whose fault a failure is, where only some databases can make it fail that way. */
@OnDatabase(Engine.POSTGRESQL)
class BlameTest extends Contract {
    private static final String REJECTS = "&rejectUri=direct:dead";

    @BeforeEach
    void people() throws SQLException {
        createPeople();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "vertica-lookup:people?keys=id&outputValue=id / 0 + 1 / 0",
                "vertica-lookup:people?keys=id&outputValue=broken(id)",
                "vertica-lookup:people?where=id = $id AND CAST('x' AS INT) > 0",
                "vertica-select:people?where=id = $id AND 1 / 0 > 0",
                "vertica-select:people?where=id = $id AND 1 / 0 > 0&outputType=StreamList",
                "vertica-select:people?where=id = broken($id)"
            })
    void sqlThatIsWrongForEveryDocumentRejectsNone(String read) throws SQLException {
        db.execute(
                "CREATE FUNCTION broken(n INT) RETURNS INT LANGUAGE plpgsql AS 'BEGIN EXECUTE ''no such SQL''; END'");

        assertThat(failure(read + REJECTS, json("[{id: 1}, {id: 2}, {id: 3}]"))).isInstanceOf(StatementException.class);
        assertThat(failure(read + REJECTS, json("{id: 1}"))).isInstanceOf(StatementException.class);
        assertThat(dead).isEmpty();
    }

    @Test
    void aValueThatIsItselfMalformedSyntaxIsItsDocumentsFault() {
        Object found = request(
                "vertica-lookup:people?where=to_tsvector(name) @@ to_tsquery($q)&outputValue=id" + REJECTS,
                json("[{q: 'a b'}, {q: 'ann'}]"));

        assertJson(found, "[1]");
        assertJson(bodies(dead), "[{q: 'a b'}]");
    }

    @Test
    void aLookupWhoseBatchCannotBeParsedStopsTrying() throws SQLException {
        createNumbers(2);
        spy.beforeStatement(sql -> {
            if (sql.contains("#keys")) {
                throw new SQLException("syntax error", "42601");
            }
        });
        String lookup = "vertica-lookup:numbers?keys=n&outputValue=n&cache=never";
        assertThat((List<?>) request(lookup, numbered("n", 64))).hasSize(64);
        assertThat(spy.takeStatements()).hasSizeLessThan(64 + 8);

        assertThat((List<?>) request(lookup, numbered("n", 64))).hasSize(64);

        assertThat(spy.takeStatements()).hasSize(64);
    }

    @Test
    void aRowThatCannotBeReadFailsOnlyTheCallerThatAskedForIt() throws SQLException {
        db.execute(
                "CREATE TABLE shifts (id INT, ends TIME)",
                "INSERT INTO shifts SELECT n, CASE n WHEN 3 THEN TIME '24:00' ELSE TIME '17:00' END FROM generate_series(0, 7) n");

        List<Object> failed = atOnce(
                8, id -> send("vertica-lookup:shifts?keys=id", Map.of("id", id)).isFailed());

        assertThat(failed).containsExactly(false, false, false, true, false, false, false, false);
    }

    @Test
    void aRunningStepFollowsAColumnsNewTypeWithoutAnyError() throws SQLException {
        db.execute("CREATE TABLE zips (zip INT)");
        String insert = "sql-execute:add?sql=INSERT INTO zips VALUES ($zip)";
        String lookup = "vertica-lookup:zips?keys=zip&outputValue=MIN(zip)&cache=never";
        request(insert, Map.of("zip", "501"));
        request(lookup, Map.of("zip", "501"));

        db.execute("ALTER TABLE zips ALTER COLUMN zip TYPE VARCHAR(5)");
        await().pollDelay(Duration.ofMillis(1_100)).until(() -> true);
        request(insert, Map.of("zip", "00501"));

        assertThat(request(lookup, Map.of("zip", "00501"))).isEqualTo("00501");
        request("sql-execute:alter?sql=ALTER TABLE zips ALTER COLUMN zip TYPE INT USING zip::int", null);
        assertThat(request(lookup, Map.of("zip", "0501")))
                .as("at once, after DDL of our own")
                .isEqualTo(501);
    }

    @Test
    void moreRejectsThanMemoryHoldsAreAllSentAndMoreFailuresEndTheWork() throws SQLException {
        db.execute("CREATE TABLE t (id INT)");
        Supplier<Iterator<?>> documents = () -> IntStream.range(0, 12_000)
                .mapToObj(n -> Map.of("id", n % 1_000 == 0 ? n : "x" + n))
                .iterator();
        String append = "vertica-load:t?strategy=append";

        assertThat(send(append, documents.get()).getException()).hasMessageContaining("10000 of the documents");
        assertJson(request(append + REJECTS, documents.get()), "{loaded: 12, rejected: 11988}");

        assertJson(bodies(dead).subList(0, 2), "[{id: 'x1'}, {id: 'x2'}]");
        assertThat(dead)
                .extracting(reject -> reject.getMessage().getHeader("CamelVerticaDocumentIndex", Long.class))
                .isSorted()
                .doesNotHaveDuplicates();
        assertThat(caught(dead.get(0))).isInstanceOf(InvalidValueException.class);
    }

    @Test
    void aStatementKeepsToItsCallersTransactionTimeout() {
        TransactionTemplate transaction = new TransactionTemplate(new DataSourceTransactionManager(spy.dataSource()));
        transaction.setTimeout(1);

        Exception failure = transaction.execute(status -> {
            status.setRollbackOnly();
            return failure("sql-execute:wait?sql=SELECT pg_sleep(600)", null);
        });

        assertThat(failure).hasMessageMatching("(?s).*(transaction's timeout|Transaction timed out).*");
    }

    @Test
    void anEmptyIteratorCanBeSentAnyNumberOfTimes() throws SQLException {
        db.execute("CREATE TABLE t (id INT)");

        for (int i = 0; i < 2; i++) {
            assertJson(
                    request("vertica-load:t?strategy=append", Collections.emptyIterator()), "{loaded: 0, rejected: 0}");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", REJECTS})
    void aStreamReadsTheTypesAgainBeforeItBlamesADocument(String rejects) throws Exception {
        db.execute("CREATE TABLE zips (zip INT)");
        routes(route -> route.from("direct:in")
                .to("vertica-select:zips?where=zip = $zip&outputType=StreamList" + rejects)
                .split(route.body())
                .to("direct:out"));
        request("direct:in", json("[{zip: 1}]"));
        db.execute("ALTER TABLE zips ALTER COLUMN zip TYPE TEXT", "INSERT INTO zips VALUES ('N1')");

        request("direct:in", List.of(Map.of("zip", "N1")).iterator());

        assertJson(bodies(out), "[{zip: 'N1'}]");
        assertThat(dead).isEmpty();
    }
}
