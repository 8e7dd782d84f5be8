package io.github.camelvertica.internal.dialect.vertica;

import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.ValueCheck;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An ARRAY or SET of one dimension, as a COPY fills it. The driver does not say what its elements are, and the catalog does. */
final class CollectionColumn implements ValueCheck {
    /** Such as {@code array[numeric(6,2)](65000)} or {@code set[int8, 10]}. */
    private static final Pattern DECLARATION = Pattern.compile("(?:array|set)\\[(?<name>\\w+)"
            + "(?:\\((?<size>\\d+)(?:, ?(?<scale>\\d+))?\\))?(?:, ?(?<bound>\\d+))?](?:\\(\\d+\\))?");

    private static final String NULL_ELEMENT = "null";

    private final SqlType element;
    private final ValueCheck elementCheck;
    private final int bound;

    private CollectionColumn(SqlType element, int bound) {
        this.element = element;
        this.bound = bound;
        elementCheck = VerticaTables.checkForScalar(element);
    }

    /** Empty if the column is no collection, or one whose elements COPY could change unseen. */
    static Optional<CollectionColumn> of(String declaration) {
        Matcher parts = DECLARATION.matcher(declaration.toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            return Optional.empty();
        }
        int size = number(parts.group("size"), -1);
        String name = parts.group("name");
        SqlType type = VerticaTypes.named(
                switch (name) {
                    case "int", "int8" -> "integer";
                    case "float8" -> "float";
                    case "bool" -> "boolean";
                    default -> name;
                },
                size,
                number(parts.group("scale"), 0));
        boolean known = switch (type.kind()) {
            case TEXT, DECIMAL -> size > 0;
            case BINARY, INTERVAL, JSON, ARRAY, OTHER, ANY -> false;
            default -> true;
        };
        SqlType element = type.kind().isTemporal() && size >= 0 ? SqlType.sized(type.kind(), name, 0, size) : type;
        return known
                ? Optional.of(new CollectionColumn(element, number(parts.group("bound"), Integer.MAX_VALUE)))
                : Optional.empty();
    }

    private static int number(@Nullable String digits, int otherwise) {
        return digits == null ? otherwise : Integer.parseInt(digits);
    }

    @Override
    public void check(Object value) {
        if (!(value instanceof List<?> items)) {
            throw new ConversionException("is not a list");
        } else if (items.size() > bound) {
            throw new ConversionException("has more than the " + bound + " elements that its column holds");
        }
        try {
            items.forEach(this::checkElement);
        } catch (ConversionException e) {
            throw new ConversionException("has an element that " + e.getMessage());
        }
    }

    private void checkElement(@Nullable Object item) {
        Value value = Value.convert(element, item);
        Object content = value.content();
        if (!value.isHeld()) {
            throw value.notHeld();
        } else if (content instanceof String text
                && (text.contains("\"") || text.contains("\\") || text.equalsIgnoreCase(NULL_ELEMENT))) {
            // Vertica does not document how escapes and the null marker are read inside an element's quotes.
            throw new ConversionException(
                    "is the word null or has a double quote or backslash, which a load cannot put in a collection");
        } else if (content != null) {
            elementCheck.check(content);
        }
    }

    /** A checked value, with COPY's default brackets, commas and quotes. */
    String text(Object value) {
        StringJoiner text = new StringJoiner(",", "[", "]");
        String quote = element.kind() == Kind.TEXT ? "\"" : "";
        for (Object item : (List<?>) value) {
            Object content = Value.convert(element, item).content();
            text.add(content == null ? NULL_ELEMENT : quote + VerticaText.of(element, content) + quote);
        }
        return text.toString();
    }
}
