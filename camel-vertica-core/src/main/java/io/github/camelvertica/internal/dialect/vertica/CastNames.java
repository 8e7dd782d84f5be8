package io.github.camelvertica.internal.dialect.vertica;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Interval;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import java.math.BigDecimal;
import java.util.Locale;

/** Types as a cast names them. A cast cuts and rounds without a word, and a bare VARCHAR is 80 bytes. */
final class CastNames {
    static final int MAX_BYTES = 65_000;
    static final int MAX_LONG_BYTES = 32_000_000;
    static final int MAX_DIGITS = 1_024;

    private static final String YEAR_TO_MONTH = "INTERVAL YEAR TO MONTH";
    private static final String DAY_TO_SECOND = "INTERVAL DAY TO SECOND";

    /** The server sets memory aside by a type's length. There are few steps, so that a batch mostly has one text. */
    private static final int[] LENGTHS = {128, 2_048, MAX_BYTES, 1_000_000, MAX_LONG_BYTES};

    private CastNames() {}

    /** A type that holds all the values of this one. */
    static String of(SqlType type) {
        return switch (type.kind()) {
            case BOOLEAN, FLOAT, UUID, DATE, TIME, TIMESTAMP -> type.kind().name();
            case INTEGER -> "INT";
            case DECIMAL ->
                type.precision() == 0 ? numeric(MAX_DIGITS, MAX_DIGITS / 2) : numeric(type.precision(), type.scale());
            case TIME_TZ -> "TIMETZ";
            case TIMESTAMP_TZ -> "TIMESTAMPTZ";
            case INTERVAL -> countsMonths(type) ? YEAR_TO_MONTH : DAY_TO_SECOND;
            case ARRAY -> "ARRAY[" + of(type.elementOrAny()) + "]";
            case TEXT, BINARY, JSON, OTHER, ANY ->
                sized(type, type.precision() > 0 ? type.precision() : isLong(type) ? MAX_LONG_BYTES : MAX_BYTES);
        };
    }

    /**
     * A type like this one that holds the value.
     *
     * @throws ConversionException if Vertica has none
     */
    static String holding(SqlType type, Object content) {
        if (content instanceof String text) {
            return sized(type, lengthFor(text.getBytes(UTF_8).length));
        } else if (content instanceof byte[] bytes) {
            // A longer BINARY would pad the value with zeros, which count.
            return sized(SqlType.of(Kind.BINARY, ""), lengthFor(bytes.length));
        } else if (content instanceof BigDecimal number) {
            boolean bounded = type.kind() == Kind.DECIMAL && type.precision() > 0 && type.holds(number);
            return bounded ? of(type) : numeric(Math.max(number.precision(), number.scale()), number.scale());
        } else if (content instanceof Interval interval && interval.months() != 0) {
            return YEAR_TO_MONTH;
        }
        return of(type);
    }

    /** A type for text on its way to another type. */
    static String varchar(String text) {
        return holding(SqlType.of(Kind.TEXT, ""), text);
    }

    static boolean countsMonths(SqlType interval) {
        String name = interval.name().toLowerCase(Locale.ROOT);
        return name.contains("year") || name.contains("month");
    }

    private static boolean isLong(SqlType type) {
        return type.name().toLowerCase(Locale.ROOT).startsWith("long");
    }

    /** CHAR stays CHAR, since it alone is compared without its trailing blanks. */
    private static String sized(SqlType type, int bytes) {
        String name = type.kind() == Kind.BINARY ? "VARBINARY" : "VARCHAR";
        if (bytes > MAX_BYTES) {
            name = "LONG " + name;
        } else if (type.name().equalsIgnoreCase("Char")) {
            name = "CHAR";
        }
        return name + "(" + bytes + ")";
    }

    private static int lengthFor(int bytes) {
        for (int length : LENGTHS) {
            if (bytes <= length) {
                return length;
            }
        }
        throw new ConversionException("is longer than the " + MAX_LONG_BYTES + " bytes that Vertica holds");
    }

    private static String numeric(int precision, int scale) {
        if (precision > MAX_DIGITS) {
            throw ConversionException.tooManyDigits(MAX_DIGITS, "Vertica");
        }
        return "NUMERIC(" + precision + "," + scale + ")";
    }
}
