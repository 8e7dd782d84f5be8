package io.github.camelvertica.internal.value;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.chrono.IsoEra;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How dates are written that are not ISO: a {@link DateTimeFormatter} pattern, or a count since 1970. */
public final class DatePattern {
    /** Every field differs from its neighbours and from its default, so that a pattern that loses one shows. */
    private static final ZonedDateTime SAMPLE =
            ZonedDateTime.of(2024, 11, 23, 15, 46, 57, 123_456_789, ZoneId.of("Europe/Oslo"));

    private static final int NANO_DIGITS = 9;

    private final String pattern;
    private final Function<String, Temporal> reader;

    private DatePattern(String pattern, Function<String, Temporal> reader) {
        this.pattern = pattern;
        this.reader = reader;
    }

    /** @throws IllegalArgumentException if it is no pattern, or one that cannot give a whole date or time */
    public static DatePattern parse(String pattern) {
        return new DatePattern(
                pattern,
                switch (pattern) {
                    case "epochSeconds" -> text -> instant(number(text));
                    case "epochMillis" -> text -> instant(number(text).movePointLeft(3));
                    case "epochMicros" -> text -> instant(number(text).movePointLeft(6));
                    case "epochDays" ->
                        text -> LocalDate.ofEpochDay(number(text).longValueExact());
                    default -> readerOf(pattern);
                });
    }

    /** A date or time; null for a blank. One that the route has parsed already stays as it is. */
    public @Nullable Object read(@Nullable Object given) {
        if (given == null || Temporals.kindOf(given) != null) {
            return given;
        }
        String text = Padding.strip(String.valueOf(Conversions.convert(SqlType.of(Kind.TEXT, ""), given)));
        try {
            return text.isEmpty() ? null : reader.apply(text);
        } catch (DateTimeException | ArithmeticException quotesTheText) {
            throw new ConversionException("is not a date or time that is written as " + pattern);
        }
    }

    private static BigDecimal number(String text) {
        Number number = Numbers.parse(text);
        if (number == null) {
            throw new DateTimeException("Not a number");
        }
        return number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(number.longValue());
    }

    private static Temporal instant(BigDecimal seconds) {
        BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
        int nanos = seconds.subtract(whole).movePointRight(NANO_DIGITS).intValueExact();
        return Instant.ofEpochSecond(whole.longValueExact(), nanos).atOffset(ZoneOffset.UTC);
    }

    /** Strict, or 30 February would become the 29th. That takes an era for {@code yyyy}, though not for {@code uuuu}. */
    private static Function<String, Temporal> readerOf(String pattern) {
        DateTimeFormatter format = new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                .parseDefaulting(ChronoField.ERA, IsoEra.CE.getValue())
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
        if (!keepsEveryField(format)) {
            throw new IllegalArgumentException(
                    "It gives no whole date or time. Write yyyy for the year, MM for the month, dd for the day, HH or hh with a for the hour, and mm for the minute.");
        }
        return text -> resolve(format.parse(text));
    }

    private static boolean keepsEveryField(DateTimeFormatter format) {
        try {
            String written = format.format(SAMPLE);
            Temporal read = resolve(format.parse(written));
            return written.equals(format.format(
                    read instanceof OffsetDateTime instant ? instant.atZoneSameInstant(SAMPLE.getZone()) : read));
        } catch (DateTimeException e) {
            return false;
        }
    }

    private static Temporal resolve(TemporalAccessor parsed) {
        LocalDate date = parsed.query(TemporalQueries.localDate());
        LocalTime time = parsed.query(TemporalQueries.localTime());
        ZoneOffset offset = parsed.query(TemporalQueries.offset());
        if (time == null) {
            return LocalDate.from(parsed);
        } else if (date == null) {
            return offset == null ? time : time.atOffset(offset);
        }
        return TemporalText.inZone(date.atTime(time), offset, parsed.query(TemporalQueries.zoneId()));
    }
}
