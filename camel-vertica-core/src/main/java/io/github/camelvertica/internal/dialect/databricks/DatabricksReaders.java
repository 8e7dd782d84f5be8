package io.github.camelvertica.internal.dialect.databricks;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import io.github.camelvertica.internal.dialect.Readers;
import io.github.camelvertica.internal.value.Conversions;
import io.github.camelvertica.internal.value.Json;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.spi.TypeMapping.ColumnReader;
import io.github.camelvertica.spi.UnreadableValueException;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;
import java.util.Optional;

/**
 * Reads values through the driver, which makes a {@code java.sql} date or timestamp of the server's wall clock. A time
 * that the JVM's zone or calendar lacks comes out as a later one, and nothing says that it has moved.
 */
final class DatabricksReaders {
    private static final long START_OF_OUR_ERA =
            Instant.parse("0000-12-29T00:00:00Z").toEpochMilli();

    private DatabricksReaders() {}

    static ColumnReader of(SqlType type) {
        return switch (type.kind()) {
            case DATE ->
                (row, column) -> {
                    java.sql.Date date = row.getDate(column);
                    return date == null
                            ? null
                            : unmoved(date.toLocalDate().atTime(LocalTime.NOON), date.getTime(), row, column)
                                    .toLocalDate();
                };
            case TIMESTAMP, TIMESTAMP_TZ ->
                (row, column) -> {
                    Timestamp timestamp = row.getTimestamp(column);
                    return timestamp == null
                            ? null
                            : Conversions.convert(
                                    type, unmoved(timestamp.toLocalDateTime(), timestamp.getTime(), row, column));
                };
            case ANY ->
                type.name().matches("ARRAY|MAP|STRUCT")
                        ? Readers.then(ResultSet::getObject, DatabricksReaders::nested)
                        : Readers.TEXT;
            default -> Readers.standard(type);
        };
    }

    static Optional<ColumnReader> ofText(SqlType type) {
        return type.kind() == Kind.TIMESTAMP || type.kind() == Kind.TIMESTAMP_TZ
                ? Optional.of(Readers.then(
                        Readers.TEXT,
                        text -> requireNonNull(Conversions.convert(type, ((String) text).replace(' ', 'T')))))
                : Optional.empty();
    }

    /** Refuses a wall clock that another may have been moved to, or that has lost its era. */
    private static LocalDateTime unmoved(LocalDateTime read, long epochMillis, ResultSet row, int column)
            throws SQLException {
        boolean beforeOurEra = epochMillis < START_OF_OUR_ERA;
        ZonedDateTime zoned = read.atZone(ZoneId.systemDefault());
        ZoneOffsetTransition change =
                zoned.getZone().getRules().previousTransition(zoned.toInstant().plusNanos(1));
        boolean afterGap = change != null
                && change.isGap()
                && read.isBefore(change.getDateTimeAfter().plus(change.getDuration()));
        if (afterGap || beforeOurEra || Readers.mayBeMovedByCalendar(read.toLocalDate())) {
            throw new UnreadableValueException(row, column, "has a date or timestamp that the driver may have moved");
        }
        return read;
    }

    /** The driver gives these as JSON, except for a map whose keys are not text. */
    private static Object nested(Object value) {
        try (JsonParser parser = Json.factory().createParser(value.toString())) {
            parser.nextToken();
            return requireNonNull(Json.read(parser));
        } catch (IOException notJson) {
            return value.toString();
        }
    }
}
