package io.github.camelvertica.internal.value;

import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/** Dates and times from text and from each other. The JVM's zone plays no part. */
public final class Temporals {
    private static final int NANO_DIGITS = 9;

    private Temporals() {}

    /** ISO 8601 with the seconds, which {@code toString} leaves out when they are zero. */
    public static String toIsoText(Object value) {
        Object temporal = modern(value);
        if (temporal instanceof LocalDateTime timestamp) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(timestamp);
        } else if (temporal instanceof OffsetDateTime timestamp) {
            return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(timestamp);
        } else if (temporal instanceof LocalTime || temporal instanceof OffsetTime) {
            return DateTimeFormatter.ISO_TIME.format((Temporal) temporal);
        }
        return temporal.toString();
    }

    static @Nullable Kind kindOf(Object value) {
        Object temporal = modern(value);
        if (temporal instanceof LocalDate) {
            return Kind.DATE;
        } else if (temporal instanceof LocalDateTime) {
            return Kind.TIMESTAMP;
        } else if (temporal instanceof OffsetDateTime) {
            return Kind.TIMESTAMP_TZ;
        } else if (temporal instanceof LocalTime) {
            return Kind.TIME;
        }
        return temporal instanceof OffsetTime ? Kind.TIME_TZ : null;
    }

    static Object convert(Kind kind, Object given) {
        Object value = given instanceof String text ? TemporalText.read(kind, text) : modern(given);
        if (kind == Kind.TIMESTAMP_TZ && given instanceof Timestamp timestamp) {
            value = timestamp.toInstant().atOffset(ZoneOffset.UTC);
        }
        if (isInfinite(value)) {
            return infinity(kind, ((Temporal) value).get(ChronoField.YEAR) > 0);
        } else if (kind == Kind.TIMESTAMP_TZ && value instanceof OffsetDateTime timestamp) {
            return timestamp.withOffsetSameInstant(ZoneOffset.UTC);
        } else if (kindOf(value) == kind) {
            return value;
        }
        return switch (kind) {
            case DATE -> {
                LocalDateTime timestamp = wallClock(kind, value);
                yield timestamp.toLocalTime().equals(LocalTime.MIDNIGHT) ? timestamp.toLocalDate() : timestamp;
            }
            case TIMESTAMP -> wallClock(kind, value);
            case TIMESTAMP_TZ -> wallClock(kind, value).atOffset(ZoneOffset.UTC);
            default -> throw ConversionException.not(kind);
        };
    }

    /** Whether the value is how an infinite date or timestamp is read: its class's {@code MAX} or {@code MIN}. */
    public static boolean isInfinite(Object value) {
        return value instanceof Temporal temporal
                && temporal.isSupported(ChronoField.YEAR)
                && Math.abs(temporal.get(ChronoField.YEAR)) == LocalDate.MAX.getYear();
    }

    static Temporal infinity(Kind kind, boolean future) {
        return switch (kind) {
            case DATE -> future ? LocalDate.MAX : LocalDate.MIN;
            case TIMESTAMP -> future ? LocalDateTime.MAX : LocalDateTime.MIN;
            case TIMESTAMP_TZ -> future ? OffsetDateTime.MAX : OffsetDateTime.MIN;
            default -> throw ConversionException.not(kind);
        };
    }

    static boolean fitsScale(Temporal value, int scale) {
        int nanos = value.get(ChronoField.NANO_OF_SECOND);
        return nanos == 0 || nanos % nanosOfLastDigit(scale) == 0 || isInfinite(value);
    }

    /** The smallest step of a time that keeps this many decimals of a second. */
    public static int nanosOfLastDigit(int scale) {
        return (int) Math.pow(10, Math.max(NANO_DIGITS - scale, 0));
    }

    private static LocalDateTime wallClock(Kind wanted, Object value) {
        if (value instanceof LocalDateTime timestamp) {
            return timestamp;
        } else if (value instanceof LocalDate date) {
            return date.atStartOfDay();
        } else if (value instanceof OffsetDateTime timestamp) {
            // Dropping the offset and converting to UTC are both plausible, and agree only at offset zero.
            if (timestamp.getOffset().equals(ZoneOffset.UTC)) {
                return timestamp.toLocalDateTime();
            }
            throw new ConversionException("has an offset from UTC, which " + wanted.description() + " cannot keep");
        }
        throw ConversionException.not(wanted);
    }

    @SuppressWarnings("JavaUtilDate") // Users' beans hold them.
    private static Object modern(Object value) {
        if (value instanceof java.sql.Date date) {
            return date.toLocalDate();
        } else if (value instanceof java.sql.Time time) {
            return time.toLocalTime().plus(Math.floorMod(time.getTime(), 1_000), ChronoUnit.MILLIS);
        } else if (value instanceof Timestamp timestamp) {
            return timestamp.toLocalDateTime();
        } else if (value instanceof Date date) {
            return date.toInstant().atOffset(ZoneOffset.UTC);
        } else if (value instanceof Instant instant) {
            try {
                return instant.atOffset(ZoneOffset.UTC);
            } catch (DateTimeException quotesTheInstant) {
                throw new ConversionException("is beyond the years that a timestamp can have");
            }
        }
        return value instanceof ZonedDateTime zoned ? zoned.toOffsetDateTime() : value;
    }
}
