package io.github.camelvertica.internal.dialect.vertica;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelvertica.catalog.Catalog;
import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.ErrorKind;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import io.github.camelvertica.testkit.TestDatabase;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every type in both directions. The server's own reading of a literal is the judge. */
class TypesTest {
    @Nested
    @OnDatabase(Engine.VERTICA_STAND_IN)
    class BoundOnTheStandIn extends Cases {}

    @Nested
    @OnDatabase(Engine.VERTICA_STAND_IN_LITERALS)
    class AsLiteralsOnTheStandIn extends Cases {}

    @Nested
    @OnDatabase(Engine.VERTICA)
    class BoundOnVertica extends Cases {}

    @Nested
    @OnDatabase(Engine.VERTICA)
    class AsLiteralsOnVertica extends Cases {
        @Override
        String url() {
            return super.url() + "&use_prepared_statements=0";
        }
    }

    abstract static class Cases {
        TestDatabase db;
        private Step step;

        String url() {
            return db.accountUrl();
        }

        @BeforeEach
        void connect() {
            step = new Step(url());
        }

        @AfterEach
        void close() {
            step.close();
        }

        static Stream<Arguments> values() {
            return Stream.of(
                    Arguments.of("BOOLEAN", "FALSE", false),
                    Arguments.of("INT", "-9223372036854775807", Long.MIN_VALUE + 1),
                    Arguments.of("NUMERIC(60,30)", "-0." + "0".repeat(29) + "1", new BigDecimal("-1e-30")),
                    Arguments.of("NUMERIC(50,0)", "9".repeat(50), new BigDecimal("9".repeat(50))),
                    Arguments.of("FLOAT", "'0.30000000000000004'", 0.1 + 0.2),
                    Arguments.of("FLOAT", "'-Infinity'", Double.NEGATIVE_INFINITY),
                    Arguments.of("CHAR(4)", "'é'", "é  "),
                    Arguments.of("VARCHAR(4)", "''", ""),
                    Arguments.of("VARCHAR(40)", "'\\''?{fn now()}|\n-- '", "\\'?{fn now()}|\n-- "),
                    Arguments.of("LONG VARCHAR", "REPEAT('é'::LONG VARCHAR, 40000)", "é".repeat(40_000)),
                    Arguments.of("BINARY(3)", "X'5c2700'", new byte[] {'\\', '\'', 0}),
                    Arguments.of("VARBINARY(4)", "X'00ff'", new byte[] {0, -1}),
                    Arguments.of("LONG VARBINARY", "X'5c313334'", "\\134".getBytes(UTF_8)),
                    Arguments.of("UUID", "'00000000-0000-0000-0000-000000000001'", new UUID(0, 1)),
                    Arguments.of("DATE", "'2024-02-29'", LocalDate.of(2024, 2, 29)),
                    Arguments.of("DATE", "'0001-01-01'", LocalDate.of(1, 1, 1)),
                    Arguments.of("DATE", "'0044-03-15 BC'", LocalDate.of(-43, 3, 15)),
                    Arguments.of("DATE", "'1582-10-04'", LocalDate.of(1582, 10, 4)),
                    Arguments.of("DATE", "'1582-10-25'", LocalDate.of(1582, 10, 25)),
                    Arguments.of("TIME(3)", "'23:59:59.999'", LocalTime.parse("23:59:59.999")),
                    Arguments.of("TIME", "'00:00:00.000001'", LocalTime.parse("00:00:00.000001")),
                    Arguments.of("TIMETZ", "'01:02:03.456789+05:30'", OffsetTime.parse("01:02:03.456789+05:30")),
                    timestamp("2024-03-10T02:30:00.000001"),
                    timestamp("2024-11-03T01:30:00.000001"),
                    timestamp("1969-12-31T23:59:59.999999"),
                    timestamp("1500-03-01T12:00:00.000001"),
                    timestamp("9999-12-31T23:59:59.999999"),
                    Arguments.of("TIMESTAMP", "'infinity'", LocalDateTime.MAX),
                    instant("2024-03-10T02:30:00.000001"),
                    instant("2024-11-03T05:30:00"),
                    instant("2024-11-03T06:30:00"),
                    instant("1883-11-18T16:59:59.999999"),
                    instant("1500-03-01T00:00:00"),
                    Arguments.of("TIMESTAMPTZ", "'-infinity'", OffsetDateTime.MIN),
                    Arguments.of("INTERVAL", "'400 days 1.000001 seconds'", Duration.parse("P400DT1.000001S")),
                    Arguments.of("INTERVAL", "'-90000 seconds'", Duration.ofHours(-25)),
                    Arguments.of("INTERVAL", "'-0.000005 seconds'", Duration.ofNanos(-5_000)),
                    Arguments.of("INTERVAL YEAR TO MONTH", "'14 months'", Period.of(1, 2, 0)),
                    Arguments.of("INTERVAL YEAR TO MONTH", "'-2 months'", Period.ofMonths(-2)),
                    Arguments.of("ARRAY[INT]", "ARRAY[-1, NULL]", Arrays.asList(-1L, null)),
                    Arguments.of("ARRAY[FLOAT]", "ARRAY[1e-1]", List.of(0.1)),
                    Arguments.of("ARRAY[NUMERIC(4,2)]", "ARRAY[1.50]", List.of(new BigDecimal("1.50"))),
                    Arguments.of("ARRAY[VARCHAR(9)]", "ARRAY['a,\"]', 'NULL']", List.of("a,\"]", "NULL")),
                    Arguments.of("ARRAY[INTERVAL]", "ARRAY[INTERVAL '90 minutes']", List.of(Duration.ofMinutes(90))),
                    Arguments.of(
                            "ARRAY[TIMESTAMP]",
                            "ARRAY[TIMESTAMP '2024-03-10 02:30:00.000001']",
                            List.of(LocalDateTime.parse("2024-03-10T02:30:00.000001"))));
        }

