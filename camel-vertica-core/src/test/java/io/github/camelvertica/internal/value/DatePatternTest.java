package io.github.camelvertica.internal.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatePatternTest {

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "dd/MM/yyyy|03/04/2024|2024-04-03",
                "M/d/uuuu h:mm a|3/4/2024 1:05 pm|2024-03-04T13:05",
                "d MMMM yyyy|4 march 2024|2024-03-04",
                "yyyyMMdd|20240229|2024-02-29",
                "HH.mm|13.30|13:30",
                "yyyy-MM-dd HH:mm:ss.SSS Z|2024-03-04 10:00:00.500 +0100|2024-03-04T10:00:00.500+01:00",
                "yyyy-MM-dd HH:mm VV|2024-07-01 12:00 Europe/Oslo|2024-07-01T12:00+02:00",
                "epochSeconds|-0.5|1969-12-31T23:59:59.500Z",
                "epochMillis|1500|1970-01-01T00:00:01.500Z",
                "epochMicros|1|1970-01-01T00:00:00.000001Z",
                "epochDays|-1|1969-12-31"
            })
    void readsWhatThePatternSays(String pattern, String text, String expected) {
        assertThat(DatePattern.parse(pattern).read(text)).hasToString(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "dd/MM/yyyy|30/02/2024",
                "dd/MM/yyyy|03/04/2024 10:00",
                "epochDays|1.5",
                "epochSeconds|1e30",
                "epochMillis|soon",
                "yyyy-MM-dd HH:mm VV|2024-03-31 02:30 Europe/Oslo"
            })
    void neverMovesADateToMakeItFit(String pattern, String text) {
        assertThatThrownBy(() -> DatePattern.parse(pattern).read(text))
                .isInstanceOf(ConversionException.class)
                .hasMessageNotContaining(text);
    }
}
