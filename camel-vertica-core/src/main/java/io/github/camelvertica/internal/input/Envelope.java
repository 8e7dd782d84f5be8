package io.github.camelvertica.internal.input;

import org.jspecify.annotations.Nullable;

/** The message that a document came in, as far as placeholders need to know it. */
public interface Envelope {
    /** What {@link #header} gives for a name that is not there; null is a value. */
    Object ABSENT = new Object();

    /** The header of this name, else the variable, else {@link #ABSENT}. */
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
}
