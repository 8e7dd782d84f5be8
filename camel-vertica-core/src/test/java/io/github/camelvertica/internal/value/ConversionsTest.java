package io.github.camelvertica.internal.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConversionsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            ignoreLeadingAndTrailingWhitespace = false,
            value = {
                "INTEGER| +7.00 |7",
                "INTEGER|7e2|700",
                "INTEGER|\u00a07\u00a0|7",
                "INTEGER|  |null",
                "DECIMAL|1.10|1.10",
                "DECIMAL|1e3|1000",
                "FLOAT|0.1|0.1",
                "FLOAT|-Infinity|-Infinity",
                "BOOLEAN|TRUE|true",
                "BOOLEAN|0|false",
                "TEXT| 007 | 007 ",
                "DATE|2024-02-29 00:00:00|2024-02-29",
                "TIME|13:30|13:30",
                "TIME_TZ|13:30:00+0530|13:30+05:30",
                "TIMESTAMP|2024-03-10|2024-03-10T00:00",
                "TIMESTAMP|2024-03-10t02:30:00z|2024-03-10T02:30",
                "TIMESTAMP_TZ|2021-06-30 15:33:37.25 UTC|2021-06-30T15:33:37.250Z",
                "TIMESTAMP_TZ|2021-06-30 15:33:37 +0000 UTC|2021-06-30T15:33:37Z",
                "TIMESTAMP_TZ|2024-10-27T02:30+01:00[Europe/Oslo]|2024-10-27T01:30Z",
                "TIMESTAMP_TZ|2024-07-01T12:00[Europe/Oslo]|2024-07-01T10:00Z",
                "TIMESTAMP|0044-03-15 12:00:00 BC|-0043-03-15T12:00",
                "DATE|0044-03-15 (BC)|-0043-03-15",
                "DATE|infinity|+999999999-12-31",
                "FLOAT|-inf|-Infinity",
                "OTHER|  |  ",
                "JSON| [1] |[1]",
                "JSON|[1] or 2|\"[1] or 2\"",
                "JSON|null|\"null\"",
                "TIMESTAMP_TZ|2024-03-10 02:30:00|2024-03-10T02:30Z",
                "TIMESTAMP_TZ|2024-03-10 02:30:00.5 -08|2024-03-10T10:30:00.500Z"
            })
    void textIsReadWithoutLoss(Kind kind, String text, String expected) {
        assertThat(String.valueOf(Value.toWrite(SqlType.of(kind, ""), text).content()))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "INTEGER|1.6",
                "INTEGER|1,000",
                "INTEGER|9223372036854775808",
                "INTEGER|0x10",
                "INTEGER|١٢",
                "DECIMAL|1e999999999",
                "DECIMAL|NaN",
                "FLOAT|1d",
                "BOOLEAN|2",
                "UUID|1-2-3-4-5",
                "DATE|03/04/2024",
                "DATE|2023-02-29",
                "DATE|2024-03-04T10:00",
                "TIME|25:00",
                "TIMESTAMP|2024-03-04T10:00+01:00",
                "TIMESTAMP|1709546400",
                "TIMESTAMP_TZ|2024-10-27T02:30[Europe/Oslo]",
                "TIMESTAMP_TZ|2024-03-04 10:00:00 +0100 UTC",
                "TIMESTAMP_TZ|2024-03-04 10:00:00 CST",
                "TIME|infinity",
                "ARRAY|{a,b",
                "ARRAY|{a,,b}",
                "ARRAY|[\"a\",]",
                "INTERVAL|P",
                "INTERVAL|01:30",
                "BINARY|not base64!",
                "TEXT|half \ud83d"
            })
    void whatWouldBeLostOrGuessedIsRefusedWithoutQuotingIt(Kind kind, String text) {
        assertThatThrownBy(() -> Value.toWrite(SqlType.of(kind, ""), text))
                .isInstanceOf(ConversionException.class)
                .satisfies(refusal -> assertThat(refusal.getMessage().replaceAll("such as .*", ""))
                        .doesNotContain(text));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "30 days|P30D",
                "720:00:00|PT720H",
                "-00:00:01.5|PT-1.5S",
                "1 year 2 mons -3 days +04:05:06|P1Y2M-3DT4H5M6S",
                "-1 02:03|P-1DT-2H-3M",
                "1-2|P1Y2M",
                "P1DT2H|P1DT2H"
            })
    void anIntervalKeepsItsDaysApartFromItsHours(String text, String result) {
        assertThat(Interval.of(text).toResult()).hasToString(result);
    }

    @Property(seed = "6")
    void everyTimestampSurvivesItsOwnText(@ForAll int days, @ForAll int seconds, @ForAll boolean spaced) {
        LocalDateTime timestamp =
                LocalDate.EPOCH.plusDays(days % 4_000_000).atStartOfDay().plusSeconds(seconds);
        String text = timestamp.toLocalDate() + (spaced ? " " : "T") + timestamp.toLocalTime();

        assertThat(Conversions.convert(SqlType.of(Kind.TIMESTAMP, ""), text)).isEqualTo(timestamp);
    }

    @Property(seed = "4")
    void aNumberToCompareKeepsItsExactValue(
            @ForAll long unscaled, @ForAll @net.jqwik.api.constraints.IntRange(min = -3, max = 20) int scale) {
        BigDecimal number = BigDecimal.valueOf(unscaled, scale);
        for (SqlType type : List.of(
                SqlType.sized(Kind.INTEGER, "int", 32, 0), SqlType.sized(Kind.DECIMAL, "dec", 6, 2), SqlType.ANY)) {
            for (Object given : List.of(number, number.toString())) {
                Value value = Value.toCompare(type, given);

                assertThat(new BigDecimal(value.content().toString())).isEqualByComparingTo(number);
                assertThat(value.isHeld()).isTrue();
            }
        }
    }

    @Property(seed = "5")
    void everyDoubleSurvivesItsOwnText(@ForAll long bits) {
        double number = Double.longBitsToDouble(bits);

        assertThat(Conversions.convert(SqlType.of(Kind.FLOAT, ""), Double.toString(number)))
                .isEqualTo(number);
    }

    @Test
    void aFloatDoesNotHoldMoreDigitsThanItKeeps() {
        assertThat(Value.convert(SqlType.of(Kind.FLOAT, ""), 9_007_199_254_740_993L)
                        .isHeld())
                .isFalse();
        assertThat(Value.convert(SqlType.sized(Kind.FLOAT, "", 32, 0), "0.1").isHeld())
                .isTrue();
        assertThat(Value.convert(SqlType.sized(Kind.FLOAT, "", 32, 0), "0.123456789012")
                        .isHeld())
                .isFalse();
    }

    @Test
    void aTimestampIsNotRoundedIntoAMatch() {
        assertThatThrownBy(() ->
                        Value.toCompare(SqlType.of(Kind.TIMESTAMP_TZ, "timestamptz"), Instant.ofEpochSecond(0, 1)))
                .hasMessageContaining("finer");
    }
}
