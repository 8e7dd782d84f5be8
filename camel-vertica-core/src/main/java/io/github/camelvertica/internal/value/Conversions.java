package io.github.camelvertica.internal.value;

import java.lang.reflect.Array;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the values of documents into values of a {@link Kind}, and never rounds or cuts one to do so. */
public final class Conversions {
    /** Base64 that is all padding. Empty text would be taken for null. */
    public static final String NO_BYTES = "====";

    private static final int MAX_DIMENSIONS = 32;
    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private Conversions() {}

    /**
     * Converts to the type's kind. A value that is of the right family but finer keeps a finer class, so 1.5 for an
     * integer stays a {@code BigDecimal}; {@link SqlType#holds} tells the two cases apart.
     *
     * @throws ConversionException if the value is not of the family at all
     */
    public static @Nullable Object convert(SqlType type, @Nullable Object given) {
        Kind kind = type.kind();
        // A number first: a failed test for an interface is slow.
        Object value = !(given instanceof Number) && given instanceof CharSequence text && !keepsSpaces(kind)
                ? trimToNull(text.toString())
                : given;
        if (value == null) {
            return null;
        }
        return switch (kind) {
            case BOOLEAN -> toBoolean(value);
            case INTEGER -> Numbers.toInteger(value);
            case DECIMAL -> Numbers.toDecimal(value, type);
            case FLOAT -> Numbers.toFloat(value, type);
            case TEXT, OTHER -> toText(value);
            case BINARY -> toBinary(value);
            case UUID -> toUuid(value);
            case DATE, TIME, TIME_TZ, TIMESTAMP, TIMESTAMP_TZ -> Temporals.convert(kind, value);
            case INTERVAL -> Interval.of(value);
            case JSON ->
                type.structure() == null ? wellFormed(toJson(given, value)) : toMembers(type.structure(), value);
            case ARRAY -> toArray(type, value instanceof String text ? readList(text) : value, 0);
            case ANY -> convert(typeOf(value), value);
        };
    }

    /** The type that holds a Java value exactly. */
    public static SqlType typeOf(Object value) {
        return typeOf(value, 0);
    }

    private static SqlType typeOf(Object value, int dimension) {
        if (value instanceof Number number) {
            return Numbers.typeOf(number);
        }
        List<?> list = asList(value);
        if (list != null) {
            checkDimension(dimension);
            SqlType element = list.stream()
                    .filter(Objects::nonNull)
                    .map(item -> typeOf(item, dimension + 1))
                    .reduce((first, second) -> first.equals(second) ? first : Numbers.commonType(list))
                    .orElse(SqlType.of(Kind.TEXT, ""));
            return SqlType.arrayOf(element, "");
        }
        return SqlType.of(kindOf(value), "");
    }

    /** The elements of a collection or an array; null for anything else, {@code byte[]} included. */
    public static @Nullable List<?> asList(@Nullable Object value) {
        if (value instanceof Collection<?> collection) {
            return collection instanceof List<?> list ? list : new ArrayList<>(collection);
        }
        if (value == null || !value.getClass().isArray() || value instanceof byte[]) {
            return null;
        }
        return IntStream.range(0, Array.getLength(value))
                .mapToObj(index -> Array.get(value, index))
                .toList();
    }

    private static Kind kindOf(Object value) {
        if (value instanceof Boolean) {
            return Kind.BOOLEAN;
        } else if (value instanceof byte[]) {
            return Kind.BINARY;
        } else if (value instanceof UUID) {
            return Kind.UUID;
        } else if (value instanceof TemporalAmount || value instanceof Interval) {
            return Kind.INTERVAL;
        } else if (value instanceof Map) {
            return Kind.JSON;
        }
        return Objects.requireNonNullElse(Temporals.kindOf(value), Kind.TEXT);
    }

    /** Whether blank text is a value of this kind, and not null. */
    public static boolean keepsSpaces(Kind kind) {
        return kind == Kind.TEXT || kind == Kind.OTHER || kind == Kind.ANY;
    }

    private static @Nullable String trimToNull(String text) {
        String trimmed = Padding.strip(text);
        return trimmed.isEmpty() ? null : trimmed;
    }

