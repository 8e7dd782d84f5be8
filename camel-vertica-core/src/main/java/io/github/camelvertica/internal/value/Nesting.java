package io.github.camelvertica.internal.value;

import com.fasterxml.jackson.core.StreamReadConstraints;
import io.github.camelvertica.document.DocumentException;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The limit on maps and lists inside each other. It also stops at one that contains itself. */
public final class Nesting {
    /** As for JSON text, so that a document has one limit in every form. */
    public static final int MAX_LEVELS = StreamReadConstraints.DEFAULT_MAX_DEPTH;

    private Nesting() {}

    public static boolean isWithin(@Nullable Object value, int levels) {
        Collection<?> inner = value instanceof Map<?, ?> map ? map.values() : Conversions.asList(value);
        if (inner == null) {
            return true;
        } else if (levels == 0) {
            return false;
        }
        for (Object item : inner) {
            if (!isWithin(item, levels - 1)) {
                return false;
            }
        }
        return true;
    }

    public static ConversionException deeperThan(int levels) {
        return new ConversionException("contains itself, or is nested more than " + levels + " levels deep");
    }

    /** The failure of a document that as a whole cannot be read or copied. */
    public static DocumentException unusable(ConversionException why) {
        return new DocumentException("The document " + why.getMessage() + ".", "Give plain data, such as a Map.");
    }
}
