package io.github.camelvertica.internal.checkpoint;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The positions of one transaction: those that were stored, and those that its exchanges have reached, one after another. */
public final class Positions {
    /** The least and the greatest position of each key among one exchange's documents. */
    public static final class Span {
        private final Map<String, long[]> byKey = new HashMap<>();
        private @Nullable String latestKey;
        private long[] bounds = {};

        public void add(Mark mark) {
            if (!mark.key().equals(latestKey)) {
                latestKey = mark.key();
                bounds = byKey.computeIfAbsent(latestKey, unused -> new long[] {Long.MAX_VALUE, Long.MIN_VALUE});
            }
            bounds[0] = Math.min(bounds[0], mark.position());
            bounds[1] = Math.max(bounds[1], mark.position());
        }

        public Set<String> keys() {
            return byKey.keySet();
        }
    }

    private final Map<String, String> stored;
    private final Map<String, Long> reached = new HashMap<>();
    private final Set<String> moved = new HashSet<>();

    public Positions(Map<String, String> stored, Checkpoint checkpoint) {
        this.stored = stored;
        stored.forEach((key, position) -> reached.put(key, checkpoint.integer(position)));
    }

    /**
     * Moves past one exchange's documents.
     *
     * @return for each key of which some of them have been written before, the position up to which that is so
     */
    public Map<String, Long> pass(Span span) {
        Map<String, Long> written = new HashMap<>();
        span.byKey.forEach((key, bounds) -> {
            Long before = reached.get(key);
            if (before != null && bounds[0] <= before) {
                written.put(key, before);
            }
            if (before == null || bounds[1] > before) {
                reached.put(key, bounds[1]);
                moved.add(key);
            }
        });
        return written;
    }

    public List<Move> moves() {
        return moved.stream()
                .map(key -> new Move(key, stored.get(key), String.valueOf(reached.get(key))))
                .toList();
    }
}
