package io.github.camelvertica.internal.value;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoundingTest {

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "INTEGER|32|0|-2.5|-3",
                "DECIMAL|6|2|0.004|0.00",
                "DECIMAL|5|-2|150|200",
                "FLOAT|32|0|0.123456789|0.12345679",
                "FLOAT|64|0|0.10000000000000000001|0.1",
                "TIMESTAMP|0|3|2024-12-31T23:59:59.9995|2025-01-01T00:00",
                "TIMESTAMP_TZ|0|0|2024-03-04T10:00:00.499Z|2024-03-04T10:00Z",
                "TIME|0|0|23:59:59.9|23:59:59",
                "INTERVAL|0|0|-PT0.0000005S|PT-0.000001S"
            })
    void roundsHalfUpToWhatTheTypeHolds(Kind kind, int precision, int scale, String text, String expected) {
        SqlType type = SqlType.sized(kind, "t", precision, scale);

        Value rounded = new Value(type, Rounding.toFit(type, Conversions.convert(type, text)));

        assertThat(rounded.isHeld()).isTrue();
        assertThat(rounded.toResult()).hasToString(expected);
    }

    @Test
    void roundsInsideListsAndMaps() {
        SqlType prices = SqlType.arrayOf(SqlType.sized(Kind.DECIMAL, "d", 6, 1), "");
        SqlType type = SqlType.structured(new Structure.MapOf(SqlType.of(Kind.TEXT, ""), prices), "m");

        assertThat(Rounding.toFit(type, Conversions.convert(type, "{\"a\": [1.25, null]}")))
                .hasToString("{a=[1.3, null]}");
    }
}
