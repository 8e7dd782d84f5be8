package io.github.camelvertica.internal.dialect.vertica;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Interval;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes values into statements. The driver converts a parameter to the type that the server described, and changes
 * some values as it does. Those go as text that the server casts. All others get a plain marker, because only a batch of
 * plain markers becomes a COPY.
 */
final class ValueWriter {
    /** Before this the driver's calendar is the Julian one. */
    private static final int FIRST_GREGORIAN_YEAR = 1583;

    /** Before this some zones had offsets that are not whole minutes. */
    private static final int FIRST_YEAR_OF_PLAIN_OFFSETS = 1973;

    private static final int LAST_YEAR = 9998;

    private final boolean literals;

    ValueWriter(boolean literals) {
        this.literals = literals;
    }

    /** @param expected whether the server expects the value's type in this place */
    void write(Value value, boolean expected, BoundSql sql) {
        SqlType type = value.type();
        Object content = value.content();
        if (content == null) {
            writeNull(type, expected, sql);
        } else if (content instanceof List<?> items) {
            if (expected
                    && type.elementOrAny().kind() == Kind.ANY
                    && items.stream().anyMatch(ValueWriter::hasMonths)) {
                throw new ConversionException(
                        "has an element with months, which would become days in an array of day intervals");
            }
            writeArray(type.elementOrAny(), items, sql);
        } else {
            VerticaText.check(type, content);
            if (literals) {
                writeLiteral(type, content, expected, sql);
            } else {
                writeParameter(type, content, expected, sql);
            }
        }
    }

    private static boolean hasMonths(@Nullable Object item) {
        return (item instanceof Period || item instanceof Interval)
                && Interval.of(item).months() != 0;
    }

    private void writeNull(SqlType type, boolean expected, BoundSql sql) {
        if (expected && !literals && type.kind() != Kind.ARRAY) {
            // setNull refuses some types, and which ones depends on the driver's version.
            bind(null, sql);
        } else {
            sql.literal("").nullOf(type);
        }
    }

    /** Element by element, because the driver cannot bind an array. */
    private void writeArray(SqlType element, List<?> items, BoundSql sql) {
        sql.literal("ARRAY[");
        for (int i = 0; i < items.size(); i++) {
            write(Value.convert(element, items.get(i)), false, sql.text(i == 0 ? "" : ", "));
        }
        sql.text("]");
        if (items.isEmpty() && element.kind() != Kind.ANY) {
            sql.text("::ARRAY[" + CastNames.of(element) + "]");
        }
    }

    private static void writeLiteral(SqlType type, Object content, boolean expected, BoundSql sql) {
        String cast = "::" + CastNames.holding(type, content);
        if (content instanceof Boolean truth) {
            sql.literal(truth ? "TRUE" : "FALSE");
        } else if (content instanceof Long || content instanceof BigDecimal) {
            // After a minus, a second one would start a comment.
            String digits = VerticaText.of(type, content);
            sql.literal(digits.startsWith("-") ? "(" + digits + ")" : digits)
                    .text(!expected && content instanceof BigDecimal number && number.scale() == 0 ? cast : "");
        } else if (content instanceof byte[] bytes) {
            sql.literal("X'" + HexFormat.of().formatHex(bytes) + "'");
        } else {
            sql.literal(VerticaText.quoted(VerticaText.of(type, content)))
                    .text(expected && content instanceof String && fits(type, content) ? "" : cast);
        }
    }

    private static void writeParameter(SqlType type, Object content, boolean expected, BoundSql sql) {
        Object exact = exactParameter(type, content);
        if (exact != null && expected && fits(type, content)) {
            bind(exact, sql);
        } else if (content instanceof String || content instanceof byte[] || content instanceof Long) {
            bind(content, sql).text("::" + CastNames.holding(type, content));
        } else {
            String text = VerticaText.of(type, content);
            bind(text, sql).text("::" + CastNames.varchar(text) + "::" + CastNames.holding(type, content));
        }
    }

    /** What the driver passes on unchanged to a parameter of the type; null if there is no such thing. */
    private static @Nullable Object exactParameter(SqlType type, Object content) {
        if (content instanceof LocalDateTime timestamp) {
            // The driver reads the text in the JVM's zone, which may skip this time.
            boolean survives = isWithin(timestamp.getYear(), FIRST_GREGORIAN_YEAR)
                    && Timestamp.valueOf(timestamp).toLocalDateTime().equals(timestamp);
            return survives ? VerticaText.of(type, content) : null;
        } else if (content instanceof OffsetDateTime timestamp) {
            return isWithin(timestamp.getYear(), FIRST_YEAR_OF_PLAIN_OFFSETS)
                    ? Timestamp.from(timestamp.toInstant())
                    : null;
        } else if (content instanceof LocalTime time) {
            return time.toNanoOfDay() % 1_000_000 == 0 ? VerticaText.of(type, content) : null;
        } else if (content instanceof OffsetTime) {
            return null;
        }
        return switch (type.kind()) {
            case DATE, UUID, INTERVAL -> VerticaText.of(type, content);
            default -> content;
        };
    }

    private static boolean isWithin(int year, int first) {
        return year >= first && year <= LAST_YEAR;
    }

    /** Whether the type takes the value whole. If not, it could be cut or rounded into a match. */
    private static boolean fits(SqlType type, Object content) {
        int length = type.precision() > 0 ? type.precision() : CastNames.MAX_BYTES;
        if (content instanceof String text) {
            return text.length() * 3L <= length || text.getBytes(UTF_8).length <= length;
        } else if (content instanceof byte[] bytes) {
            return bytes.length <= length;
        } else if (content instanceof Interval interval) {
            return interval.months() == 0
                    ? type.name().endsWith("Day to Second") && type.scale() == SqlType.MICROSECONDS
                    : type.name().endsWith("Month");
        }
        return type.holds(content);
    }

    private static BoundSql bind(@Nullable Object parameter, BoundSql sql) {
        return sql.parameter((statement, index) -> statement.setObject(index, parameter));
    }
}
