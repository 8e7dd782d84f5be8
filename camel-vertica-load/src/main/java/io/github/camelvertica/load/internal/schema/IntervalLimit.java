package io.github.camelvertica.load.internal.schema;

import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Interval;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Temporals;
import io.github.camelvertica.spi.ValueCheck;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The finest part of an interval that a column keeps. Databases silently drop the rest, and their drivers do not
 * describe it, so it is read from a declaration such as {@code interval day to second(3)}.
 *
 * @param months the step of the months
 * @param nanos the step of the time; 0 if the column has neither days nor a time
 */
record IntervalLimit(int months, long nanos) implements ValueCheck {
    private static final Pattern END = Pattern.compile("([a-z]+) ?(?:\\((\\d)\\))?$");

    static IntervalLimit of(String declaration) {
        Matcher end = END.matcher(declaration.toLowerCase(Locale.ROOT));
        boolean found = end.find();
        int digits = found && end.group(2) != null ? Integer.parseInt(end.group(2)) : SqlType.MICROSECONDS;
        return switch (found ? end.group(1) : "") {
            case "year" -> new IntervalLimit(12, 0);
            case "month" -> new IntervalLimit(1, 0);
            case "day" -> new IntervalLimit(1, TimeUnit.DAYS.toNanos(1));
            case "hour" -> new IntervalLimit(1, TimeUnit.HOURS.toNanos(1));
            case "minute" -> new IntervalLimit(1, TimeUnit.MINUTES.toNanos(1));
            default -> new IntervalLimit(1, Temporals.nanosOfLastDigit(digits));
        };
    }

    @Override
    public void check(Object value) {
        Interval interval = (Interval) value;
        Duration time = interval.time();
        boolean fits = nanos == 0
                ? interval.days() == 0 && time.isZero()
                : time.minusDays(time.toDays()).toNanos() % nanos == 0;
        if (!fits || interval.months() % months != 0) {
            throw new ConversionException("is finer than the intervals that its column holds");
        }
    }
}
