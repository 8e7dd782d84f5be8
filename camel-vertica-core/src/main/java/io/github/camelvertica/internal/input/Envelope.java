package io.github.camelvertica.internal.input;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The message that a document came in, as far as placeholders need to know it. */
public interface Envelope {
    /** What {@link #header} gives for a name that is not there; null is a value. */
    Object ABSENT = new Object();

    /** The variable of this name, else the header, else {@link #ABSENT}. A caller from outside can set only headers. */
    @Nullable
    Object header(String name);

    /** The body, in a form that {@link Documents} reads. */
    @Nullable
    Object body();

    /** One of the body's many documents that is not a message, in a form that {@link Documents} reads. */
    default @Nullable Object readable(@Nullable Object element) {
        return element;
    }

    /** The envelope of one of the body's many documents: its own if it is a message, else null. */
    @Nullable
    Envelope ofElement(Object element);

    /** Null if text is JSON. */
    default @Nullable CsvFormat csv() {
        return null;
    }

    /** Whether reading the body uses it up. Only {@link Body} asks. */
    default boolean isSingleUse() {
        return Documents.isSingleUse(body());
    }

    /** Its headers, with its variables in place of those of the same name. */
    default Map<String, Object> headers() {
        return Map.of();
    }

    /** One of the body's many documents as a message of its own, which {@link #ofElement} takes. */
    default Object elementWith(Map<String, Object> headers, Object body) {
        return body;
    }
}
