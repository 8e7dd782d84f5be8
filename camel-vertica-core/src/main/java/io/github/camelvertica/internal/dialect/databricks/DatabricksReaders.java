package io.github.camelvertica.internal.dialect.databricks;

import io.github.camelvertica.internal.dialect.Readers;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.spi.TypeMapping.ColumnReader;
import io.github.camelvertica.spi.UnreadableValueException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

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
            case TIMESTAMP -> DatabricksReaders::wallClock;
            case TIMESTAMP_TZ -> new Instants(DatabricksReaders::wallClock);
            case ANY -> type.name().matches("ARRAY|MAP|STRUCT") ? new NestedReader() : Readers.TEXT;
            default -> Readers.standard(type);
        };
    }

    static Optional<ColumnReader> ofText(SqlType type) {
        ColumnReader wallClock =
                Readers.then(Readers.TEXT, text -> LocalDateTime.parse(((String) text).replace(' ', 'T')));
        return switch (type.kind()) {
            case TIMESTAMP -> Optional.of(wallClock);
            case TIMESTAMP_TZ -> Optional.of(new Instants(wallClock));
            default -> Optional.empty();
        };
    }

    private static @Nullable Object wallClock(ResultSet row, int column) throws SQLException {
        Timestamp timestamp = row.getTimestamp(column);
        return timestamp == null ? null : unmoved(timestamp.toLocalDateTime(), timestamp.getTime(), row, column);
    }

    /** Refuses a wall clock that another may have been moved to, or that has lost its era. */
    private static LocalDateTime unmoved(LocalDateTime read, long epochMillis, ResultSet row, int column)
            throws SQLException {
        boolean beforeOurEra = epochMillis < START_OF_OUR_ERA;

        if (Readers.mayBeMovedByZone(read) || beforeOurEra || Readers.mayBeMovedByCalendar(read.toLocalDate())) {
            throw new UnreadableValueException(row, column, "has a date or timestamp that the driver may have moved");
        }
        return read;
    }

    /** Turns the session's wall clocks back into instants, for one result. */
    private static final class Instants implements ColumnReader {

        private final ColumnReader wallClocks;
        private @Nullable ZoneId zone;

        Instants(ColumnReader wallClocks) {
            this.wallClocks = wallClocks;
        }

        @Override
        public @Nullable Object read(ResultSet row, int column) throws SQLException {
            if (!(wallClocks.read(row, column) instanceof LocalDateTime wallClock)) {
                return null;
            }
            zone = zone == null ? SessionZones.of(row) : zone;
            List<ZoneOffset> offsets = zone.getRules().getValidOffsets(wallClock);
            if (offsets.size() != 1) {
                throw new UnreadableValueException(
                        row,
                        column,
                        "has a time that the session's zone, " + zone + ", has twice. A session in UTC can read it");
            }
            return wallClock.atOffset(offsets.get(0)).withOffsetSameInstant(ZoneOffset.UTC);
        }
    }
}
