package io.github.camelvertica.internal.value;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Exact conversions among numbers, and from text. */
public final class Numbers {
    /** Above every database's widest decimal in practice; it keeps 1e999999999 from being written out. */
    private static final int MAX_DIGITS = 2_000;

    private static final int BITS_PER_DIGIT = 4;
    private static final int LONG_DIGITS = 18;
    private static final int WIDE_DIGITS = 38;

    /** A double keeps every number of this many digits. */
    private static final int DOUBLE_DIGITS = 15;

    private static final Pattern DECIMAL_TEXT = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d{1,9})?");

    private Numbers() {}

    /** The number that the text spells, or null. With a point in it, it is a decimal. */
    public static @Nullable Number parse(String text) {
        String digits = Padding.strip(text);
        if (!isDecimalText(digits)) {
            return null;
        }
        BigDecimal number = exact(digits, Kind.DECIMAL);
        return number.scale() > 0 ? number : (Number) toInteger(number);
    }

    /** A {@code Long}, or a {@code BigDecimal} for a number that no {@code Long} equals. */
    static Object toInteger(Object value) {
        if (value instanceof Long) {
            return value;
        } else if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return ((Number) value).longValue();
        } else if (value instanceof String text && isShortAndPlain(text, false)) {
            return Long.valueOf(text);
        }
        BigDecimal number = exact(value, Kind.INTEGER);
        BigDecimal whole = number.scale() == 0 ? number : plain(number.stripTrailingZeros());
        return whole.scale() == 0 && whole.toBigInteger().bitLength() < Long.SIZE ? (Object) whole.longValue() : whole;
    }

    /** A {@code BigDecimal}, or a {@code Double} that is not finite if the type has those. */
    static Number toDecimal(Object value, SqlType type) {
        Double special = type.holdsNaN() ? nonFinite(value) : null;
        if (special != null) {
            return special;
        }
        BigDecimal number = exact(value, Kind.DECIMAL);
        boolean fits = type.precision() > 0 && fitsDigits(number, type.precision(), type.scale());
        return fits ? plain(number.setScale(type.scale(), RoundingMode.UNNECESSARY)) : number;
    }

    /** A {@code Double}, or a {@code BigDecimal} for a number with more digits than a double keeps. */
    static Object toFloat(Object value, SqlType type) {
        if (value instanceof Double) {
            return value;
        } else if (value instanceof Float single) {
            return widen(single);
        }
        Double special = nonFinite(value);
        if (special != null) {
            return special;
        } else if (value instanceof String text && isShortAndPlain(text, true) && text.length() <= DOUBLE_DIGITS) {
            return Double.valueOf(text);
        }
        BigDecimal number = exact(value, type.kind());
        double nearest = number.doubleValue();
        if (number.signum() == 0) {
            // A decimal has no negative zero.
            return Double.valueOf(value.toString());
        }
        return Double.isFinite(nearest) && readsAs(nearest, number) ? (Object) nearest : number;
    }

    /** NaN or an infinity, as Java and the databases spell them; null for any other value. */
    private static @Nullable Double nonFinite(Object value) {
        if (value instanceof Number number) {
            return isFloat(number) && !Double.isFinite(number.doubleValue()) ? number.doubleValue() : null;
        } else if (!(value instanceof String text)
                || text.isEmpty()
                || !Character.isLetter(text.charAt(text.length() - 1))) {
            return null;
        }
        return switch (value.toString().toLowerCase(Locale.ROOT)) {
            case "nan", "-nan" -> Double.NaN;
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> null;
        };
    }

    /** The double that prints as the float does: 0.1f is 0.1, not 0.10000000149. */
    public static double widen(float value) {
        return Double.parseDouble(Float.toString(value));
    }

    static String toText(Number number) {
        boolean finite = !isFloat(number) || Double.isFinite(number.doubleValue());
        return finite ? exact(number, Kind.DECIMAL).toPlainString() : number.toString();
    }

    static SqlType typeOf(Number number) {
        if (isFloat(number)) {
            return SqlType.of(Kind.FLOAT, "");
        } else if (number instanceof BigDecimal || number instanceof BigInteger) {
            BigDecimal decimal = exact(number, Kind.DECIMAL);
            return decimalType(decimal.precision() - decimal.scale(), decimal.scale());
        }
        // By value, because functions that take an INT refuse a BIGINT.
        return SqlType.sized(
                Kind.INTEGER, "", fitsBits(number.longValue(), Integer.SIZE) ? Integer.SIZE : Long.SIZE, 0);
    }

    /** A decimal type that holds all the values, or text unless all are numbers. */
    static SqlType commonType(List<?> values) {
        int wholeDigits = 0;
        int scale = 0;
        for (Object value : values) {
            if (value instanceof Number) {
                BigDecimal number = exact(value, Kind.DECIMAL);
                wholeDigits = Math.max(wholeDigits, number.precision() - number.scale());
                scale = Math.max(scale, number.scale());
            } else if (value != null) {
                return SqlType.of(Kind.TEXT, "");
            }
        }
        return decimalType(wholeDigits, scale);
    }

    /** Few distinct precisions, so that the values of a batch mostly share a type. */
    private static SqlType decimalType(int wholeDigits, int scale) {
        int digits = Math.max(wholeDigits, 0) + scale;
        return SqlType.sized(
                Kind.DECIMAL, "", digits <= LONG_DIGITS ? LONG_DIGITS : Math.max(digits, WIDE_DIGITS), scale);
    }

    static boolean fitsBits(long value, int bits) {
        return value << (Long.SIZE - bits) >> (Long.SIZE - bits) == value;
    }

    static boolean fitsDigits(BigDecimal value, int precision, int scale) {
        return value.signum() == 0
                || (value.precision() - value.scale() <= precision - scale
                        && (value.scale() <= scale || value.stripTrailingZeros().scale() <= scale));
    }

    static boolean fitsFloat(double value) {
        float single = (float) value;
        return !Double.isFinite(value) || single == value || (Float.isFinite(single) && widen(single) == value);
    }

    /** Whether the double, printed with as many digits as the decimal has, is that decimal. */
    private static boolean readsAs(double nearest, BigDecimal number) {
        if (number.precision() <= DOUBLE_DIGITS && Math.abs(nearest) >= Double.MIN_NORMAL) {
            return true;
        }
        MathContext digits = new MathContext(number.stripTrailingZeros().precision());
        return new BigDecimal(nearest).round(digits).compareTo(number) == 0
                || BigDecimal.valueOf(nearest).compareTo(number) == 0;
    }

    private static BigDecimal exact(Object value, Kind wanted) {
        BigDecimal number;
        if (value instanceof BigDecimal decimal) {
            number = decimal;
        } else if (value instanceof Long || value instanceof Integer) {
            number = BigDecimal.valueOf(((Number) value).longValue());
        } else if (value instanceof BigInteger whole) {
            // Counting the digits of a huge one would take minutes.
            if (whole.bitLength() > MAX_DIGITS * BITS_PER_DIGIT) {
                throw tooManyDigits();
            }
            number = new BigDecimal(whole);
        } else if ((value instanceof Number || value instanceof String) && isDecimalText(value.toString())) {
            number = new BigDecimal(value.toString());
        } else {
            throw ConversionException.not(wanted);
        }
        if (number.precision() > MAX_DIGITS || Math.abs((long) number.scale()) > MAX_DIGITS) {
            throw tooManyDigits();
        }
        return plain(number);
    }

    private static ConversionException tooManyDigits() {
        return new ConversionException("has more than " + MAX_DIGITS + " digits");
    }

    private static boolean isDecimalText(String text) {
        return isShortAndPlain(text, true)
                || (text.length() <= 2 * MAX_DIGITS
                        && DECIMAL_TEXT.matcher(text).matches());
    }

    /** Most numbers in files are a few digits after an optional minus, which takes no regular expression to see. */
    private static boolean isShortAndPlain(String text, boolean mayHavePoint) {
        int start = text.startsWith("-") ? 1 : 0;
        int point = mayHavePoint ? text.indexOf('.', start + 1) : -1;
        if (text.length() == start || text.length() > LONG_DIGITS) {
            return false;
        }
        for (int i = start; i < text.length(); i++) {
            if (i != point && (text.charAt(i) < '0' || text.charAt(i) > '9')) {
                return false;
            }
        }
        return true;
    }

    private static BigDecimal plain(BigDecimal number) {
        return number.scale() < 0 ? number.setScale(0, RoundingMode.UNNECESSARY) : number;
    }

    private static boolean isFloat(Number number) {
        return number instanceof Double || number instanceof Float;
    }
}
