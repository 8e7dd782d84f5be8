package io.github.camelvertica.internal.batch;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How one of several requests ended: with a value, or with a failure that is its own. */
public record Outcome<T>(@Nullable T value, @Nullable Throwable failure) {
    public static <T> Outcome<T> of(T value) {
        return new Outcome<>(value, null);
    }

    /** @param failure an unchecked exception or an error */
    public static <T> Outcome<T> failed(Throwable failure) {
        return new Outcome<>(null, failure);
    }

    /** Does the work, and keeps whatever comes of it. */
    public static <T> Outcome<T> from(Supplier<T> work) {
        try {
            return of(work.get());
        } catch (RuntimeException | Error e) {
            return failed(e);
        }
    }

    /** Gives the value, or throws the failure. */
    public T get() {
        if (failure instanceof Error error) {
            throw error;
        } else if (failure != null) {
            throw (RuntimeException) failure;
        }
        return requireNonNull(value);
    }
}
