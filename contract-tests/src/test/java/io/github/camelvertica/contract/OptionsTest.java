package io.github.camelvertica.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.document.MissingValueException;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Options are checked when a route starts, without a connection. */
@OnDatabase(Engine.DUCKDB)
class OptionsTest extends Contract {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    vertica-select:t?wehre=a                                       | wehre
                    vertica-select:?where=a                                        | names nothing
                    vertica-select:a..b                                            | is not a name
                    vertica-select:t?where=a&where=b                               | more than once
                    vertica-select:t?where=a) OR (b                                | brackets
                    vertica-select:t?where=a; DROP TABLE t                         | Remove the ';'
                    vertica-select:t?where=name = 'open                            | not closed
                    vertica-select:t?where=id = ?                                  | Name the value
                    vertica-select:t?where=classpath:absent.sql                    | cannot be read
                    vertica-select:t?limit=-1                                      | limit must be
                    vertica-select:t?offset=1.5                                    | offset must be
                    vertica-select:t?into=a&mergeMode=flat                         | only one of them
                    vertica-select:t?into=a&outputHeader=b                         | only one of them
                    vertica-select:t?chunkSize=10                                  | needs outputType=StreamList
                    vertica-select:t?outputType=StreamList&into=a                  | cannot go into a field
                    vertica-select:t?onEmpty=ignore                                | ignore
                    vertica-select:t?retries=-1                                    | negative
                    vertica-select:t?queryTimeout=0                                | at least 1ms
                    vertica-lookup:t?outputFields=a                                | keys, where or both
                    vertica-lookup:t?keys=a > $b                                   | goes in where
                    vertica-lookup:t?keys=a&outputFields=b&outputValue=c           | not both
                    vertica-lookup:t?keys=a&outputValue=b, c                       | one column
                    vertica-lookup:t?keys=a&matches=first                          | needs orderBy
                    vertica-lookup:t?keys=a&default.b=1                            | needs onMiss=passThrough
                    vertica-lookup:t?keys=a&cache=true                             | always, never or default
                    vertica-lookup:t?keys=a&where=b&preload=true                   | keys alone
                    vertica-lookup:t?keys=a&outputValue=b * $c&preload=true        | placeholders
                    vertica-lookup:t?keys=a&batchSize=0                            | at least 1
                    sql-execute:SELECT 1                                           | goes in the sql option
                    sql-execute:s?sql=;                                            | no statement
                    sql-execute:s?sql=BEGIN; DELETE FROM t; COMMIT                 | Leave BEGIN and COMMIT out
                    sql-execute:s?sql=SELECT 1&queuedQueries=wait                  | continue or cancel
                    sql-execute:s?sql=SELECT 1&rejectUri=nowhere:x                 | nowhere
                    """)
    void aMistakeFailsTheStart(String uri, String explanation) {
        assertThat(startFailure(uri)).hasMessageContaining(explanation);
        assertThat(spy.connections()).isZero();
    }

    @Test
    void startingConnectsToNothingAndADisabledStepStopsItsExchange() throws Exception {
        routes(route -> {
            route.from("direct:idle")
                    .to("vertica-select:t")
                    .to("vertica-lookup:t?keys=a&preload=true")
                    .to("sql-execute:s?sql=SELECT 1");
            route.from("direct:off")
                    .to("sql-execute:s?sql=DROP TABLE t&executionMode=Disabled")
                    .to("direct:out");
        });

        request("direct:off", null);

        assertThat(out).isEmpty();
        assertThat(spy.connections()).isZero();
    }

    @Test
    void aComponentsOptionsAreTheDefaultsOfItsEndpoints() throws Exception {
        createPeople();
        try (Account empty = new Account("duckdb:///:memory:")) {
            context.getRegistry().bind("empty", empty);
            assertThat(startFailure("vertica-lookup:people?keys=id"))
                    .hasMessageContainingAll("several DataSources", "db", "empty");

            org.apache.camel.support.PropertyBindingSupport.build()
                    .withConfigurer(context.getComponent("vertica-select").getComponentPropertyConfigurer())
                    .bind(
                            context,
                            context.getComponent("vertica-select"),
                            new HashMap<>(Map.of("dataSource", "#empty", "missingAsNull", "true")));

            assertThat(failure("vertica-select:people?where=id = $id", null)).hasMessageContaining("does not exist");
            assertJson(request("vertica-select:people?where=id = $id&dataSource=#db", null), "[]");
            assertThat(failure("vertica-select:people?where=id = $id&dataSource=#db&missingAsNull=false", null))
                    .isInstanceOf(MissingValueException.class);
        }
    }

    @Test
    void anotherDatabaseIsRefusedByName() throws Exception {
        DataSource other = org.mockito.Mockito.mock(DataSource.class, org.mockito.Mockito.RETURNS_DEEP_STUBS);
        org.mockito.Mockito.when(other.getConnection().getMetaData().getDatabaseProductName())
                .thenReturn("Oracle");
        context.getRegistry().bind("other", other);

        assertThat(failure("vertica-select:t?dataSource=#other", null))
                .hasMessageContainingAll("Oracle", "not supported", "PostgreSQL");
    }

    @Test
    void aFileAndACachedStreamAreReadAndStayWhole(@TempDir Path folder) throws Exception {
        createPeople();
        String lines = "{\"id\": 1}\n{\"id\": 9}\n";
        Files.writeString(folder.resolve("orders.jsonl"), lines, StandardCharsets.UTF_16);
        routes(route -> {
            route.errorHandler(route.deadLetterChannel("direct:text"));
            route.from("direct:text").convertBodyTo(String.class).to("direct:dead");
            route.from("file:" + folder + "?initialDelay=0&noop=true")
                    .to("vertica-lookup:people?keys=id&outputValue=name&onMiss=drop")
                    .to("direct:out");
            route.from("direct:stream").streamCache("true").to("vertica-lookup:people?keys=id");
        });

        request("direct:stream", new BufferedInputStream(new ByteArrayInputStream(lines.getBytes(UTF_8))));

        await().until(() -> out.size() == 1);
        assertJson(bodies(out), "[['Ann']]");
        assertThat(bodies(dead)).containsExactly(lines);
    }
}
