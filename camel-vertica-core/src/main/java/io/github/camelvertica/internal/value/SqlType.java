package io.github.camelvertica.internal.value;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.temporal.Temporal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The type of a column or parameter.
 *
 * @param name the database's own name for it; empty for a type that was taken from a Java value
 * @param precision bits for integers and floats, digits for decimals, length for text and binary; 0 for no bound
 * @param scale digits after the point, of a decimal or of a time's seconds
 * @param element the type of an array's elements
 */
public record SqlType(
        Kind kind,
        String name,
        int precision,
        int scale,
        @Nullable SqlType element) implements Serializable {
    public static final int MICROSECONDS = 6;
    public static final SqlType ANY = of(Kind.ANY, "");

    private static final int NANOS_PER_MICROSECOND = 1_000;

    /** The widest type of the kind. */
    public static SqlType of(Kind kind, String name) {
        int bits = kind == Kind.INTEGER || kind == Kind.FLOAT ? Long.SIZE : 0;
        return sized(kind, name, bits, kind.isTemporal() ? MICROSECONDS : 0);
    }

    public static SqlType sized(Kind kind, String name, int precision, int scale) {
        return new SqlType(kind, name, precision, scale, null);
    }

    public static SqlType arrayOf(SqlType element, String name) {
        return new SqlType(Kind.ARRAY, name, 0, 0, element);
    }

    public SqlType elementOrAny() {
        return element == null ? ANY : element;
    }

    /**
     * Whether this type keeps a converted value as it is, with nothing rounded or out of range. The length of text and
     * binary values is not checked: databases count it differently, and compare without regard to it.
     */
    public boolean holds(Object value) {
        return switch (kind) {
            case INTEGER -> value instanceof Long number && Numbers.fitsBits(number, precision);
            case DECIMAL ->
                value instanceof BigDecimal number && (precision == 0 || Numbers.fitsDigits(number, precision, scale));
            case FLOAT -> value instanceof Double number && (precision == Double.SIZE || Numbers.fitsFloat(number));
            case DATE -> value instanceof LocalDate;
            case TIME, TIME_TZ, TIMESTAMP, TIMESTAMP_TZ -> Temporals.fitsScale((Temporal) value, scale);
            case INTERVAL -> ((Interval) value).time().toNanosPart() % NANOS_PER_MICROSECOND == 0;
            case ARRAY ->
                ((List<?>) value)
                        .stream()
                                .allMatch(item -> item == null
                                        || (item instanceof List && elementOrAny().kind != Kind.ARRAY
                                                        ? this
                                                        : elementOrAny())
                                                .holds(item));
            default -> true;
        };
    }
}
