package io.github.camelvertica.internal.output;

import io.github.camelvertica.internal.value.Conversions;
import io.github.camelvertica.internal.value.Temporals;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Base64;

/** A single value of a result as the text that a load reads back to it. */
final class PlainText {
    private PlainText() {}

    static String of(Object value) {
        if (value instanceof String text) {
            return text;
        } else if (value instanceof Number number) {
            return number instanceof BigDecimal decimal ? decimal.toPlainString() : number.toString();
        } else if (value instanceof LocalDate date && isFinite(date)) {
            return date.toString();
        } else if (value instanceof LocalDateTime timestamp && isFinite(timestamp.toLocalDate())) {
            return withSeconds(timestamp);
        } else if (value instanceof OffsetDateTime timestamp && isFinite(timestamp.toLocalDate())) {
            return withSeconds(timestamp.toLocalDateTime()) + timestamp.getOffset();
        } else if (value instanceof byte[] bytes) {
            return bytes.length == 0
                    ? Conversions.NO_BYTES
                    : Base64.getEncoder().encodeToString(bytes);
        } else if (Temporals.isInfinite(value)) {
            return ((Temporal) value).get(ChronoField.YEAR) > 0 ? "infinity" : "-infinity";
        }
        return Temporals.toIsoText(value);
    }

    private static boolean isFinite(LocalDate date) {
        return Math.abs(date.getYear()) < Year.MAX_VALUE;
    }

    /** A formatter takes several times as long. */
    private static String withSeconds(LocalDateTime timestamp) {
        return timestamp.getSecond() == 0 && timestamp.getNano() == 0 ? timestamp + ":00" : timestamp.toString();
    }
}
