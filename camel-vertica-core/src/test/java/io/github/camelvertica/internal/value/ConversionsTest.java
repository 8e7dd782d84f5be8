package io.github.camelvertica.internal.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Instant;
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
