package io.github.camelvertica.internal.value;

import com.fasterxml.jackson.core.StreamReadConstraints;
import io.github.camelvertica.document.DocumentException;

/** The limit on maps and lists inside each other. It also stops at one that contains itself. */
public final class Nesting {
    /** As for JSON text, so that a document has one limit in every form. */
    public static final int MAX_LEVELS = StreamReadConstraints.DEFAULT_MAX_DEPTH;

    private Nesting() {}

    static ConversionException deeperThan(int levels) {
        return new ConversionException("contains itself, or is nested more than " + levels + " levels deep");
    }

    /** The failure of a document that as a whole cannot be read or copied. */
    public static DocumentException unusable(ConversionException why) {
        return new DocumentException("The document " + why.getMessage() + ".", "Give plain data, such as a Map.");
    }
}
