package io.github.camelvertica.internal.value;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rounds a converted value to what its type keeps, half up. Nothing is rounded unless a user's option asks for it, or the database would round it too. */
public final class Rounding {
    private Rounding() {}

    /** The value may still be too large for the type. */
    public static @Nullable Object toFit(SqlType type, @Nullable Object value) {
        Structure structure = type.structure();
        if (value == null || type.holds(value)) {
            return value;
        } else if (value instanceof List<?> items) {
            return items.stream()
                    .map(item -> toFit(type.typeOfItem(item), item))
                    .toList();
        } else if (value instanceof Map<?, ?> members && structure != null) {
            // Keys stay as they are, since two could round to one.
            Map<Object, @Nullable Object> rounded = new LinkedHashMap<>();
            members.forEach((key, member) -> rounded.put(key, toFit(structure.typeOf(key), member)));
            return rounded;
        }
        return switch (type.kind()) {
            case INTEGER, DECIMAL ->
                value instanceof BigDecimal number
                        ? Conversions.convert(type, number.setScale(type.scale(), RoundingMode.HALF_UP))
                        : value;
            case FLOAT -> nearestFloat((Number) value, type.precision());
            case TIME, TIME_TZ, TIMESTAMP, TIMESTAMP_TZ -> toScale((Temporal) value, type.scale());
            case INTERVAL -> toMicroseconds((Interval) value);
            default -> value;
        };
    }

    private static Number nearestFloat(Number number, int bits) {
        double nearest = bits == Float.SIZE ? Numbers.widen(number.floatValue()) : number.doubleValue();
        return Double.isFinite(nearest) ? (Number) nearest : number;
    }

    /** @param scale how many decimals of a second are kept */
    public static Temporal toScale(Temporal value, int scale) {
        int unit = Temporals.nanosOfLastDigit(scale);
        int excess = value.get(ChronoField.NANO_OF_SECOND) % unit;
        Temporal down = value.minus(excess, ChronoUnit.NANOS);
        Temporal up = down.plus(unit, ChronoUnit.NANOS);
        // A time of day has no next day to carry into, and would start again at midnight.
        boolean wraps = !value.isSupported(ChronoField.EPOCH_DAY) && up.getLong(ChronoField.NANO_OF_DAY) == 0;
        return 2L * excess < unit || wraps ? down : up;
    }

    private static Interval toMicroseconds(Interval interval) {
        Duration size = interval.time()
                .abs()
                .plus(ChronoUnit.MICROS.getDuration().dividedBy(2))
                .truncatedTo(ChronoUnit.MICROS);
        return new Interval(interval.months(), interval.days(), interval.time().isNegative() ? size.negated() : size);
    }
}
