package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.camel.ErrorDocument;
import io.github.camelvertica.internal.jdbc.Vendors;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a dead letter says beside its reason. */
class DeadLetterTest {
    abstract static class Letters extends Contract {
        Map<?, ?> letter(String uri, Object body) {
            Exchange failed = send(uri, body);
            new ErrorDocument().process(dead.isEmpty() ? failed : dead.get(0));
            return (Map<?, ?>)
                    (dead.isEmpty() ? failed : dead.remove(0)).getMessage().getBody();
        }

        /** By a statement, a batch and a load, with and without {@code rejectUri}. */
        void assertConstraint(String bad, String... names) throws SQLException {
            db.execute(
                    "DROP TABLE IF EXISTS t",
                    "CREATE TABLE t (id INT CONSTRAINT once PRIMARY KEY, n INT CONSTRAINT positive CHECK (n > 0))",
                    "INSERT INTO t VALUES (1, 1)");
            for (String step :
                    List.of("sql-execute:add?sql=INSERT INTO t VALUES ($id, $n)", "vertica-load:t?strategy=append")) {
                for (String uri : List.of(step, step + "&rejectUri=direct:dead")) {
                    for (Object body : List.of(json(bad), json("[" + bad + ", {id: 5, n: 5}]"))) {
                        db.execute("DELETE FROM t WHERE id > 1");
                        Map<?, ?> letter = letter(uri, body);
                        assertThat(letter.get("constraint"))
                                .as(uri + " " + letter)
                                .isIn(List.of(names));
                    }
                }
            }
        }
    }

    @Nested
    @OnDatabase(Engine.POSTGRESQL)
    class OnPostgres extends Letters {
        @Test
        void itHasTheNameOfTheConstraint() throws SQLException {
            assertConstraint("{id: 1, n: 1}", "once");
            assertConstraint("{id: 2, n: 0}", "positive");
        }

        @Test
        void itHasTheStepAndTheTimeAndNoConstraintIfNoneWasBroken() {
            OffsetDateTime before = OffsetDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MILLIS);

            Map<?, ?> letter = letter("sql-execute:divide?sql=SELECT 1 / $n", Map.of("n", 0));

            assertThat(letter.keySet().toArray())
                    .containsExactly("error", "reason", "resolution", "original", "step", "time");
            assertThat(letter.get("step")).isEqualTo("divide");
            assertThat((OffsetDateTime) letter.get("time")).isBetween(before, OffsetDateTime.now(ZoneOffset.UTC));
        }
    }

    @Nested
    @OnDatabase(Engine.DUCKDB)
    class OnDuckDb extends Letters {
        @Test
        void itDescribesTheConstraint() throws SQLException {
            assertConstraint("{id: 1, n: 1}", "PRIMARY KEY", "t_id_pkey");
            assertConstraint("{id: 2, n: 0}", "CHECK((n > 0))", "t_n_check");
        }
    }

    /** No server has given these messages. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        vertica    | [Vertica][VJDBC](6745) ERROR: Duplicate key values: 'v=x' -- violates constraint 'a' -- violates constraint 'shop.t.once' | shop.t.once
        vertica    | [Vertica][VJDBC](7230) ERROR: Check constraint 'shop.t.positive' (t.n > 0) violation in table 'shop.t': 'n=0' | shop.t.positive
        vertica    | [Vertica][VJDBC](3681) ERROR: Invalid input syntax for integer: 'x' |
        databricks | [DELTA_VIOLATE_CONSTRAINT_WITH_VALUES] CHECK constraint positive (n > 0) violated by row with values: n : 0 | positive
        """)
    void aWarehousesMessageNamesIt(String scheme, String message, String constraint) {
        assertThat(Vendors.ofScheme(scheme).orElseThrow().dialect().brokenConstraint(new SQLException(message)))
                .isEqualTo(Optional.ofNullable(constraint));
    }
}
