package io.github.camelvertica.internal.value;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Period;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A SQL interval. Months and days stay apart from the time because their lengths vary. */
public record Interval(long months, int days, Duration time) implements Serializable {
    private static final Pattern ISO = Pattern.compile("(?i)([+-]?)P([^T]*)(T.+)?");

    /** From a {@code Duration}, a {@code Period} or ISO 8601 text. */
    public static Interval of(Object value) {
        if (value instanceof Interval interval) {
            return interval;
        } else if (value instanceof Duration duration) {
            return new Interval(0, 0, duration);
        } else if (value instanceof Period period) {
            return of(period, Duration.ZERO);
        } else if (Conversions.isStructured(value)) {
            throw ConversionException.not(Kind.INTERVAL);
        }
        Matcher parts = ISO.matcher(value.toString());
        if (!parts.matches() || (parts.group(2).isEmpty() && parts.group(3) == null)) {
            throw ConversionException.not(Kind.INTERVAL);
        }
        try {
            String start = parts.group(1) + "P";
            Period period = parts.group(2).isEmpty() ? Period.ZERO : Period.parse(start + parts.group(2));
            Duration time = parts.group(3) == null ? Duration.ZERO : Duration.parse(start + parts.group(3));
            return of(period, time);
        } catch (DateTimeException | ArithmeticException notIso) {
            throw ConversionException.not(Kind.INTERVAL);
        }
    }

    private static Interval of(Period period, Duration time) {
        long months = period.getYears() * 12L + period.getMonths();
        if (Math.abs(months) > Integer.MAX_VALUE || Math.abs(time.toDays()) > Integer.MAX_VALUE) {
            throw new ConversionException("is too long for an interval");
        }
        return new Interval(months, period.getDays(), time);
    }

    /** As a document holds it: a {@code Duration} or a {@code Period}, or ISO 8601 text where it needs both. */
    public Object toResult() {
        if (months == 0) {
            return time.plusDays(days);
        }
        Period period = Period.of(0, Math.toIntExact(months), days).normalized();
        return time.isZero() ? period : period + time.toString().substring(1);
    }

    /** The time part in seconds, with its fraction. */
    public BigDecimal seconds() {
        return BigDecimal.valueOf(time.toSeconds())
                .add(BigDecimal.valueOf(time.toNanosPart(), 9))
                .stripTrailingZeros();
    }
}
