package io.github.camelvertica.internal.dialect.vertica;

import io.github.camelvertica.internal.dialect.ValueText;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Interval;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Temporals;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Locale;
import java.util.UUID;

/** Converted values as the text that Vertica reads. */
final class VerticaText {
    private static final UUID ZERO_UUID = new UUID(0, 0);

    /** An interval is a 64-bit count of microseconds. */
    private static final long MAX_DAYS = Long.MAX_VALUE / (Duration.ofDays(1).toNanos() / 1_000) - 1;

    private VerticaText() {}

    /** @throws ConversionException if Vertica would take the value for another, or for NULL */
    static void check(SqlType type, Object content) {
        if ((content instanceof Long number && number == Long.MIN_VALUE) || content.equals(ZERO_UUID)) {
            throw new ConversionException("is the " + (content instanceof Long ? "lowest integer" : "all-zero UUID")
                    + ", which Vertica takes for NULL");
        } else if (content instanceof LocalDate && Temporals.isInfinite(content)) {
            throw new ConversionException("is an infinite date, which Vertica does not have");
        } else if (content instanceof Interval interval) {
            check(interval, type);
        }
    }

    private static void check(Interval interval, SqlType type) {
        boolean monthsAreDue = CastNames.countsMonths(type);
        boolean hasTime = interval.days() != 0 || !interval.time().isZero();
        if (hasTime && (interval.months() != 0 || monthsAreDue)) {
            throw new ConversionException("has days or a time, which Vertica's intervals of months cannot hold");
        } else if (interval.months() != 0 && !monthsAreDue && !type.name().isEmpty()) {
            // The server would count each as 30 days.
            throw new ConversionException("has months, which Vertica's intervals of days cannot hold");
        } else if (interval.time().toNanosPart() % 1_000 != 0) {
            throw new ConversionException("is finer than the microseconds that Vertica holds");
        } else if (Math.abs(interval.time().toDays() + interval.days()) > MAX_DAYS) {
            throw new ConversionException("is longer than Vertica's longest interval");
        }
    }

    /** The text of a checked value that is neither binary nor an array. */
    static String of(SqlType type, Object content) {
        if (!(content instanceof Interval interval)) {
            return ValueText.of(content);
        }
        // The standard's forms, in which one sign covers all the fields.
        if (interval.months() != 0 || CastNames.countsMonths(type)) {
            long months = Math.abs(interval.months());
            return (interval.months() < 0 ? "-" : "") + months / 12 + "-" + months % 12;
        }
        Duration signed = interval.time().plusDays(interval.days());
        Duration time = signed.abs();
        return String.format(
                Locale.ROOT,
                "%s%d %02d:%02d:%02d.%06d",
                signed.isNegative() ? "-" : "",
                time.toDays(),
                time.toHoursPart(),
                time.toMinutesPart(),
                time.toSecondsPart(),
                time.toNanosPart() / 1_000);
    }

    /** A string literal that means the same whether or not the server has standard-conforming strings. */
    static String quoted(String text) {
        String doubled = text.replace("'", "''");
        return text.indexOf('\\') < 0 && text.indexOf('\0') < 0
                ? "'" + doubled + "'"
                : "E'" + doubled.replace("\\", "\\\\").replace("\0", "\\000") + "'";
    }
}