        private static Arguments timestamp(String iso) {
            return Arguments.of("TIMESTAMP", "'" + iso.replace('T', ' ') + "'", LocalDateTime.parse(iso));
        }

        private static Arguments instant(String utc) {
            return Arguments.of("TIMESTAMPTZ", "'" + utc.replace('T', ' ') + "+00'", OffsetDateTime.parse(utc + "Z"));
        }

        @ParameterizedTest(name = "{0} {1}")
        @MethodSource("values")
        void isWrittenMatchedAndReadExactly(String type, String literal, Object value) throws SQLException {
            String reference = "CAST(" + literal + " AS " + type + ")";
            db.execute("CREATE TABLE t (v " + type + ")", "INSERT INTO t SELECT " + reference);

            // The driver sends one row and several in different ways.
            step.update("INSERT INTO t VALUES ($v)", value);
            step.batch("INSERT INTO t VALUES ($v)", value, value);
            step.update("INSERT INTO t VALUES ($v)", (Object) null);

            assertThat(db.value("SELECT COUNT(*) FROM t WHERE v = " + reference))
                    .isEqualTo(4L);
            assertThat(step.column("SELECT v FROM t WHERE v = $v", value)).containsExactly(value, value, value, value);
            assertThat(step.column("SELECT * FROM t WHERE v IS NULL")).containsExactly((Object) null);
        }

        @Test
        void everyClassOfInstantIsTheSameInstant() throws SQLException {
            db.execute("CREATE TABLE t (v TIMESTAMPTZ)", "INSERT INTO t VALUES ('2024-11-03 06:30:00+00')");
            ZonedDateTime zoned = ZonedDateTime.parse("2024-11-03T01:30-05:00[America/New_York]");

            for (Object given : List.of(zoned, zoned.toInstant(), zoned.toOffsetDateTime())) {
                assertThat(step.rows("SELECT v FROM t WHERE v = $v", given)).hasSize(1);
            }
        }

