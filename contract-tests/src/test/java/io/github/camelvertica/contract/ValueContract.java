package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.document.InvalidValueException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Values come out as they were stored, and go in as they were given. The JVM's zone has daylight saving. */
abstract class ValueContract extends Contract {
    /** Vertica's driver gives 1582-10-20 for it, so reading it there is an error. */
    private static final LocalDate SKIPPED_DAY = LocalDate.of(1582, 10, 10);

    /** The column's type, a literal, the value that is read, and text that means the same. */
    static Stream<Arguments> values() {
        return Stream.of(
                Arguments.of("BIGINT", "9007199254740993", 9_007_199_254_740_993L, " 9007199254740993.0 "),
                Arguments.of(
                        "NUMERIC(30,10)",
                        "12345678901234567890.0123456789",
                        new BigDecimal("12345678901234567890.0123456789"),
                        "12345678901234567890.01234567890"),
                Arguments.of("DOUBLE PRECISION", "0.1", 0.1, "1e-1"),
                Arguments.of("BOOLEAN", "TRUE", true, "TRUE"),
                Arguments.of("VARCHAR(40)", "'東京 😀 é'", "東京 😀 é", "東京 😀 é"),
                Arguments.of("DATE", "DATE '1582-10-10'", SKIPPED_DAY, "1582-10-10"),
                Arguments.of("DATE", "DATE '2024-02-29'", LocalDate.of(2024, 2, 29), "2024-02-29T00:00:00"),
                Arguments.of("TIME", "TIME '01:02:03.123456'", LocalTime.parse("01:02:03.123456"), "01:02:03.123456"),
                // In the hour that New York skips.
                Arguments.of(
                        "TIMESTAMP",
                        "TIMESTAMP '2024-03-10 02:30:00.123456'",
                        LocalDateTime.parse("2024-03-10T02:30:00.123456"),
                        "2024-03-10 02:30:00.123456"),
                Arguments.of(
                        "TIMESTAMP",
                        "TIMESTAMP '1500-03-01 12:00:00'",
                        LocalDateTime.parse("1500-03-01T12:00"),
                        "1500-03-01T12:00"),
                // In both of the hours that New York calls one o'clock.
                Arguments.of(
                        "TIMESTAMPTZ",
                        "TIMESTAMPTZ '2024-11-03 05:30:00+00'",
                        OffsetDateTime.parse("2024-11-03T05:30Z"),
                        "2024-11-03T01:30:00-04:00"),
                Arguments.of(
                        "TIMESTAMPTZ",
                        "TIMESTAMPTZ '2024-11-03 06:30:00.000001+00'",
                        OffsetDateTime.parse("2024-11-03T06:30:00.000001Z"),
                        "2024-11-03 08:30:00.000001+02"),
                Arguments.of(
                        "UUID",
                        "'123e4567-e89b-12d3-a456-426614174000'",
                        UUID.fromString("123e4567-e89b-12d3-a456-426614174000"),
                        "123E4567-E89B-12D3-A456-426614174000"),
                Arguments.of("INTERVAL", "INTERVAL '02:00:00.5'", Duration.parse("PT2H0.5S"), "02:00:00.5"));
    }

