package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.RowCursor;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A stream without parameters comes through COPY. The oracle is the driver, which reads the same rows with a parameter. */
@OnDatabase(Engine.POSTGRESQL)
class PostgresExportTest extends Contract {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {
                "bool|'t', 'f'",
                "int2|-32768, 32767",
                "int4|-2147483648, 2147483647",
                "int8|-9223372036854775808, 9223372036854775807",
                "float4|0.1, 'NaN', '-0', '-Infinity', 1e-40",
                "float8|0.1, 'NaN', '-0', 'Infinity', 1e-310",
                "numeric|0, 0.000, -1.50, 1e40, 1e-40, 'NaN', 'Infinity', '-Infinity', 10000, 123456789012345678901234567890.0123456789",
                "numeric(9,2)|0, -0.01, 9999999.99",
                "numeric(5,-2)|12300, 0",
                "text|'', 'é😀', E'a\\tb\\n\\\\N'",
                "char(4)|'a', ''",
                "name|'a'",
                "json|'{ \"a\": 1.0 }', 'null'",
                "jsonb|'{ \"a\": 1.0 }', '\"é\"'",
                "bytea|'', '\\x00ff'",
                "uuid|'ffffffff-0000-4000-8000-0123456789ab'",
                "date|'2000-01-01', '1582-10-10', '0044-03-15 BC', '5874897-12-31', 'infinity', '-infinity'",
                "timestamp|'1999-12-31 23:59:59.999999', '2024-03-10 02:30', '0044-03-15 12:00 BC', 'infinity', '-infinity'",
                "timestamptz|'1969-12-31 23:59:59.000001+05', '2024-11-03 06:30Z', '1500-01-01Z', 'infinity', '-infinity'"
            })
    void givesTheValuesThatTheDriverGives(String type, String literals) throws Exception {
        db.execute(
                "CREATE TABLE t (id SERIAL, v " + type + ")",
                "INSERT INTO t (v) VALUES (NULL), (" + literals.replace(", ", "), (") + ")");
        routes(route -> route.from("direct:in")
                .to("vertica-select:t?orderBy=id&outputType=StreamList")
                .split(route.body())
                .to("direct:out"));

        request("direct:in", null);

        assertThat(spy.takeStatements()).as("those through JDBC").isEmpty();
        assertThat(values(bodies(out))).isEqualTo(values((List<?>)
                request("vertica-select:t?orderBy=id&where=id > $min&mergeMode=none", Map.of("min", 0))));
    }

    @Test
    void aQueryThatFailsHalfWayThrowsAndLeavesItsConnectionUsable() throws Exception {
        routes(route -> route.from("direct:in")
                .to(
                        "sql-execute:half?sql=SELECT 1 / (20000 - n) AS q FROM generate_series(1, 30000) n&outputType=StreamList")
                .process(exchange ->
                        exchange.getMessage().getBody(Iterator.class).forEachRemaining(row -> {})));

        assertThat(failure("direct:in", null))
                .isInstanceOf(StatementException.class)
                .hasMessageContaining("22012");
        assertJson(request("sql-execute:next?sql=SELECT 1 AS n", null), "[{n: 1}]");
    }

    @Test
    void anEndlessQueryThatIsLeftIsCancelledAndItsConnectionServesTheNext() {
        String process = "sql-execute:process?sql=SELECT pg_backend_pid() AS pid";
        Object before = request(process, null);

        request("sql-execute:endless?sql=SELECT generate_series(1, 9000000000000) AS n&outputType=StreamList", null);

        assertThat(request(process, null)).isEqualTo(before);
    }

    /** Bytes and decimals as text, since the driver gives a negative scale that the server does not send. */
    private static List<Object> values(List<?> rows) {
        return rows.stream()
                .<Object>map(row -> ((Map<?, ?>) row).get("v"))
                .map(v -> v instanceof byte[] bytes
                        ? Arrays.toString(bytes)
                        : v instanceof BigDecimal number ? List.of(number.toPlainString()) : v)
                .toList();
    }

    @Test
    void noColumnCanChangeItsTypeBetweenTheDescriptionAndTheCopy() throws Exception {
        db.execute("CREATE TABLE t (v INT)", "INSERT INTO t VALUES (7)", "SET lock_timeout = 1");
        try (Connection connection = db.connect();
                PreparedStatement described = connection.prepareStatement("SELECT v FROM t")) {
            connection.setAutoCommit(false);
            RowCursor rows = dialect()
                    .driver()
                    .export(
                            "SELECT v FROM t",
                            () -> {
                                SqlType type = dialect()
                                        .types()
                                        .columnType(dialect().driver().describe(described), 1, connection);
                                assertThatThrownBy(() -> db.execute("ALTER TABLE t ALTER v TYPE REAL"))
                                        .hasMessageContaining("lock timeout");
                                return new Columns(List.of("v"), List.of(type));
                            },
                            connection);

            assertThat(rows.advance()).isTrue();
            assertThat(rows.values()).containsExactly(7);
            assertThat(rows.advance()).isFalse();
        }
    }
}