        @ParameterizedTest
        @CsvSource(textBlock = """
                INT,            1,                       1.9
                'NUMERIC(4,1)', 1.5,                     1.51
                VARCHAR(2),     é,                       éa
                VARCHAR(2),     ab,                      'ab '
                TIME,           01:02:03.004,            01:02:03.004005
                TIMESTAMP(0),   2024-01-01 00:00:00,     2024-01-01 00:00:00.1
                INTERVAL DAY,   1 day,                   P1DT1H
                """)
        void nothingIsCutIntoAMatch(String type, String stored, String near) throws SQLException {
            db.execute("CREATE TABLE t (v " + type + ")", "INSERT INTO t VALUES ('" + stored + "')");

            assertThat(step.rows("SELECT v FROM t WHERE v = $v", near)).isEmpty();
            assertThat(step.rows("SELECT v FROM t WHERE v < $v", near)).hasSize(1);
        }

        static Stream<Arguments> unsendable() {
            return Stream.of(
                    Arguments.of("INT", Long.MIN_VALUE, "takes for NULL"),
                    Arguments.of("INT", "-9223372036854775808.0", "takes for NULL"),
                    Arguments.of("ARRAY[INT]", List.of(Long.MIN_VALUE), "takes for NULL"),
                    Arguments.of("UUID", new UUID(0, 0).toString(), "takes for NULL"),
                    Arguments.of("DATE", LocalDate.MAX, "infinite"),
                    Arguments.of("NUMERIC", new BigDecimal("1e1024"), "1024 digits"),
                    Arguments.of("INTERVAL", "P1M1D", "intervals of months"),
                    Arguments.of("INTERVAL", "P1M", "intervals of days"),
                    Arguments.of("ARRAY[INTERVAL]", List.of(Period.ofMonths(1)), "would become days"),
                    Arguments.of("INTERVAL HOUR TO MINUTE", Period.ofYears(1), "intervals of days"),
                    Arguments.of("INTERVAL YEAR TO MONTH", Period.ofDays(30), "intervals of months"),
                    Arguments.of("INTERVAL", Duration.ofNanos(1), "microseconds"),
                    Arguments.of("INTERVAL", Duration.ofSeconds(Long.MIN_VALUE), "longest"));
        }

        @ParameterizedTest
        @MethodSource("unsendable")
        void whatVerticaWouldChangeIsInvalid(String type, Object value, String why) throws SQLException {
            db.execute("CREATE TABLE t (v " + type + ")");

            assertThatThrownBy(() -> step.update("INSERT INTO t VALUES ($v)", value))
                    .isInstanceOf(InvalidValueException.class)
                    .hasMessageContainingAll("$v", why);
            assertThat(db.rows("SELECT * FROM t")).isEmpty();
        }

        @Test
        void lengthsAreBytesAndNothingIsCutToFit() throws SQLException {
            db.execute("CREATE TABLE t (v VARCHAR(4))");

            assertThatThrownBy(() -> step.update("INSERT INTO t VALUES ($v)", "ééa"))
                    .hasMessageContaining("refused a value");
            assertThatThrownBy(() -> step.batch("INSERT INTO t VALUES ($v)", "ééa", "ééa"))
                    .hasMessageContaining("refused a value");
            assertThat(db.rows("SELECT * FROM t")).isEmpty();
        }

        @Test
        void namesIgnoreCaseEvenInQuotes() throws SQLException {
            db.execute("CREATE TABLE \"Users\" (\"FirstName\" VARCHAR(9))", "INSERT INTO users VALUES ('Ann')");

            assertThat(new Catalog(step.account).preview("\"USERS\"")).containsExactly(Map.of("FirstName", "Ann"));
        }

        @Test
        void aNegativeNumberAfterAMinusStartsNoComment() {
            assertThat(step.column("SELECT 1-$n", -2)).containsExactly(3L);
        }

        @Test
        void aLiteralDoesNotJoinTheWordBeforeIt() {
            assertThat(step.column("SELECT 'a\\b' LIKE:#pattern", "a\\\\b")).containsExactly(true);
        }