    @ParameterizedTest(name = "{0} {1}")
    @MethodSource("values")
    void isReadAndMatchedExactly(String type, String literal, Object value, String text) throws Exception {
        Capability.ofType(type).ifPresent(this::needs);
        db.execute(
                "CREATE TABLE t (id INT, v " + type + ")",
                "INSERT INTO t VALUES (1, " + literal + ")",
                "INSERT INTO t VALUES (2, NULL)");

        for (Object given : List.of(value, text)) {
            assertJson(
                    request("vertica-select:t?outputFields=id&where=v = $v&mergeMode=none", Map.of("v", given)),
                    "[{id: 1}]");
        }
        if (db.engine().isVertica() && value.equals(SKIPPED_DAY)) {
            assertThat(request("vertica-select:t?outputFields=v::VARCHAR AS v&where=id = 1", null))
                    .isEqualTo(List.of(Map.of("v", text)));
            assertThat(failure("vertica-select:t", null)).hasMessageContaining("Cast its column to VARCHAR");
        } else if (dialect().name().equals("Databricks") && value.equals(SKIPPED_DAY)) {
            assertThat(failure("vertica-select:t", null)).hasMessageContaining("cannot read a value exactly");
        } else {
            assertThat(request("vertica-select:t?outputFields=v&orderBy=id", null))
                    .isEqualTo(List.of(Map.of("v", value), Collections.singletonMap("v", null)));
            // A driver may transfer a stream in another format.
            routes(route -> route.from("direct:in")
                    .to("vertica-select:t?outputFields=v&orderBy=id&outputType=StreamList")
                    .split(route.body())
                    .to("direct:out"));
            request("direct:in", null);
            assertThat(bodies(out)).isEqualTo(List.of(Map.of("v", value), Collections.singletonMap("v", null)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"cache=never", "preload=true", "matches=first&orderBy=id"})
    void timesThatDifferByAMicrosecondAreDifferentKeys(String options) throws SQLException {
        needs(Capability.TIME_COLUMNS);
        db.execute(
                "CREATE TABLE t (id INT, v TIME)",
                "INSERT INTO t VALUES (1, '01:02:03.000001'), (2, '01:02:03.000002')");

        assertJson(
                request(
                        "vertica-lookup:t?keys=v&mergeMode=none&" + options,
                        json("[{v: '01:02:03.000002'}, {v: '01:02:03.000001'}]")),
                "[{id: 2, v: '01:02:03.000002'}, {id: 1, v: '01:02:03.000001'}]");
    }

    @Test
    void aNumberIsComparedAtItsExactValue() throws SQLException {
        createPeople();
        String ids = "vertica-select:people?outputFields=id&orderBy=id&mergeMode=none&onEmpty=empty&where=";

        assertJson(request(ids + "id = $n", json("{n: 1.6}")), "[]");
        assertJson(request(ids + "id = $n", json("{n: 99999999999999999999}")), "[]");
        assertJson(request(ids + "id < $n", json("{n: 2.1}")), "[{id: 1}, {id: 2}]");
        assertJson(request(ids + "id < $n", json("{n: 3000000000}")), "[{id: 1}, {id: 2}, {id: 3}, {id: 4}]");
        assertJson(request(ids + "score = $n", json("{n: 1.501}")), "[]");
        assertJson(request(ids + "score >= $n", json("{n: '2.001'}")), "[{id: 4}]");
        assertJson(request(ids + "id = $n + 1", json("{n: '2'}")), "[{id: 3}]");
    }

    @Test
    void aGuessAtAPlaceholdersTypeChangesNoAnswer() throws SQLException {
        createPeople();
        String ann = "vertica-select:people?mergeMode=none&onEmpty=empty&where=id = 1";

        assertJson(request(ann + " AND $a > $b&outputFields=id", json("{a: 9, b: 10}")), "[]");
        assertJson(request(ann + "&outputFields=GREATEST($a, $b) AS n", json("{a: 9, b: 10}")), "[{n: 10}]");
        assertJson(
                request(ann + " AND name = $name AND city <> $n&outputFields=id", json("{name: 'Ann', n: 7}")),
                "[{id: 1}]");
        for (String amount : List.of("150.00", "'150.00'")) {
            request(
                    "sql-execute:set?sql=UPDATE people SET score = $amount / 100 WHERE id = 3",
                    json("{amount: " + amount + "}"));
            assertJson(db.value("SELECT score FROM people WHERE id = 3"), "1.5");
        }
    }

    @Test
    void aDateIsComparedWithATimeOfDayExactly() throws SQLException {
        db.execute("CREATE TABLE t (d DATE)", "INSERT INTO t VALUES (DATE '2024-03-04')");
        Object noon = json("{at: '2024-03-04T12:00:00'}");

        assertJson(request("vertica-select:t?where=d < $at&mergeMode=none", noon), "[{d: '2024-03-04'}]");
        assertJson(request("vertica-select:t?where=d = $at&onEmpty=empty", noon), "[]");
    }

    @Test
    void whatCannotBeConvertedIsInvalid() throws SQLException {
        db.execute("CREATE TABLE t (n INT, d DATE, ts TIMESTAMP)");

        assertThat(failure("vertica-select:t?where=n = $v", json("{v: 'secret'}")))
                .isInstanceOf(InvalidValueException.class)
                .hasMessageContainingAll("Step 't'", "$v", "integer")
                .hasMessageNotContaining("secret");
        assertThat(failure("vertica-select:t?where=d = $v", json("{v: '03/04/2024'}")))
                .isInstanceOf(InvalidValueException.class);
        assertThat(failure("vertica-select:t?where=ts = $v", json("{v: '2024-03-04T10:00:00+02:00'}")))
                .hasMessageContaining("offset");
    }

    @ParameterizedTest(name = "{0} {1}")
    @MethodSource("values")
    void isInsertedExactlyAmongOthers(String type, String literal, Object value, String text) throws SQLException {
        Capability.ofType(type).ifPresent(this::needs);
        db.execute("CREATE TABLE t (id INT, v " + type + ")");

        request(
                "sql-execute:add?missingAsNull=true&sql=INSERT INTO t VALUES ($id, $v)",
                List.of(Map.of("id", 1, "v", value), Map.of("id", 2), Map.of("id", 3, "v", text)));

        assertJson(
                request("vertica-select:t?outputFields=id&orderBy=id&mergeMode=none&where=v = $v", Map.of("v", value)),
                "[{id: 1}, {id: 3}]");
        assertJson(db.column("SELECT id FROM t WHERE v IS NULL"), "[2]");
    }

    @Test
    void stockJacksonWritesDatesAsIsoText() throws Exception {
        db.execute(
                "CREATE TABLE t (d DATE, ts TIMESTAMP)",
                "INSERT INTO t VALUES (DATE '2024-07-01', TIMESTAMP '2024-03-10 02:30:00')");
        routes(route -> route.from("direct:in")
                .to("vertica-select:t?into=found")
                .marshal()
                .json()
                .convertBodyTo(String.class));

        assertThat(request("direct:in", Map.of("at", List.of(Instant.EPOCH))))
                .isEqualTo(
                        "{\"at\":[\"1970-01-01T00:00:00Z\"],\"found\":[{\"d\":\"2024-07-01\",\"ts\":\"2024-03-10T02:30:00\"}]}");
    }

    @Test
    void theEndOfADayIsNeverReadAsAnotherTime() throws SQLException {
        assumeTrue(hasType("TIME"));
        db.execute("CREATE TABLE t (v TIME, z TIMETZ)", "INSERT INTO t VALUES ('24:00:00', '24:00:00+00')");

        for (String column : List.of("v", "z")) {
            for (String uri : List.of("vertica-select:t?outputFields=%s", "sql-execute:q?sql=SELECT %s FROM t")) {
                assertThat(failure(uri.formatted(column), null)).hasMessageContaining("cannot read a value exactly");
            }
        }
    }

    /** The JVM's zone is another. A cast from an instant to a date or a wall clock goes by the session's. */
    @Test
    void anAccountsSessionIsInUtcWhicheverWayItsUrlIsWritten() throws Exception {
        db.execute("CREATE TABLE t (seen TIMESTAMPTZ)", "INSERT INTO t VALUES ('2024-01-05 00:30:00+00:00')");
        String day = "vertica-select:t?outputFields=CAST(seen AS DATE) AS seen_on&dataSource=#";

        try (Account other = new Account(db.jdbcUrl())) {
            context.getRegistry().bind("other", other);
            assertJson(request(day + "db", null), "[{seen_on: '2024-01-05'}]");
            assertJson(request(day + "other", null), "[{seen_on: '2024-01-05'}]");
        }
    }
}
