package io.github.camelvertica.internal.dialect;

import io.github.camelvertica.internal.value.Interval;
import io.github.camelvertica.internal.value.Temporals;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalQueries;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Converted values as the text that PostgreSQL and its descendants read, and intervals as they write them. */
public final class ValueText {
    private static final Pattern INTERVAL = Pattern.compile("(?:([+-]?\\d+) years? ?)?(?:([+-]?\\d+) mon(?:th)?s? ?)?"
            + "(?:([+-]?\\d+) days? ?)?(?:([+-]?)(\\d+):(\\d\\d):(\\d\\d(?:\\.\\d+)?))?");
    private static final DateTimeFormatter DATE = new DateTimeFormatterBuilder()
            .appendValue(ChronoField.YEAR_OF_ERA, 4, 9, SignStyle.NORMAL)
            .appendPattern("-MM-dd")
            .toFormatter(Locale.ROOT);

    private ValueText() {}

    /** The text of a converted value that is not an array. */
    public static String of(Object value) {
        if (value instanceof String text) {
            return text;
        } else if (value instanceof BigDecimal number) {
            return number.toPlainString();
        } else if (value instanceof Number) {
            return value.toString();
        } else if (value instanceof byte[] bytes) {
            return "\\x" + HexFormat.of().formatHex(bytes);
        } else if (value instanceof Interval interval) {
            return interval.months() + " months " + interval.days() + " days "
                    + interval.seconds().toPlainString() + " seconds";
        }
        return value instanceof Temporal temporal ? ofTemporal(temporal) : value.toString();
    }

    private static String ofTemporal(Temporal value) {
        LocalDate date = value.query(TemporalQueries.localDate());
        if (date != null && Temporals.isInfinite(value)) {
            return date.getYear() < 0 ? "-infinity" : "infinity";
        }
        LocalTime time = value.query(TemporalQueries.localTime());
        ZoneOffset offset = value.query(TemporalQueries.offset());
        StringBuilder text = new StringBuilder(32);
        if (date != null) {
            boolean common = date.getYear() >= 1 && date.getYear() <= 9999;
            text.append(common ? date.toString() : DATE.format(date)).append(time == null ? "" : " ");
        }
        if (time != null) {
            text.append(time).append(time.getSecond() == 0 && time.getNano() == 0 ? ":00" : "");
        }
        if (offset != null) {
            text.append(offset.getTotalSeconds() == 0 ? "+00" : offset.getId());
        }
        return text.append(date != null && date.getYear() < 1 ? " BC" : "").toString();
    }

    /** An interval as a document holds it. In a style other than the default, it stays text. */
    static Object readInterval(String text) {
        Matcher parts = INTERVAL.matcher(text);
        if (!parts.matches()) {
            return text;
        }
        Duration time = parts.group(5) == null
                ? Duration.ZERO
                : Duration.parse(
                        parts.group(4) + "PT" + parts.group(5) + "H" + parts.group(6) + "M" + parts.group(7) + "S");
        return new Interval(12L * number(parts.group(1)) + number(parts.group(2)), number(parts.group(3)), time)
                .toResult();
    }

    private static int number(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
