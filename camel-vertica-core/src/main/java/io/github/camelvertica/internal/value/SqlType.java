package io.github.camelvertica.internal.value;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The type of a column or parameter.
 *
 * @param name the database's own name for it; empty for a type that was taken from a Java value
 * @param precision bits for integers and floats, digits for decimals, length for text and binary; 0 for no bound
 * @param scale digits after the point, of a decimal or of a time's seconds
 * @param element the type of an array's elements
 * @param structure the members of a struct or map, whose kind is {@link Kind#JSON}
 * @param holdsNaN whether a decimal type also has NaN and, if it has no bound, the infinities
 */
public record SqlType(
        Kind kind,
        String name,
        int precision,
        int scale,
        @Nullable SqlType element,
        @Nullable Structure structure,
        boolean holdsNaN)
        implements Serializable {
    public static final int MICROSECONDS = 6;
    public static final SqlType ANY = of(Kind.ANY, "");

    /** That of a cell of CSV, whose text may spell a value of any type. */
    public static final SqlType CELL = of(Kind.ANY, "cell");

    private static final int NANOS_PER_MICROSECOND = 1_000;

    /** The widest type of the kind. */
    public static SqlType of(Kind kind, String name) {
        int bits = kind == Kind.INTEGER || kind == Kind.FLOAT ? Long.SIZE : 0;
        return sized(kind, name, bits, kind.isTemporal() ? MICROSECONDS : 0);
    }

    public static SqlType sized(Kind kind, String name, int precision, int scale) {
        return new SqlType(kind, name, precision, scale, null, null, false);
    }

    public static SqlType arrayOf(SqlType element, String name) {
        return new SqlType(Kind.ARRAY, name, 0, 0, element, null, false);
    }

    public static SqlType structured(Structure structure, String name) {
        return new SqlType(Kind.JSON, name, 0, 0, null, structure, false);
    }

    public SqlType withNaN() {
        return new SqlType(kind, name, precision, scale, element, structure, true);
    }

    /** The name with its size, for messages. */
    String fullName() {
        if (name.isEmpty()) {
            return "its type";
        } else if (name.contains("(") || precision == 0) {
            return name;
        }
        return switch (kind) {
            case DECIMAL -> name + "(" + precision + "," + scale + ")";
            case TEXT, BINARY -> name + "(" + precision + ")";
            default -> name;
        };
    }

    /** The type of one of a list's items. PostgreSQL gives arrays of every dimension one type. */
    SqlType typeOfItem(@Nullable Object item) {
        SqlType inner = elementOrAny();
        return inner.kind != Kind.ARRAY && Conversions.asList(item) != null ? this : inner;
    }

    /** Gives each single value of a converted value to the action with its own type, however deep it is. Nulls are left out. */
    public void forEachScalar(@Nullable Object value, BiConsumer<SqlType, Object> action) {
        if (kind == Kind.ARRAY && value instanceof List<?> items) {
            items.forEach(item -> typeOfItem(item).forEachScalar(item, action));
        } else if (structure != null && value instanceof Map<?, ?> members) {
            members.forEach((key, member) -> {
                structure.keyType().forEachScalar(key, action);
                structure.typeOf(key).forEachScalar(member, action);
            });
        } else if (value != null) {
            action.accept(this, value);
        }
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
                value instanceof BigDecimal number
                        ? precision == 0 || Numbers.fitsDigits(number, precision, scale)
                        : precision == 0 || Double.isNaN((Double) value);
            case FLOAT -> value instanceof Double number && (precision == Double.SIZE || Numbers.fitsFloat(number));
            case DATE -> value instanceof LocalDate;
            case TIME, TIME_TZ, TIMESTAMP, TIMESTAMP_TZ -> Temporals.fitsScale((Temporal) value, scale);
            case INTERVAL -> ((Interval) value).time().toNanosPart() % NANOS_PER_MICROSECOND == 0;
            case ARRAY, JSON -> value instanceof String || firstNotHeld(value) == null;
            default -> true;
        };
    }

    /** The first element or member that its type does not hold. */
    @Nullable
    Value firstNotHeld(Object container) {
        List<Value> found = new ArrayList<>(1);
        forEachScalar(container, (type, scalar) -> {
            if (found.isEmpty() && !type.holds(scalar)) {
                found.add(new Value(type, scalar));
            }
        });
        return found.isEmpty() ? null : found.get(0);
    }
}
