package io.github.camelvertica.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows as CSV and JSON Lines. That every plain type survives them is in {@link LoadRoundTripContract}. */
@OnDatabase(Engine.DUCKDB)
class OutputTest extends LoadingContract {
    /** About 3 MB, which is more than is kept in memory. */
    private static final String LARGE =
            "sql-execute:large?outputFormat=csv&sql=SELECT repeat('x', 99) AS s FROM range(30000)";

    private static final String LARGE_TEXT = "s\n" + ("x".repeat(99) + "\n").repeat(30_000);

    @BeforeEach
    void people() throws SQLException {
        createPeople();
    }

    private String text(String uri, Object body) {
        Exchange exchange = send(uri, body);
        assertThat(bodyOf(exchange)).isInstanceOf(InputStream.class);
        return exchange.getMessage().getBody(String.class);
    }

    @Test
    void csvHasOneHeaderAndPlainValues() {
        assertThat(text(
                        "sql-execute:x?outputFormat=csv&sql=SELECT 0::DECIMAL(30,18) AS zero, 'hi'::BLOB AS \"a;b\", '' AS e, NULL::INT AS n, 'a \"b\", c' AS q,"
                                + " TIMESTAMP '2024-03-04 13:30' AS ts, DATE 'infinity' AS d, [1.50, NULL] AS l",
                        null))
                .isEqualTo(
                        "zero,\"a;b\",e,n,q,ts,d,l\n0.000000000000000000,aGk=,\"\",,\"a \"\"b\"\", c\",2024-03-04T13:30:00,infinity,\"[1.50,null]\"\n");
        assertThat(text(
                        "vertica-select:people?outputFields=name&where=id = $id&outputFormat=csv",
                        json("[{id: 2}, {id: 9}, {id: 1}]")))
                .isEqualTo("name\nBo\nAnn\n");
    }

    @Test
    void aCellOfCsvStaysTextInsideTheOriginal() {
        assertThat(text(
                        "vertica-select:people?inputFormat=csv&outputFormat=jsonl&outputFields=name&where=id = $id&mergeMode=original",
                        "id,code\n1,null\n"))
                .isEqualTo("{\"name\":\"Ann\",\"original\":{\"id\":\"1\",\"code\":\"null\"}}\n");
    }

    @Test
    void noRowsGiveAHeaderOrNothing() {
        assertThat(text("vertica-select:people?where=id = $id&outputFormat=csv", json("{id: 9}")))
                .isEqualTo("id,name,city,score\n");
        assertThat(text("vertica-select:people?where=id = $id&outputFormat=jsonl", json("{id: 9}")))
                .isEmpty();
    }

    @Test
    void aRowOfOnlyNullsIsNoEmptyLine() throws SQLException {
        db.execute("CREATE TABLE t (city VARCHAR, score NUMERIC(6,2))");

        request(
                "vertica-load:t?strategy=append&inputFormat=csv",
                request(
                        "vertica-select:people?outputFields=NULL::VARCHAR AS city, score&where=id = 3&outputFormat=csv",
                        null));

        assertJson(rowsOf("t"), "[{city: null, score: null}]");
    }

    @Test
    void jsonLinesCanHaveTheInputToo() {
        assertThat(text(
                        "vertica-select:people?outputFields=score&where=id = $id&outputFormat=jsonl&mergeMode=original",
                        Map.of("id", 1)))
                .isEqualTo("{\"score\":1.50,\"original\":{\"id\":1}}\n");
    }

    @Test
    void jsonWithLineBreaksStaysOnOneLine() {
        assertThat(text(
                        "sql-execute:x?outputFormat=jsonl&sql=SELECT ('[1,' || chr(10) || '2]')::JSON AS j, '[1]' AS s",
                        null))
                .isEqualTo("{\"j\":[1, 2],\"s\":\"[1]\"}\n");
    }

