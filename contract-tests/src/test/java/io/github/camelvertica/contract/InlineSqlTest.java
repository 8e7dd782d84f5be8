package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.internal.value.Json;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Inline SQL reaches the database as written or is refused, in each way that a route can name a URI. */
@OnDatabase(Engine.DUCKDB)
class InlineSqlTest extends Contract {
    private static final String START = "vertica-select:t?outputFields=";

    enum Via {
        TO,
        YAML_PARAMETERS,
        TO_D,
        ENRICH,
        RECIPIENT_LIST
    }

    private static final List<String> AWKWARD = List.of(
            "n + 1 AS v",
            "n+1",
            "n % 20 AS v",
            "n%20",
            "'%ab%' AS v",
            "'%20x' AS v",
            "'x%' AS v",
            "'a+b c' AS v",
            "'100%25' AS v",
            "'why?' AS v",
            "'$n :#n' AS v",
            "n::VARCHAR AS v",
            "'a//b #> é' AS v",
            "'a=b,c' AS v");

    static Stream<Arguments> awkwardSql() {
        return Stream.of(Via.values()).flatMap(via -> AWKWARD.stream().map(sql -> Arguments.of(via, sql)));
    }

    @BeforeEach
    void table() throws SQLException {
        db.execute("CREATE TABLE t (n INT)", "INSERT INTO t VALUES (41)");
    }

    @ParameterizedTest
    @MethodSource("awkwardSql")
    void arrivesAsWrittenOrIsRefused(Via via, String sql) {
        String raw = attempt(via, "RAW(" + sql + ")");
        if (via == Via.YAML_PARAMETERS && sql.contains("%25")) {
            assertThat(raw).contains("Leave RAW(...) out");
        } else {
            assertThat(raw).isEqualTo(statement(sql));
        }

        String plain = attempt(via, sql);
        if (via == Via.TO || via == Via.YAML_PARAMETERS) {
            assertThat(plain).isEqualTo(statement(sql));
        } else {
            assertThat(plain)
                    .satisfiesAnyOf(
                            it -> assertThat(it).isEqualTo(statement(sql)),
                            it -> assertThat(it).contains("=RAW(...)"));
        }
    }

    @ParameterizedTest
    @EnumSource
    void plainListsNeedNoRaw(Via via) {
        // A recipient list is cut at commas unless told otherwise, which attempt() does.
        assertThat(attempt(via, "n,rowid")).isEqualTo(statement("n,rowid"));
    }

