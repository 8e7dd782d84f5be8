package io.github.camelvertica.internal.support;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Cuts a list into consecutive parts, none of them empty. The parts are views of the list. */
public final class Slices {
    private Slices() {}

    /** Parts of this size, which is at least 1. The last may be smaller. */
    public static <T extends @Nullable Object> List<List<T>> ofSize(List<T> items, int size) {
        List<List<T>> parts = new ArrayList<>();
        int start = 0;
        while (start < items.size()) {
            int end = start + Math.min(size, items.size() - start);
            parts.add(items.subList(start, end));
            start = end;
        }
        return parts;
    }

    /** The longest parts in which each item belongs with the one before it. The test gets the earlier item first. */
    public static <T> List<List<T>> runsOf(List<T> items, BiPredicate<T, T> belongTogether) {
        List<List<T>> runs = new ArrayList<>();
        int start = 0;
        for (int end = 1; end <= items.size(); end++) {
            if (end == items.size() || !belongTogether.test(items.get(end - 1), items.get(end))) {
                runs.add(items.subList(start, end));
                start = end;
            }
        }
        return runs;
    }
}
