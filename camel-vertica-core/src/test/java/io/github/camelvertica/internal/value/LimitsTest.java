package io.github.camelvertica.internal.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.Period;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Values that no database could take are refused as their document's fault. */
class LimitsTest {
    private static void assertRefused(Kind kind, Object value, String why) {
        assertThatThrownBy(() -> Value.toWrite(SqlType.of(kind, ""), value))
                .isInstanceOf(ConversionException.class)
                .hasMessageContaining(why);
    }

    private static Object nested(int levels) {
        Object value = 1;
        for (int i = 0; i < levels; i++) {
            value = List.of(value);
        }
        return value;
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void aListThatContainsItself(Kind kind) {
        List<Object> list = new ArrayList<>();
        list.add(List.of(list));

        assertRefused(kind, list, "");
        assertThatThrownBy(() -> Row.copyOf(Map.of("a", list))).hasMessageContaining("contains itself");
    }

    @Test
    void nesting() {
        assertThat(Json.write(nested(1_000))).hasSize(2_001);
        assertRefused(Kind.JSON, nested(1_001), "more than 1000 levels");
        assertThat(Conversions.convert(SqlType.ANY, nested(32)).toString())
                .isEqualTo(nested(32).toString());
        assertRefused(Kind.ANY, nested(33), "more than 32 levels");
    }

    @Test
    void digits() {
        BigInteger widest = BigInteger.TEN.pow(1_999);

        assertThat(Conversions.convert(SqlType.of(Kind.TEXT, ""), widest)).isEqualTo(widest.toString());
        for (Object number : List.of(widest.multiply(BigInteger.TEN), BigInteger.ONE.shiftLeft(30_000_000))) {
            assertRefused(Kind.DECIMAL, number, "more than 2000 digits");
        }
    }

    @Test
    void anExponentInTheTextOfAList() {
        assertRefused(Kind.ARRAY, "[1e99999999999]", "exponent is out of range");
    }

    @Test
    void paddingOfAnyKindAndLength() {
        String padded = "\ufeff" + "\u00a0 ".repeat(1_000_000) + "7\u202f";

        assertThat(Conversions.convert(SqlType.of(Kind.INTEGER, ""), padded)).isEqualTo(7L);
        assertThat(Numbers.parse(padded)).isEqualTo(7L);
    }

    @Test
    void timesAndIntervalsThatOverflow() {
        assertRefused(Kind.ANY, Instant.MAX, "beyond the years");
        assertRefused(Kind.INTERVAL, "P306783379W", "is not an interval");
        assertRefused(Kind.INTERVAL, "P1DT2562047788015215H", "too long");
        assertRefused(Kind.INTERVAL, Period.ofYears(Integer.MAX_VALUE), "too long");
    }

    @Test
    void anIntervalIsNotRoundedIntoAMatch() {
        SqlType interval = SqlType.of(Kind.INTERVAL, "interval");

        assertThat(Value.toCompare(interval, Duration.ofNanos(1_000)).toResult())
                .isEqualTo(Duration.ofNanos(1_000));
        assertThatThrownBy(() -> Value.toCompare(interval, Duration.ofNanos(1_001)))
                .hasMessageContaining("finer");
    }

    @Test
    void halfASurrogatePairInsideJson() {
        assertRefused(Kind.JSON, Map.of("a", "\ud83d"), "surrogate");
    }
}
