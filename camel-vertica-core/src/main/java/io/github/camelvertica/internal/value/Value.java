package io.github.camelvertica.internal.value;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.internal.value.ConversionException.Fault;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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
        } else if (!value.type.kind().isPlain()) {
            throw value.notHeld();
        }
        Value widened = value.asOwnType();
        if (!widened.isHeld()) {
            throw value.notHeld();
        }
        return widened;
    }

    /** A value for a statement that may write it. The database rounds excess decimals; an integer or date is exact. */
    public static Value toWrite(SqlType type, @Nullable Object given) {
        Value value = convertToStore(type, given);
        if (value.isHeld()) {
            return value;
        }
        return switch (value.type.kind()) {
            case INTEGER, DATE, ARRAY, JSON -> throw value.notHeld();
            default -> value.asOwnType();
        };
    }

    /** The value as the type's kind, which the type may still not hold. */
    public static Value convert(SqlType type, @Nullable Object given) {
        SqlType known = type.kind() == Kind.ANY && given != null ? Conversions.typeOf(given) : type;
        return new Value(known, Conversions.convert(known, given));
    }

    /** The same for a value that is stored, where a map or list goes into text as JSON. */
    public static Value convertToStore(SqlType type, @Nullable Object given) {
        boolean asJson = type.kind() == Kind.TEXT && Conversions.isNested(given);
        return convert(type, asJson ? Json.write(requireNonNull(given)) : given);
    }

    public boolean isHeld() {
        return content == null || type.holds(content);
    }

    /** Says which limit of the type the content is past. */
    public ConversionException notHeld() {
        String name = type.fullName();
        Value part = type.kind().isPlain() ? null : type.firstNotHeld(requireNonNull(content));
        if (part != null) {
            return part.notHeld().inside(type.kind() == Kind.ARRAY ? "an element" : "a member");
        }
        return switch (type.kind()) {
            case INTEGER ->
                content instanceof BigDecimal number && number.scale() > 0
                        ? new ConversionException(
                                "is not an integer, and " + name + " keeps no decimals", Fault.TOO_FINE)
                        : new ConversionException(
                                "is too large for the " + type.precision() + " bits of " + name, Fault.TOO_LARGE);
            case DECIMAL ->
                content instanceof BigDecimal number
                        ? tooManyDigits(number.stripTrailingZeros(), name)
                        : new ConversionException("is infinite, which " + name + " cannot hold");
            case FLOAT ->
                isPastRange()
                        ? new ConversionException("is too large for " + name, Fault.TOO_LARGE)
                        : new ConversionException("has more digits than " + name + " keeps", Fault.TOO_FINE);
            case DATE -> new ConversionException("has a time of day, which is finer than " + name + " holds");
            default ->
                new ConversionException(
                        "is finer than the " + (type.kind() == Kind.INTERVAL ? SqlType.MICROSECONDS : type.scale())
                                + " decimals of a second that " + name + " keeps",
                        Fault.TOO_FINE);
        };
    }

    private ConversionException tooManyDigits(BigDecimal number, String name) {
        int whole = number.precision() - number.scale();
        int room = type.precision() - type.scale();
        if (whole > room) {
            return new ConversionException(
                    "has " + whole + " digits before the point, but " + name + " holds " + room, Fault.TOO_LARGE);
        }
        return new ConversionException(
                type.scale() < 0
                        ? "is finer than the multiples of " + BigInteger.TEN.pow(-type.scale()) + " that " + name
                                + " keeps"
                        : "has " + number.scale() + " decimals, but " + name + " keeps " + type.scale(),
                Fault.TOO_FINE);
    }

    private boolean isPastRange() {
        Number number = (Number) requireNonNull(content);
        return Double.isInfinite(type.precision() == Float.SIZE ? number.floatValue() : number.doubleValue());
    }

    /** The content as a query would give it back, for defaults and watermarks. */
    public @Nullable Object toResult() {
        if (content instanceof Long number && type.precision() <= Integer.SIZE) {
            return number.intValue();
        }
        if (content instanceof List<?> items) {
            List<@Nullable Object> results = new ArrayList<>(items.size());
            items.forEach(item -> results.add(new Value(type.typeOfItem(item), item).toResult()));
            return results;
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