    @Test
    void theRowsOfAWriteAreWrittenToo() {
        assertThat(text("sql-execute:x?outputFormat=csv&sql=DELETE FROM people WHERE id = 1 RETURNING id, name", null))
                .isEqualTo("id,name\n1,Ann\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "&outputType=StreamList", "&outputFormat=csv", "&limit=0"})
    void aHeaderNamesTheColumns(String options) {
        assertThat(send("vertica-select:people?outputFields=name,id" + options, Map.of("other", 1))
                        .getMessage()
                        .getHeader("CamelJdbcColumnNames"))
                .isInstanceOf(Set.class)
                .hasToString("[name, id]");
    }

    @Test
    void everyStepOfARouteGetsAllOfALargeResult(@TempDir Path folder) throws Exception {
        routes(route -> {
            route.from("direct:export")
                    .to(LARGE)
                    .process(exchange -> assertThat(exchange.getMessage()
                                    .getBody(org.apache.camel.StreamCache.class)
                                    .inMemory())
                            .isFalse())
                    .setHeader("text", route.bodyAs(String.class))
                    .wireTap("direct:tapped")
                    .multicast()
                    .parallelProcessing()
                    .to("file:" + folder + "?fileName=a", "file:" + folder + "?fileName=b")
                    .end()
                    .to("file:" + folder + "?fileName=c")
                    .to("seda:later");
            route.from("direct:tapped").delay(100).convertBodyTo(String.class).to("direct:out");
            route.from("seda:later").convertBodyTo(String.class).to("direct:out");
        });

        Exchange exchange = send("direct:export", null);

        assertThat(exchange.getException()).isNull();
        assertThat(exchange.getMessage().getHeader("text")).isEqualTo(LARGE_TEXT);
        assertThat(exchange.getMessage().getHeader("CamelJdbcRowCount")).isEqualTo(30_000);
        for (String file : List.of("a", "b", "c")) {
            assertThat(Files.readString(folder.resolve(file))).isEqualTo(LARGE_TEXT);
        }
        await().until(() -> out.size() == 2);
        assertThat(bodies(out)).containsOnly(LARGE_TEXT);
    }

    @Test
    void theSenderCanReadALargeResultOnceAndThenItsFileIsGone() throws Exception {
        routes(route -> route.from("direct:export").to(LARGE).log("${header.CamelJdbcRowCount}"));
        InputStream text = template.requestBody("direct:export", null, InputStream.class);

        assertThat(new String(text.readAllBytes(), UTF_8)).isEqualTo(LARGE_TEXT);
        text.reset();
        assertThatThrownBy(text::read).hasMessageContaining("their exchange has ended");
    }

    @Test
    void aFailureAmongTheRowsIsTheStepsAndNothingGoesOn() throws Exception {
        routes(route -> route.from("direct:export")
                .to(
                        "sql-execute:x?outputFormat=jsonl&sql=SELECT CASE WHEN range < 300000 THEN range ELSE error('late') END AS n FROM range(300001)")
                .to("direct:out"));

        assertThat(failure("direct:export", "as it came")).isInstanceOf(StatementException.class);
        assertThat(out).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "outputType=SelectOne",
                "chunkSize=5",
                "into=x",
                "mergeMode=flat",
                "onEmpty=original",
                "outputClass=java.util.HashMap"
            })
    void optionsThatCsvCannotKeepAreRefused(String option) {
        assertThat(startFailure("vertica-select:people?outputFormat=csv&" + option))
                .hasMessageContaining("takes no");
    }

    @ParameterizedTest
    @MethodSource("io.github.camelvertica.contract.DuckDbValuesTest#expressions")
    void listsStructsAndMapsAreReadBack(String expression) throws SQLException {
        // Neither a NaN in JSON nor a JSON null in a list has a spelling of its own.
        String spelt = expression.replace(" NaN}", "1}").replace("'null', NULL]", "NULL]");
        db.execute("CREATE TABLE source AS SELECT " + spelt + " AS v", "CREATE TABLE t AS FROM source LIMIT 0");

        assertSurvivesExports("v::VARCHAR", "csv", "jsonl");
    }
}
