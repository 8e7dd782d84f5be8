package io.github.camelvertica.document;

import io.github.camelvertica.value.Value;
import io.github.camelvertica.value.ValueList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A rough count of the bytes that documents take in memory, so that few large ones are held and many small ones. */
final class Footprint {
    private static final long MAX_BYTES = 16L << 20;
    private static final int BYTES_PER_VALUE = 32;

    /** A deeper value counts as full, which also ends the walk through one that contains itself. */
    private static final int MAX_LEVELS = 100;

    private long bytes;

    void add(@Nullable Object value) {
        add(value, 0);
    }

    boolean isFull() {
        return bytes >= MAX_BYTES;
    }

    void clear() {
        bytes = 0;
    }

    private void add(@Nullable Object value, int level) {
        bytes += level > MAX_LEVELS ? MAX_BYTES : BYTES_PER_VALUE;
        // The common classes first: a failed test for an interface is slow.
        if (value == null || value instanceof Number || isFull()) {
            return;
        } else if (value instanceof String text) {
            bytes += text.length();
        } else if (value instanceof byte[] binary) {
            bytes += binary.length;
        } else if (value instanceof Value converted) {
            add(converted.content(), level);
        } else if (value instanceof ValueList list) {
            addAll(list.items(), level);
        } else if (value instanceof Object[] items) {
            addAll(Arrays.asList(items), level);
        } else if (value instanceof Map<?, ?> map) {
            addAll(map.values(), level);
        } else if (value instanceof Collection<?> items) {
            addAll(items, level);
        }
    }

    private void addAll(Collection<?> items, int level) {
        for (Iterator<?> each = items.iterator(); each.hasNext() && !isFull(); ) {
            add(each.next(), level + 1);
        }
    }
}
