package io.github.camelvertica.internal.batch;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds which of many items are refused, where they can only be tried together. A part that is refused is tried again
 * in halves, down to the single item, which then has a reason of its own. Items are tried in their order, and none is
 * in more than one trial that succeeds.
 */
public final class Bisector {
    /** Tries some items together. It throws a failure that none of them could be to blame for. */
    @FunctionalInterface
    public interface Trial<T, E extends Exception> {
        /** Null if they went through; otherwise why not, with nothing of them left behind. */
        @Nullable
        RuntimeException run(List<T> items) throws E;
    }

    /** Takes each item that is refused on its own. */
    @FunctionalInterface
    public interface Refused<T, E extends Exception> {
        void accept(T item, RuntimeException refusal) throws E;
    }

    private Bisector() {}

    public static <T, E extends Exception> void bisect(List<T> items, Trial<T, E> trial, Refused<T, E> refused)
            throws E {
        RuntimeException refusal = items.isEmpty() ? null : trial.run(items);
        if (refusal != null && items.size() == 1) {
            refused.accept(items.get(0), refusal);
        } else if (refusal != null) {
            int middle = items.size() / 2;
            bisect(items.subList(0, middle), trial, refused);
            bisect(items.subList(middle, items.size()), trial, refused);
        }
    }
}
