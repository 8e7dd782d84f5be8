package io.github.camelvertica.internal.value;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A converted value with the type that it is sent as. Two values that would be sent alike are equal. */
public record Value(SqlType type, @Nullable Object content) implements Argument {
    /**
     * A value to compare with: a number or date that is finer than the type is sent as its own type, so that it is not
     * rounded into a match.
     */
    public static Value toCompare(SqlType type, @Nullable Object given) {
        Value value = convert(type, given);
        if (value.isHeld()) {
            return value;
        }
        Value widened = value.asOwnType();
        if (type.kind() == Kind.ARRAY || !widened.isHeld()) {
            throw value.notHeld();
        }
        return widened;
    }

    /** A value for a statement that may write it. The database rounds excess decimals; an integer or date is exact. */
    public static Value toWrite(SqlType type, @Nullable Object given) {
        boolean asJson = type.kind() == Kind.TEXT && Conversions.isStructured(given);
        Value value = convert(type, asJson ? Json.write(requireNonNull(given)) : given);
        if (value.isHeld()) {
            return value;
        }
        return switch (value.type.kind()) {
            case INTEGER, DATE, ARRAY -> throw value.notHeld();
            default -> value.asOwnType();
        };
    }

    /** The value as the type's kind, which the type may still not hold. */
    public static Value convert(SqlType type, @Nullable Object given) {
        SqlType known = type.kind() == Kind.ANY && given != null ? Conversions.typeOf(given) : type;
        return new Value(known, Conversions.convert(known, given));
    }

    public boolean isHeld() {
        return content == null || type.holds(content);
    }

    public ConversionException notHeld() {
        if (type.kind() == Kind.INTEGER && content instanceof BigDecimal number && number.scale() > 0) {
            return ConversionException.not(Kind.INTEGER);
        }
        String name = type.name().isEmpty() ? "its type" : type.name();
        return new ConversionException(
                type.kind().isTemporal() || type.kind() == Kind.INTERVAL
                        ? "is finer than " + name + " holds"
                        : "is too large or too fine for " + name);
    }

    /** The content as a query would give it back, for defaults and watermarks. */
    public @Nullable Object toResult() {
        if (content instanceof Long number && type.precision() <= Integer.SIZE) {
            return number.intValue();
        }
        return content instanceof Interval interval ? interval.toResult() : content;
    }

    private Value asOwnType() {
        return convert(SqlType.ANY, content);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Value that
                && Objects.deepEquals(content, that.content)
                && Objects.equals(type, that.type);
    }

    @Override
    public int hashCode() {
        return content instanceof byte[] bytes ? Arrays.hashCode(bytes) : Objects.hashCode(content);
    }

    @Override
    public String toString() {
        return "a value of kind " + type.kind();
    }
}