    @ParameterizedTest
    @EnumSource
    void aLineBreakIsRefused(Via via) {
        for (String sql : List.of("n\nv", "RAW('two\nlines' AS v)")) {
            // Where the URI is an expression, Camel may refuse it first.
            assertThat(attempt(via, sql)).containsAnyOf("removes the line breaks", "Illegal character in");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aLineCommentIsRefused(Via via) {
        assertThat(attempt(via, "RAW(n -- the rest)")).contains("-- comment", "classpath:");
        assertThat(attempt(via, "RAW('--' AS v /* -- */)")).isEqualTo(statement("'--' AS v /* -- */"));
    }

    @ParameterizedTest
    @EnumSource
    void anAmpersandNeedsRaw(Via via) {
        assertThat(attempt(via, "n & 1")).contains("RAW(...)");
        assertThat(attempt(via, "RAW(n & 1)")).isEqualTo(statement("n & 1"));
    }

    @ParameterizedTest
    @EnumSource(names = {"TO", "YAML_PARAMETERS"})
    void anExpressionIsNeverEvaluated(Via via) {
        assertThat(attempt(via, "${body}")).contains("is not evaluated");
        assertThat(attempt(via, "RAW($simple{body})")).contains("is not evaluated");
        assertThat(attempt(via, "RAW('$simple{body} ${body}' AS v)"))
                .isEqualTo(statement("'$simple{body} ${body}' AS v"));
        assertThat(attempt(via, "RAW{(n)&1}")).isEqualTo(statement("(n)&1"));
        assertThat(attempt(via, "RAW((n)&1)")).contains("RAW{...}");
        assertThat(attempt(via, "'{{1,2},{3,4}}' AS v")).doesNotStartWith("SELECT");
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '"',
            value = {
                "'%ab%', '%de%'",
                "'a b', 'a+b'",
                "'A', '%41'",
                "RAW('%ab%'), RAW('%de%')",
                "RAW('a b'), RAW('a+b')",
                "RAW('%25'), RAW('%')",
                "RAW('%'), RAW('%25')",
                "RAW('A'), RAW('%41')",
                "RAW('%20'), RAW(' ')"
            })
    void urisThatNormaliseAlikeKeepTheirOwnSql(String first, String second) {
        for (String sql : List.of(first, second)) {
            assertThat(attempt(Via.TO, sql)).isEqualTo(statement(sql.replaceAll("^RAW\\((.*)\\)$", "$1")));
        }
    }

    @Test
    void aUriThatLooksNormalisedIsTakenAsWrittenBehindTo() throws Exception {
        routes(route -> route.from("direct:in").to("vertica-select://t?outputFields=RAW('100%25' AS v)&where=n+1"));

        assertJson(request("direct:in", null), "[{v: '100%25'}]");
    }

    @Test
    void linesBetweenOptionsAreFine() throws Exception {
        routes(route -> route.from("direct:in").to("vertica-select:t\n  ?outputFields=n + 1 AS v\n  &where=n > 0\n"));

        assertJson(request("direct:in", null), "[{v: 42}]");
    }

    @Test
    void resourcesAndBeansMayHoldAnything(@TempDir Path folder) throws IOException {
        String sql = "n + 1\r\n  AS v -- 'why & how";
        Path file = Files.writeString(folder.resolve("fields.sql"), "\ufeff" + sql);
        context.getRegistry().bind("fields", sql);

        for (String reference : List.of("file:" + file, "#fields", "#bean:fields")) {
            for (Via via : Via.values()) {
                assertThat(attempt(via, reference)).startsWith("SELECT " + sql);
            }
        }
        assertThat(attempt(Via.TO, "#absent")).contains("no String bean");
        Files.write(file, "'é'".getBytes(StandardCharsets.ISO_8859_1));
        assertThat(startFailure("vertica-select:t?where=file:" + file)).hasMessageContaining("not UTF-8");
    }

    private static String statement(String outputFields) {
        return "SELECT " + outputFields + " FROM \"t\"";
    }

    /** The SQL that the database got, or else why it got none. */
    private String attempt(Via via, String outputFields) {
        String from = "direct:" + UUID.randomUUID();
        spy.takeStatements();
        Throwable failure;
        try {
            if (via == Via.YAML_PARAMETERS) {
                yaml("- from: {uri: '" + from + "', steps: [{to: {uri: 'vertica-select:t', parameters: {outputFields: "
                        + Json.write(outputFields) + "}}}]}");
            } else {
                routes(route(via, from, START + outputFields));
            }
            failure = send(from, null).getException();
        } catch (Exception e) {
            failure = e;
        }
        List<String> statements = spy.takeStatements();
        removeRoutes();
        return statements.isEmpty() ? "Refused: " + unwrap(failure).getMessage() : statements.get(0);
    }

    /** A route that failed to start would be tried again with the next. */
    private void removeRoutes() {
        try {
            var model = (org.apache.camel.model.ModelCamelContext) context;
            model.removeRouteDefinitions(List.copyOf(model.getRouteDefinitions()));
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    private static LambdaRouteBuilder route(Via via, String from, String uri) {
        return route -> {
            switch (via) {
                case TO_D -> route.from(from).toD(uri);
                case ENRICH -> route.from(from).enrich(uri);
                case RECIPIENT_LIST -> route.from(from).recipientList(route.constant(uri), "false");
                default -> route.from(from).to(uri);
            }
        };
    }

    @Test
    void anUnsetOptionalPropertyMakesNoPlusOfASpace() throws Exception {
        routes(route -> route.from("direct:raw").to(START + "RAW(n + 1 v)&dataSource=#db&limit={{?limit}}"));

        assertJson(request("direct:raw", null), "[{v: 42}]");
        // Camel 4.22 leaves the rest of the URI as it is.
        Throwable refusal = org.assertj.core.api.Assertions.catchThrowable(
                () -> routes(route -> route.from("direct:plain").to(START + "n v&limit={{?limit}}")));
        if (refusal == null) {
            assertJson(request("direct:plain", null), "[{v: 41}]");
        } else {
            assertThat(unwrap(refusal)).hasMessageContaining("=RAW(...)");
        }
    }

    @Test
    void aLineBreakIsRefusedInAConsumerToo() {
        assertThat(startFailure(route -> route.from(START + "n\nv").to("direct:out")))
                .hasMessageContaining("removes the line breaks");
    }
}
