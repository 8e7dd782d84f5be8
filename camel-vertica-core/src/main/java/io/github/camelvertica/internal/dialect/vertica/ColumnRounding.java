package io.github.camelvertica.internal.dialect.vertica;

import io.github.camelvertica.internal.value.Rounding;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.temporal.Temporal;

/**
 * Rounds a value that is finer than its column, as the server does when it stores one. The value then needs no cast, so
 * its batch stays one COPY; with a cast, each row would be an INSERT and a container of its own.
 */
final class ColumnRounding {

    private ColumnRounding() {}

    /** The value as it came, if it needs no rounding or is too large for the column. */
    static Value apply(SqlType column, Value value) {
        Object content = value.content();
        if (content == null || value.type().kind() != column.kind() || column.holds(content)) {
            return value;
        }
        Object rounded = content;
        if (content instanceof BigDecimal number && isNear(number, column)) {
            rounded = number.setScale(column.scale(), RoundingMode.HALF_UP);
        } else if (content instanceof LocalDateTime || content instanceof OffsetDateTime) {
            // The server reads microseconds first, and then fits those to the column.
            rounded = Rounding.toScale(Rounding.toScale((Temporal) content, SqlType.MICROSECONDS), column.scale());
        }
        return column.holds(rounded) ? new Value(column, rounded) : value;
    }

    /** Rounding a number such as 1e999999 would first write out all its digits. */
    private static boolean isNear(BigDecimal number, SqlType column) {
        return number.scale() > column.scale() && number.scale() <= CastNames.MAX_DIGITS;
    }
}