        @ParameterizedTest
        @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                SELECT * FROM t                                       | n v w
                SELECT n + 1 AS m, t.*, v again FROM t                | m n v w again
                SELECT DISTINCT t.v FROM t ORDER BY 1                 | v
                SELECT v AS "a b", EXTRACT(HOUR FROM v) AS h FROM t   | a_b h
                SELECT n, MAX(v) AS v FROM t GROUP BY n               | n v
                SELECT * FROM (SELECT v FROM t) AS q                  | v
                """)
        void timesAreExactWhereverTheSelectListHasThem(String query, String labels) throws SQLException {
            db.execute(
                    "CREATE TABLE t (n INT, v TIME, w TIMETZ)",
                    "INSERT INTO t VALUES (1, '01:02:03.000004', '05:00:00-08')");

            Row row = step.rows(query).get(0);

            assertThat(row.keySet().stream().map(label -> label.replace(' ', '_')))
                    .containsExactly(labels.split(" ", -1));
            assertThat(row.values())
                    .filteredOn(LocalTime.class::isInstance)
                    .containsOnly(LocalTime.parse("01:02:03.000004"));
        }

        @ParameterizedTest
        @ValueSource(
                strings = {
                    "'01:02:03.000004'::TIME",
                    "'01:02:03+02'::TIMETZ",
                    "'1582-10-10'::DATE",
                    "'1582-10-20 00:00'::TIMESTAMP",
                    "'1582-10-05 00:00+00'::TIMESTAMPTZ",
                    "ARRAY[X'5c']"
                })
        void whatTheDriverWouldChangeIsAnErrorWithAdvice(String value) {
            assertThatThrownBy(() -> step.executed("SELECT " + value + " AS odd"))
                    .isInstanceOf(StatementException.class)
                    .hasMessageContaining("Cast its column to VARCHAR")
                    .cause()
                    .hasMessageContaining("'odd'");
        }

        @Test
        void aDayThatTheJvmsZoneLeftOutIsNotTakenForTheNext() {
            TimeZone before = TimeZone.getDefault();
            TimeZone.setDefault(TimeZone.getTimeZone(java.time.ZoneId.of("Pacific/Apia")));
            try {
                assertThat(step.failure("SELECT DATE '2011-12-30'").getKind()).isEqualTo(ErrorKind.UNREADABLE);
                // This day began at one o'clock.
                assertThat(step.column("SELECT DATE '2010-09-26'")).containsExactly(LocalDate.of(2010, 9, 26));
            } finally {
                TimeZone.setDefault(before);
            }
        }

        @Test
        void aTimeOfMillisecondsNeedsNoHelp() {
            assertThat(step.executed("SELECT '01:02:03.004'::TIME(3)")).isEqualTo(LocalTime.parse("01:02:03.004"));
            assertThat(step.executed("SELECT '01:02:03'::TIME(0)")).isEqualTo(LocalTime.parse("01:02:03"));
        }

        @Test
        void theEndOfADayIsNeverReadAsItsStart() {
            assertThatThrownBy(() -> step.executed("SELECT '24:00:00'::TIME(3)"))
                    .hasMessageContaining("00:00:00 or 24:00:00");
            assertThat(step.executed("SELECT '00:00:01'::TIME(0)")).isEqualTo(LocalTime.ofSecondOfDay(1));
            assertThat(step.column("SELECT '00:00:00'::TIME(3) AS v FROM v_catalog.schemata LIMIT 1"))
                    .containsExactly(LocalTime.MIDNIGHT);
        }

        @Test
        void aTimeThatCannotBeCopiedAsTextIsAnErrorToo() {
            assertThat(step.failure("SELECT TIME '01:02:03.000004' UNION ALL SELECT TIME '01:00'")
                            .getKind())
                    .isEqualTo(ErrorKind.UNREADABLE);
            assertThat(step.failure("SELECT TIME '24:00:00' AS v FROM v_catalog.schemata")
                            .getKind())
                    .isEqualTo(ErrorKind.UNREADABLE);
        }
    }
}
