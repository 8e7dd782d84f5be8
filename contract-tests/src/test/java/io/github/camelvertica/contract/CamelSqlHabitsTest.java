package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.document.MissingValueException;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What someone who knows camel-sql writes first is explained. */
@OnDatabase(Engine.POSTGRESQL)
class CamelSqlHabitsTest extends Contract {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1 WHERE 'a' = #",
                "INSERT INTO t VALUES (#, #)",
                "UPDATE t SET a = # WHERE b = 1",
                "SELECT 1 WHERE 1 IN (#)"
            })
    void aPlaceholderByPositionIsRefused(String sql) {
        assertThat(failure("sql-execute:x?sql=" + sql, "a")).hasMessageContaining("placeholder by position");
        assertThat(startFailure("sql-execute:route?sql=" + sql)).hasMessageContaining("placeholder by position");
    }

    @Test
    void theOperatorsThatLookLikeItStillWork() {
        assertJson(
                request(
                        "sql-execute:x?sql=SELECT 5 # 1 AS x, 5 # (1) AS y, '{\"a\": 1}'::JSONB #>> '{a}' AS j, '#' AS s",
                        null),
                "[{x: 4, y: 4, j: '1', s: '#'}]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"vertica-select:t?where=", "vertica-lookup:t?where=", "sql-execute:x?sql=DELETE FROM t WHERE "})
    void aListNeedsNoPrefix(String start) {
        assertThat(failure(start + "id IN (:#in:ids)", null)).hasMessageContainingAll("IN (:#ids)", "IN ($ids)");
    }

    @Test
    void aHeaderIsCalledAHeader() {
        String uri = "sql-execute:x?sql=SELECT CAST(:#n AS INT) AS n";

        assertThat(failure(uri, Map.of("n", 1)))
                .isInstanceOf(MissingValueException.class)
                .hasMessageContainingAll("no header or variable for :#n", "write $n");
        assertThat(send(uri, null, Map.of("n", "x")).getException())
                .hasMessageContainingAll("the header :#n", "Correct the header");
    }

    @Test
    void aYamlBlockIsToldToFold() throws Exception {
        String route = """
                - from:
                    uri: direct:%s
                    steps:
                      - to:
                          uri: sql-execute:x
                          parameters:
                            sql: %s
                              SELECT 1 + 2
                              AS n
                """;

        yaml(route.formatted("folded", ">"));

        assertJson(request("direct:folded", null), "[{n: 3}]");
        assertThat(unwrap(org.assertj.core.api.Assertions.catchThrowable(() -> yaml(route.formatted("literal", "|")))))
                .hasMessageContaining("'sql: >'");
    }
}
