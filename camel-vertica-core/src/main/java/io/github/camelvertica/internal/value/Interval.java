package io.github.camelvertica.internal.value;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Period;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A SQL interval. Months and days stay apart from the time because their lengths vary. */
public record Interval(long months, int days, Duration time) implements Serializable {
    private static final Pattern ISO = Pattern.compile("(?i)([+-]?)P([^T]*)(T.+)?");

    /** As PostgreSQL and DuckDB write it. Each part has its own sign. */
    private static final Pattern WORDS = Pattern.compile("(?i)(?:([+-]?\\d+) years? ?)?(?:([+-]?\\d+) mon(?:th)?s? ?)?"
            + "(?:([+-]?\\d+) days? ?)?(?:([+-]?)(\\d+):([0-5]\\d):([0-5]\\d(?:\\.\\d+)?))?");

    /** As the SQL standard and Vertica write it. One sign covers all the parts. */
    private static final Pattern DAY_TO_SECOND =
            Pattern.compile("(-?)(\\d+) (\\d\\d?):([0-5]\\d)(?::([0-5]\\d(?:\\.\\d+)?))?");

    private static final Pattern YEAR_TO_MONTH = Pattern.compile("(-?)(\\d{1,3})-(0?\\d|1[01])");

    /** From a {@code Duration}, a {@code Period}, ISO 8601 text, or the text that a database exports. */
    public static Interval of(Object value) {
        if (value instanceof Interval interval) {
            return interval;
        } else if (value instanceof Duration duration) {
            return new Interval(0, 0, duration);
        } else if (value instanceof Period period) {
            return of(period, Duration.ZERO);
        } else if (Conversions.isNested(value)) {
            throw ConversionException.not(Kind.INTERVAL);
        }
        Matcher parts = ISO.matcher(toIso(value.toString()));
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

    /** Text in any other form is left as it is. */
    private static String toIso(String text) {
        Matcher words = WORDS.matcher(text);
        if (words.matches()) {
            String sign = words.group(4);
            return "P" + part(words.group(1), "Y") + part(words.group(2), "M") + part(words.group(3), "D")
                    + (sign == null
                            ? ""
                            : "T" + sign + words.group(5) + "H" + sign + words.group(6) + "M" + sign + words.group(7)
                                    + "S");
        }
        Matcher days = DAY_TO_SECOND.matcher(text);
        if (days.matches()) {
            return days.group(1) + "P" + days.group(2) + "DT" + days.group(3) + "H" + days.group(4) + "M"
                    + part(days.group(5), "S");
        }
        Matcher years = YEAR_TO_MONTH.matcher(text);
        return years.matches() ? years.group(1) + "P" + years.group(2) + "Y" + years.group(3) + "M" : text;
    }

    private static String part(@Nullable String number, String unit) {
        return number == null ? "" : number + unit;
    }

    private static Interval of(Period period, Duration time) {
        long months = period.getYears() * 12L + period.getMonths();
        if (Math.abs(months) > Integer.MAX_VALUE || Math.abs(time.toDays()) > Integer.MAX_VALUE) {
            throw new ConversionException("is too long for an interval");
        }
        return new Interval(months, period.getDays(), time);
    }

    /**
     * As a document holds it: a {@code Duration} or a {@code Period}, or ISO 8601 text where it needs both. Days never
     * become hours, since a day that is added across a change of the clocks has 23 or 25.
     */
    public Object toResult() {
        if (months == 0 && days == 0) {
            return time;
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
