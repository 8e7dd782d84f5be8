package io.github.camelvertica.internal.dialect;

import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Interval;
import io.github.camelvertica.internal.value.Temporals;
import java.math.BigDecimal;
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

/** Converted values as the text that PostgreSQL and its descendants read, and intervals as they write them. */
public final class ValueText {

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

    /** An interval as a document holds it. In a style that we do not know, it stays text. */
    public static Object readInterval(String text) {
        try {
            return Interval.of(text).toResult();
        } catch (ConversionException anotherStyle) {
            return text;
        }
    }
}
