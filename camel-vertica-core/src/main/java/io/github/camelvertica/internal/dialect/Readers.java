package io.github.camelvertica.internal.dialect;

import io.github.camelvertica.internal.value.Conversions;
import io.github.camelvertica.internal.value.Numbers;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.spi.TypeMapping.ColumnReader;
import io.github.camelvertica.spi.UnreadableValueException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Column readers that work the same on every driver. Typed getters, because they are twice as fast as plain ones. */
public final class Readers {
    public static final ColumnReader TEXT = ResultSet::getString;

    private Readers() {}

    /** The reader that plain JDBC offers for the type. A dialect takes it wherever its driver has no trap. */
    public static ColumnReader standard(SqlType type) {
        return switch (type.kind()) {
            case BOOLEAN -> (row, column) -> unlessNull(row.getBoolean(column), row);
            case INTEGER ->
                type.precision() <= Integer.SIZE
                        ? (row, column) -> unlessNull(row.getInt(column), row)
                        : (row, column) -> unlessNull(row.getLong(column), row);
            case FLOAT ->
                type.precision() == Float.SIZE
                        ? (row, column) -> unlessNull(Numbers.widen(row.getFloat(column)), row)
                        : (row, column) -> unlessNull(row.getDouble(column), row);
            case DECIMAL -> ResultSet::getBigDecimal;
            case BINARY -> ResultSet::getBytes;
            case UUID -> ResultSet::getObject;
            case DATE -> (row, column) -> row.getObject(column, LocalDate.class);
            case TIME -> withinADay((row, column) -> row.getObject(column, LocalTime.class));
            case TIME_TZ -> withinADay((row, column) -> row.getObject(column, OffsetTime.class));
            case TIMESTAMP -> (row, column) -> row.getObject(column, LocalDateTime.class);
            case TIMESTAMP_TZ ->
                (row, column) -> Conversions.convert(type, row.getObject(column, OffsetDateTime.class));
            case INTERVAL -> then(TEXT, text -> ValueText.readInterval((String) text));
            case TEXT, JSON, ARRAY, OTHER, ANY -> TEXT;
        };
    }

    /** Java has no 24:00:00. Drivers throw an unchecked exception for it, or give the nanosecond before it. */
    public static ColumnReader withinADay(ColumnReader time) {
        return (row, column) -> {
            try {
                Object value = time.read(row, column);
                if (!LocalTime.MAX.equals(value) && !OffsetTime.MAX.equals(value)) {
                    return value;
                }
            } catch (DateTimeException endOfDay) {
                // Refused below.
            }
            throw new UnreadableValueException(row, column, "has the time 24:00:00, which Java lacks");
        };
    }

    /** Whether {@code java.sql.Date} gives this date also for one of the ten days before 15 October 1582. */
    public static boolean mayBeMovedByCalendar(LocalDate date) {
        return date.getYear() == 1582
                && date.getMonthValue() == 10
                && date.getDayOfMonth() >= 15
                && date.getDayOfMonth() < 25;
    }

    /** Whether {@code java.sql.Timestamp} gives this time also for one that the JVM's zone skips. */
    public static boolean mayBeMovedByZone(LocalDateTime time) {
        ZonedDateTime zoned = time.atZone(ZoneId.systemDefault());
        ZoneOffsetTransition change =
                zoned.getZone().getRules().previousTransition(zoned.toInstant().plusNanos(1));
        return change != null
                && change.isGap()
                && time.isBefore(change.getDateTimeAfter().plus(change.getDuration()));
    }

    /** A reader that passes each value but null through a function. */
    public static ColumnReader then(ColumnReader reader, UnaryOperator<Object> next) {
        return (row, column) -> {
            Object value = reader.read(row, column);
            return value == null ? null : next.apply(value);
        };
    }

    /** The value that a primitive getter just gave, or null if the column was. */
    public static @Nullable Object unlessNull(Object value, ResultSet row) throws SQLException {
        return row.wasNull() ? null : value;
    }
}
