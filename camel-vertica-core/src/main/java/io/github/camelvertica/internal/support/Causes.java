package io.github.camelvertica.internal.support;

import java.util.Objects;
import java.util.stream.Stream;

/** Reads an exception and the chain of its causes. */
public final class Causes {
    private Causes() {}

    /** The exception itself, then its cause, and so on. */
    public static Stream<Throwable> of(Throwable error) {
        return Stream.iterate(error, Objects::nonNull, Throwable::getCause);
    }

    /** The last of the chain, which is the exception itself if it has no cause. */
    public static Throwable rootOf(Throwable error) {
        return of(error).reduce(error, (outer, cause) -> cause);
    }

    /** Of its message. A database puts its reason there, and details on later lines. */
    public static String firstLineOf(Throwable error) {
        return String.valueOf(error.getMessage()).lines().findFirst().orElse("");
    }
}
