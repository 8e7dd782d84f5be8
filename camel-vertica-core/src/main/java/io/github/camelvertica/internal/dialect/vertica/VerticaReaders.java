package io.github.camelvertica.internal.dialect.vertica;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.github.camelvertica.internal.dialect.Readers;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Json;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.spi.TypeMapping.ColumnReader;
import io.github.camelvertica.spi.UnreadableValueException;
import java.io.IOException;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** Reads columns with the getters that are exact on every version of the driver, and fails where there is none. */
final class VerticaReaders {
    private static final int MILLISECONDS = 3;

    /** From this day on, the driver's calendar is ours. Before it, see {@link Readers#mayBeMovedByCalendar}. */
    private static final LocalDate FIRST_SURE_DAY = LocalDate.of(1582, 10, 25);

    /** The driver gives infinity as a time some 292 million years away. */
    private static final long INFINITE_MILLIS = Long.MAX_VALUE / 2;

    private VerticaReaders() {}

    static ColumnReader of(SqlType type) {
        return switch (type.kind()) {
            case DATE -> date();
            case TIMESTAMP -> wallClock();
            case TIMESTAMP_TZ -> Readers.then(wallClock(), time -> inUtc((LocalDateTime) time));
            case TIME ->
                type.scale() <= MILLISECONDS
                        ? timeOfMilliseconds(type)
                        : unreadable("is a TIME, which the driver cuts to milliseconds");
            case TIME_TZ -> unreadable("is a TIMETZ, whose offset the driver drops");
            case INTERVAL -> parsed(type);
            case ARRAY, OTHER, ANY -> VerticaReaders::readComplex;
            default -> Readers.standard(type);
        };
    }

    static ColumnReader parsed(SqlType type) {
        return (row, column) -> {
            String text = row.getString(column);
            try {
                return text == null ? null : ResultText.parse(type, text);
            } catch (ConversionException e) {
                // Such as 24:00:00.
                throw new UnreadableValueException(row, column, "has a value that " + e.getMessage());
            }
        };
    }

    /** A TIME runs to 23:59:60.999999, and each of the driver's getters gives that last second as the day's first. */
    private static ColumnReader timeOfMilliseconds(SqlType type) {
        ColumnReader parsed = parsed(type);
        return (row, column) -> {
            Object value = parsed.read(row, column);
            if (value instanceof LocalTime time && time.toSecondOfDay() == 0) {
                throw new UnreadableValueException(
                        row, column, "has a TIME that is 00:00:00 or 24:00:00, which the driver does not tell apart");
            }
            return value;
        };
    }

    private static ColumnReader unreadable(String problem) {
        return (row, column) -> {
            if (row.getObject(column) == null) {
                return null;
            }
            throw new UnreadableValueException(row, column, problem);
        };
    }

    /** The driver takes a date through the JVM's zone, and a few zones left out a day to cross the date line. */
    private static ColumnReader date() {
        ColumnReader wallClock = wallClock();
        ZoneRules zone = ZoneId.systemDefault().getRules();
        return (row, column) -> {
            if (!(wallClock.read(row, column) instanceof LocalDateTime time)) {
                return null;
            }
            LocalDate date = time.toLocalDate();
            ZoneOffsetTransition dayBefore =
                    zone.getTransition(date.atStartOfDay().minusHours(12));
            if (dayBefore != null && dayBefore.getDuration().toHours() > 12) {
                throw new UnreadableValueException(row, column, "may have a day that the JVM's time zone left out");
            }
            return date;
        };
    }

    /** By the fields of a calendar in UTC, which skips no hour and undoes the driver's use of Julian dates. */
    private static ColumnReader wallClock() {
        Calendar utc = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
        return (row, column) -> {
            Timestamp timestamp = row.getTimestamp(column, utc);
            if (timestamp == null) {
                return null;
            }
            long millis = timestamp.getTime();
            if (millis > INFINITE_MILLIS || millis < -INFINITE_MILLIS) {
                return millis > 0 ? LocalDateTime.MAX : LocalDateTime.MIN;
            }
            LocalDateTime time = LocalDateTime.ofInstant(timestamp.toInstant(), ZoneOffset.UTC);
            if (!time.toLocalDate().isBefore(FIRST_SURE_DAY)) {
                return time;
            } else if (Readers.mayBeMovedByCalendar(time.toLocalDate())) {
                throw new UnreadableValueException(
                        row, column, "has a day in October 1582, which the driver confuses with another");
            }
            utc.setTimeInMillis(millis);
            int year =
                    utc.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - utc.get(Calendar.YEAR) : utc.get(Calendar.YEAR);
            return time.with(LocalDate.of(year, utc.get(Calendar.MONTH) + 1, utc.get(Calendar.DAY_OF_MONTH)));
        };
    }

    private static OffsetDateTime inUtc(LocalDateTime time) {
        if (time.equals(LocalDateTime.MAX)) {
            return OffsetDateTime.MAX;
        }
        return time.equals(LocalDateTime.MIN) ? OffsetDateTime.MIN : time.atOffset(ZoneOffset.UTC);
    }

    /** From the JSON that the server sent, since the driver's own elements have all the faults of its columns. */
    private static @Nullable Object readComplex(ResultSet row, int column) throws SQLException {
        Object value = row.getObject(column);
        if (!(value instanceof Array || value instanceof Struct)) {
            return value == null ? null : row.getString(column);
        }
        SqlType element =
                value instanceof Array array ? VerticaTypes.named(array.getBaseTypeName(), 0, 0) : SqlType.ANY;
        if (element.kind() == Kind.BINARY) {
            throw new UnreadableValueException(row, column, "has binary elements, which the driver leaves escaped");
        }
        try (JsonParser json = Json.factory().createParser(row.getString(column))) {
            json.enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS.mappedFeature());
            return ResultText.elements(element, Json.read(json));
        } catch (IOException | ConversionException quotesTheValue) {
            throw new UnreadableValueException(row, column, "has elements in a form that is not known");
        }
    }
}