    private static Boolean toBoolean(Object value) {
        if (value instanceof Boolean bool) {
            return bool;
        } else if (isNested(value)) {
            throw ConversionException.not(Kind.BOOLEAN);
        }
        return switch (value.toString().toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "1" -> true;
            case "false", "f", "no", "n", "0" -> false;
            default -> throw ConversionException.not(Kind.BOOLEAN);
        };
    }

    /** Whether it is a map, a collection or an array other than {@code byte[]}. Its {@code toString} may never end. */
    public static boolean isNested(@Nullable Object value) {
        // The common classes first: a failed test for an interface is slow.
        return !(value instanceof String || value instanceof Number) && (value instanceof Map || asList(value) != null);
    }

    private static String toText(Object value) {
        if (value instanceof CharSequence || value instanceof Character) {
            return wellFormed(value.toString());
        } else if (value instanceof Number number) {
            return Numbers.toText(number);
        } else if (value instanceof Enum<?> constant) {
            return constant.name();
        } else if (value instanceof Boolean || value instanceof UUID || value instanceof TemporalAmount) {
            return value.toString();
        } else if (Temporals.kindOf(value) != null) {
            return Temporals.toIsoText(value);
        }
        throw new ConversionException(
                "is a " + value.getClass().getSimpleName() + ", where a single value that can be text is due");
    }

    /** Drivers write half a surrogate pair as a question mark, which would store or match other text. */
    private static String wellFormed(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i)) && !Character.isSupplementaryCodePoint(text.codePointAt(i++))) {
                throw new ConversionException("holds half of a surrogate pair, which is not valid Unicode");
            }
        }
        return text;
    }

    private static byte[] toBinary(Object value) {
        if (value instanceof byte[] bytes) {
            return bytes;
        }
        try {
            if (value instanceof String text) {
                return text.equals(NO_BYTES) ? new byte[0] : Base64.getDecoder().decode(text);
            }
        } catch (IllegalArgumentException notBase64) {
            throw ConversionException.not(Kind.BINARY);
        }
        throw ConversionException.not(Kind.BINARY);
    }

    private static UUID toUuid(Object value) {
        if (value instanceof UUID uuid) {
            return uuid;
        }
        // UUID.fromString alone would read 1-2-3-4-5 as a UUID.
        if (value instanceof String text && UUID_TEXT.matcher(text).matches()) {
            return UUID.fromString(text);
        }
        throw ConversionException.not(Kind.UUID);
    }

    /** @param trimmed the same value, without spaces around it if it is text */
    private static String toJson(@Nullable Object given, Object trimmed) {
        if (!(given instanceof CharSequence) || !(trimmed instanceof String text)) {
            return Json.write(trimmed);
        } else if (given instanceof RawJson raw) {
            return raw.text();
        }
        return Json.startsContainer(text) && Json.isValid(text) ? text : Json.write(given.toString());
    }

    private static Object toMembers(Structure structure, Object value) {
        if ((value instanceof String text ? Json.readContainer(text) : value) instanceof Map<?, ?> members) {
            return structure.convert(members);
        }
        throw new ConversionException("is not a map, nor the text of a JSON object");
    }

    private static Object readList(String text) {
        return Json.readContainer(text) instanceof List<?> items ? items : ArrayText.read(text);
    }

    private static List<@Nullable Object> toArray(SqlType type, Object value, int dimension) {
        List<?> items = asList(value);
        if (items == null) {
            throw ConversionException.not(Kind.ARRAY);
        }
        checkDimension(dimension);
        List<@Nullable Object> converted = new ArrayList<>(items.size());
        for (Object given : items) {
            Object item = Json.plain(given);
            // For an array of JSON, a list is one element unless it is a dimension that a select gave.
            SqlType own = type.elementOrAny().kind() == Kind.JSON && !RawJson.isIn(item, MAX_DIMENSIONS)
                    ? type.elementOrAny()
                    : type.typeOfItem(item);
            converted.add(
                    item != null && own.equals(type) ? toArray(type, item, dimension + 1) : convertElement(own, item));
        }
        return converted;
    }

    private static @Nullable Object convertElement(SqlType type, @Nullable Object item) {
        try {
            return convert(type, item);
        } catch (ConversionException e) {
            throw e.inside("an element");
        }
    }

    static void checkDimension(int dimension) {
        if (dimension >= MAX_DIMENSIONS) {
            throw Nesting.deeperThan(MAX_DIMENSIONS);
        }
    }
}
