package io.github.camelvertica.internal.value;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A rough count of the bytes that documents take in memory, so that few large ones are held and many small ones. */
public final class SizeEstimator {
    private static final long USUAL_LIMIT = 16L << 20;
    private static final int BYTES_PER_VALUE = 32;

    /** A deeper value counts as full, which also ends the walk through one that contains itself. */
    private static final int MAX_LEVELS = 100;

    private final long limit;
    private long bytes;

    public SizeEstimator() {
        this(USUAL_LIMIT);
    }

    /** @param limit in bytes; counting stops there */
    public SizeEstimator(long limit) {
        this.limit = limit;
    }

    public long bytes() {
        return bytes;
    }

    public void add(@Nullable Object value) {
        add(value, 0);
    }

    public boolean isFull() {
        return bytes >= limit;
    }

    public void clear() {
        bytes = 0;
    }

    private void add(@Nullable Object value, int level) {
        bytes += level > MAX_LEVELS ? limit : BYTES_PER_VALUE;
        // The common classes first: a failed test for an interface is slow.
        if (value == null
                || value instanceof Number
                || value instanceof Boolean
                || value instanceof LocalDate
                || value instanceof LocalDateTime
                || isFull()) {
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
            for (Object item : items) {
                add(item, level + 1);
            }
        } else if (value instanceof Row row && row.isAsRead()) {
            for (int i = 0; i < row.size(); i++) {
                add(row.valueAt(i), level + 1);
            }
        } else if (value instanceof Map<?, ?> map) {
            addAll(map.values(), level);
        } else if (value instanceof Collection<?> items) {
            addAll(items, level);
        } else if (value instanceof JsonNode node) {
            bytes += node.isTextual() ? node.textValue().length() : 0;
            node.forEach(child -> add(child, level + 1));
        }
    }

    private void addAll(Collection<?> items, int level) {
        for (Iterator<?> each = items.iterator(); each.hasNext() && !isFull(); ) {
            add(each.next(), level + 1);
        }
    }
}
