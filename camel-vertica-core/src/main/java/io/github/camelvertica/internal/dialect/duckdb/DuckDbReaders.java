package io.github.camelvertica.internal.dialect.duckdb;

import io.github.camelvertica.internal.dialect.Readers;
import io.github.camelvertica.internal.dialect.ValueText;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.Numbers;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Structure;
import io.github.camelvertica.spi.TypeMapping.ColumnReader;
import io.github.camelvertica.spi.UnreadableValueException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.duckdb.DuckDBStruct;
import org.jspecify.annotations.Nullable;

/** Reads DuckDB's values past the traps in its driver's getters. */
final class DuckDbReaders {
    /** Infinity is the greatest value of the type, and minus infinity its opposite. */
    private static final long INFINITE_DAY = Integer.MAX_VALUE;

    private static final LocalDateTime INFINITE_TIMESTAMP = timestamp(Long.MAX_VALUE);
    private static final LocalDateTime NEGATIVE_INFINITE_TIMESTAMP = timestamp(-Long.MAX_VALUE);

    private static final Structure UNKNOWN_MEMBERS = new Structure.MapOf(SqlType.ANY, SqlType.ANY);

    private DuckDbReaders() {}

    static ColumnReader of(SqlType type) {
        return switch (type.kind()) {
            // The typed getter of a date goes through the Julian calendar.
            case TIME, TIME_TZ -> Readers.withinADay(ResultSet::getObject);
            case DATE, DECIMAL, BINARY, ANY -> (row, column) -> plain(type, row.getObject(column), row, column);
            case TIMESTAMP -> Readers.then(Readers.standard(type), value -> finite((LocalDateTime) value));
            // The other getters pass through the JVM's zone, and are an hour out when its clocks go back.
            case TIMESTAMP_TZ -> (row, column) -> Readers.unlessNull(instant(row.getLong(column)), row);
            case ARRAY -> (row, column) -> list(type, row, column);
            case JSON ->
                type.name().equals("JSON")
                        ? Readers.TEXT
                        : (row, column) -> plain(type, row.getObject(column), row, column);
            default -> Readers.standard(type);
        };
    }

    private static @Nullable Object list(SqlType type, ResultSet row, int column) throws SQLException {
        SqlType element = type.elementOrAny();
        Array array = row.getArray(column);
        boolean micros = element.scale() == SqlType.MICROSECONDS
                && (element.kind() == Kind.TIMESTAMP || element.kind() == Kind.TIMESTAMP_TZ);
        if (array == null || !micros) {
            return plain(type, array, row, column);
        }
        Object[] present = (Object[]) array.getArray();
        List<@Nullable Object> list = new ArrayList<>();
        try (ResultSet items = array.getResultSet()) {
            while (items.next()) {
                if (present[list.size()] == null) {
                    list.add(null);
                } else {
                    long stored = items.getLong(2);
                    list.add(element.kind() == Kind.TIMESTAMP ? finite(timestamp(stored)) : instant(stored));
                }
            }
        }
        return list;
    }

    private static @Nullable Object plain(SqlType type, @Nullable Object value, ResultSet row, int column)
            throws SQLException {
        if (type.kind() == Kind.INTERVAL && value instanceof String text) {
            return ValueText.readInterval(text);
        } else if (value == null || value instanceof BigDecimal || value instanceof String) {
            return value;
        } else if (value instanceof LocalDate date) {
            return Math.abs(date.toEpochDay()) < INFINITE_DAY
                    ? date
                    : date.getYear() < 0 ? LocalDate.MIN : LocalDate.MAX;
        } else if (value instanceof BigInteger number) {
            return new BigDecimal(number);
        } else if (value instanceof Byte || value instanceof Short) {
            return ((Number) value).intValue();
        } else if (value instanceof Float number) {
            return Numbers.widen(number);
        } else if (mayHaveMoved(value)) {
            throw new UnreadableValueException(
                    row, column, "has a nested timestamp in an hour when the JVM's clocks change");
        } else if (value instanceof Timestamp timestamp) {
            return timestamp.toLocalDateTime();
        } else if (value instanceof OffsetDateTime timestamp) {
            return timestamp.withOffsetSameInstant(ZoneOffset.UTC);
        } else if (value instanceof Blob blob) {
            return blob.length() == 0 ? new byte[0] : blob.getBytes(1, Math.toIntExact(blob.length()));
        } else if (value instanceof Array array) {
            List<@Nullable Object> list = new ArrayList<>();
            for (Object item : (Object[]) array.getArray()) {
                list.add(plain(type.elementOrAny(), item, row, column));
            }
            return list;
        } else if (value instanceof DuckDBStruct struct) {
            return plain(type, struct.getMap(), row, column);
        } else if (value instanceof Map<?, ?> map) {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            Structure structure = Objects.requireNonNullElse(type.structure(), UNKNOWN_MEMBERS);
            for (Map.Entry<?, ?> field : map.entrySet()) {
                Object key = plain(structure.keyType(), field.getKey(), row, column);
                fields.put(
                        key instanceof byte[] bytes ? Base64.getEncoder().encodeToString(bytes) : String.valueOf(key),
                        plain(structure.typeOf(field.getKey()), field.getValue(), row, column));
            }
            return fields;
        }
        return value instanceof org.duckdb.JsonNode ? value.toString() : value;
    }

    /** Inside a struct or map, a timestamp can only be had through the JVM's zone, where two values may come out as one. */
    private static boolean mayHaveMoved(Object value) {
        if (value instanceof Timestamp timestamp) {
            return Readers.mayBeMovedByZone(timestamp.toLocalDateTime());
        }
        return value instanceof OffsetDateTime timestamp
                && ZoneId.systemDefault()
                                .getRules()
                                .getValidOffsets(timestamp.toLocalDateTime())
                                .size()
                        > 1;
    }

    private static LocalDateTime timestamp(long micros) {
        return LocalDateTime.ofEpochSecond(
                Math.floorDiv(micros, 1_000_000), Math.floorMod(micros, 1_000_000) * 1_000, ZoneOffset.UTC);
    }

    private static LocalDateTime finite(LocalDateTime timestamp) {
        if (timestamp.equals(INFINITE_TIMESTAMP)) {
            return LocalDateTime.MAX;
        }
        return timestamp.equals(NEGATIVE_INFINITE_TIMESTAMP) ? LocalDateTime.MIN : timestamp;
    }

    private static OffsetDateTime instant(long micros) {
        if (Math.abs(micros) == Long.MAX_VALUE) {
            return micros < 0 ? OffsetDateTime.MIN : OffsetDateTime.MAX;
        }
        return timestamp(micros).atOffset(ZoneOffset.UTC);
    }
}
