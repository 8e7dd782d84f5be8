package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** {@code outputClass} and {@code parseJson}. */
@OnDatabase(Engine.DUCKDB)
class OutputClassTest extends LoadingContract {
    private static final String AS = "&outputClass=" + OutputClassTest.class.getName() + "$";

    enum Tier {
        GOLD,
        PLAIN
    }

    record Address(String city, LocalDate since) {}

    record Customer(long id, String firstName, Tier tier, BigDecimal credit, Instant seenAt, Address address) {}

    record Named(@JsonProperty("first_name") String name) {}

    record Credit(int credit) {}

    record Misspelt(long id, String fristName) {}

    public static class Visit {
        private UUID token;
        private Duration took;
        public String source;

        public void setToken(UUID token) {
            this.token = token;
        }

        public void setTook(Duration took) {
            this.took = took;
        }
    }

    private static final Customer ANN = new Customer(
            1,
            "Ann",
            Tier.GOLD,
            new BigDecimal("7.00"),
            Instant.parse("2024-03-04T13:30:00Z"),
            new Address("Oslo", LocalDate.of(2020, 1, 2)));

    @BeforeEach
    void customers() throws SQLException {
        db.execute(
                "CREATE TABLE c (id INT, first_name VARCHAR, tier VARCHAR, credit NUMERIC(6,2), \"Seen At\" TIMESTAMPTZ, address JSON)",
                "INSERT INTO c VALUES (1, 'Ann', 'GOLD', 7, '2024-03-04 13:30:00Z', '{\"city\": \"Oslo\", \"since\": \"2020-01-02\"}'),"
                        + " (2, 'Bo', 'PLAIN', 41.25, NULL, '\"123\"'), (3, 'Cy', NULL, NULL, NULL, NULL)");
    }

    @Test
    void eachFormOfResultHasRecords() {
        String select = "vertica-select:c?where=id = $id&parseJson=true" + AS + "Customer";
        Object ann = Map.of("id", 1);

        assertThat(request(select, ann)).isEqualTo(List.of(ANN));
        assertThat(request(select + "&outputType=SelectOne", ann)).isEqualTo(ANN);
        assertThat(request(select + "&into=found", ann)).isEqualTo(Map.of("id", 1, "found", List.of(ANN)));
        assertThat(send(select + "&outputHeader=found", ann).getMessage().getHeader("found"))
                .isEqualTo(List.of(ANN));
        assertThat(request("sql-execute:x?sql=SELECT * FROM c WHERE id = $id&parseJson=true" + AS + "Customer", ann))
                .isEqualTo(List.of(ANN));
        assertThat(request("vertica-lookup:c?keys=id&parseJson=true" + AS + "Customer", List.of(ann, ann)))
                .isEqualTo(List.of(ANN, ANN));
        assertThat(request("vertica-lookup:c?keys=id&outputValue=address&parseJson=true" + AS + "Address", ann))
                .isEqualTo(ANN.address());
    }

    @Test
    void aStreamHasThemToo() throws Exception {
        routes(route -> route.from("direct:in")
                .to("vertica-select:c?orderBy=id&outputType=StreamList" + AS + "Named")
                .split(route.body())
                .streaming()
                .to("direct:out"));

        request("direct:in", null);

        assertThat(bodies(out)).containsExactly(new Named("Ann"), new Named("Bo"), new Named("Cy"));
    }

    @Test
    void aBeanTakesTheInputsFieldsInAFlatMerge() {
        Visit visit = (Visit) request(
                "sql-execute:x?outputType=SelectOne&sql=SELECT '00000000-0000-0000-0000-000000000007'::UUID AS token, INTERVAL 90 MINUTES AS took"
                        + AS + "Visit",
                Map.of("source", "web"));

        assertThat(List.of(visit.token, visit.took, visit.source))
                .containsExactly(new UUID(0, 7), Duration.ofMinutes(90), "web");
    }

    @Test
    void noRowsGiveNoBean() {
        assertThat(request("vertica-select:c?where=id = $id" + AS + "Named", Map.of("id", 9, "first_name", "Di")))
                .isEqualTo(List.of());
    }

    @Test
    void aValueIsNeverCutOrMadeUp() {
        String lookup = "vertica-lookup:c?keys=id&rejectUri=direct:dead" + AS + "Credit";

        assertThat(request(lookup, json("[{id: 1}, {id: 2}, {id: 3}]"))).isEqualTo(List.of(new Credit(7)));
        assertThat(dead)
                .hasSize(2)
                .allSatisfy(reject -> assertThat(caught(reject))
                        .hasMessageContaining("credit does not fit the type int")
                        .hasMessageNotContaining("41")
                        .hasNoCause());
    }

    @Test
    void aWriteIsUndoneIfItsRowsDoNotFit() throws SQLException {
        failure("sql-execute:x?sql=DELETE FROM c RETURNING credit" + AS + "Credit", null);

        assertThat(db.column("SELECT id FROM c")).hasSize(3);
    }

    @Test
    void mistakesInTheClassAreNamed() {
        assertThat(failure("vertica-select:c?limit=1" + AS + "Misspelt", null))
                .hasMessageContaining("is the property fristName");
        assertThat(failure("vertica-select:c?limit=1" + AS + "Visit", null)).hasMessageContaining("is a property");
        assertThat(failure("vertica-select:c?where=id = 1" + AS + "Customer", null))
                .hasMessageContaining("parseJson=true")
                .hasMessageNotContaining("Oslo");
        assertThat(startFailure("vertica-lookup:c?keys=id" + AS + "Nothing")).hasMessageContaining("no such class");
    }

    @Test
    void parsedJsonBelongsToTheRouteAndNotToTheCache() {
        String lookup = "vertica-lookup:c?keys=id&outputValue=address&parseJson=true";

        ((Map<?, ?>) request(lookup, Map.of("id", 1))).clear();

        assertJson(request(lookup, Map.of("id", 1)), "{city: 'Oslo', since: '2020-01-02'}");
    }

    @Test
    void parsedJsonIsStoredAsTheSameJson() throws SQLException {
        db.execute("CREATE TABLE t (id INT, address JSON)");
        Object rows = request("vertica-select:c?outputFields=id,address&orderBy=id&parseJson=true", null);

        request("vertica-load:t?strategy=append", rows);

        assertJson(
                rows,
                "[{id: 1, address: {city: 'Oslo', since: '2020-01-02'}}, {id: 2, address: '123'}, {id: 3, address: null}]");
        assertThat(db.column("SELECT json_type(address) FROM t ORDER BY id"))
                .containsExactly("OBJECT", "VARCHAR", null);
    }

    @Test
    void jsonInsideListsAndStructsIsParsedToo() {
        assertJson(
                request(
                        "sql-execute:x?parseJson=true&sql=RAW(SELECT ['[1.10]'::JSON] AS l, {j: 'true'::JSON, s: 'true'} AS s)",
                        null),
                "[{l: [[1.10]], s: {j: true, s: 'true'}}]");
    }
}
