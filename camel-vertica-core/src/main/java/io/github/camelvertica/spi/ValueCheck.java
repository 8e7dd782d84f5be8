package io.github.camelvertica.spi;

import io.github.camelvertica.internal.value.ConversionException;

/** Throws a {@link ConversionException} for a converted value that the database would change or refuse. */
@FunctionalInterface
public interface ValueCheck {
    ValueCheck NONE = value -> {};

    void check(Object value);
}
