package io.github.camelvertica.internal.dialect.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelvertica.internal.value.Numbers;
import io.github.camelvertica.internal.value.SqlType;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.ByteConverter;

/** The binary forms of PostgreSQL's commonest types, read to the same values as {@link PostgresTypes#reader} gives. */
final class BinaryValues {
    /** The server counts days and microseconds from here. */
    private static final LocalDate EPOCH = LocalDate.of(2000, 1, 1);

    private static final long EPOCH_DAY = EPOCH.toEpochDay();
    private static final long EPOCH_SECOND = EPOCH.atStartOfDay().toEpochSecond(ZoneOffset.UTC);

    @FunctionalInterface
    interface Decoder {
        Object decode(byte[] row, int at, int length);
    }

    private BinaryValues() {}

    /** Null for any other type. */
    static @Nullable Decoder decoderOf(SqlType type) {
        return switch (type.name()) {
            case "bool" -> (row, at, length) -> row[at] != 0;
            case "int2" -> (row, at, length) -> (int) ByteConverter.int2(row, at);
            case "int4" -> (row, at, length) -> ByteConverter.int4(row, at);
            case "int8" -> (row, at, length) -> ByteConverter.int8(row, at);
            case "float4" -> (row, at, length) -> Numbers.widen(ByteConverter.float4(row, at));
            case "float8" -> (row, at, length) -> ByteConverter.float8(row, at);
            case "numeric" -> (row, at, length) -> ByteConverter.numeric(row, at, length);
            case "text", "varchar", "bpchar", "name", "json" -> (row, at, length) -> new String(row, at, length, UTF_8);
            // After a byte that gives the format's version.
            case "jsonb" -> (row, at, length) -> new String(row, at + 1, length - 1, UTF_8);
            case "bytea" -> (row, at, length) -> Arrays.copyOfRange(row, at, at + length);
            case "uuid" ->
                (row, at, length) -> new UUID(ByteConverter.int8(row, at), ByteConverter.int8(row, at + Long.BYTES));
            case "date" -> (row, at, length) -> date(ByteConverter.int4(row, at));
            case "timestamp" -> (row, at, length) -> timestamp(ByteConverter.int8(row, at));
            case "timestamptz" -> (row, at, length) -> instant(ByteConverter.int8(row, at));
            default -> null;
        };
    }

    /** The type's least and greatest values are the infinities. */
    private static LocalDate date(int days) {
        return days == Integer.MAX_VALUE
                ? LocalDate.MAX
                : days == Integer.MIN_VALUE ? LocalDate.MIN : LocalDate.ofEpochDay(EPOCH_DAY + days);
    }

    private static LocalDateTime timestamp(long micros) {
        if (micros == Long.MAX_VALUE || micros == Long.MIN_VALUE) {
            return micros > 0 ? LocalDateTime.MAX : LocalDateTime.MIN;
        }
        return LocalDateTime.ofEpochSecond(
                EPOCH_SECOND + Math.floorDiv(micros, 1_000_000),
                Math.floorMod(micros, 1_000_000) * 1_000,
                ZoneOffset.UTC);
    }

    private static OffsetDateTime instant(long micros) {
        if (micros == Long.MAX_VALUE || micros == Long.MIN_VALUE) {
            return micros > 0 ? OffsetDateTime.MAX : OffsetDateTime.MIN;
        }
        return timestamp(micros).atOffset(ZoneOffset.UTC);
    }
}
