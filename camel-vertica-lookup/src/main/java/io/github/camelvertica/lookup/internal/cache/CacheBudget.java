package io.github.camelvertica.lookup.internal.cache;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;

/** Keeps the caches of one component, together, within a number of bytes. */
public final class CacheBudget {
    /** What takes memory. */
    interface Member {
        long bytes();

        /** What it cannot drop. */
        default long pinnedBytes() {
            return 0;
        }

        /** Drops about this much of what is least likely to be used. False if it cannot drop anything. */
        boolean shrink(long bytes);
    }

    private final long limit;

    /** Held weakly, since a cache goes when no endpoint uses it. */
    private final Set<Member> members = Collections.newSetFromMap(new WeakHashMap<>());

    public CacheBudget(long limit) {
        this.limit = limit;
    }

    /** What the others that cannot shrink leave to this one. */
    synchronized long roomFor(Member member) {
        return limit
                - members.stream()
                        .filter(other -> !other.equals(member))
                        .mapToLong(Member::pinnedBytes)
                        .sum();
    }

    synchronized void add(Member member) {
        members.add(member);
    }

    /** Called after a cache has grown. The largest give way first. */
    synchronized void enforce() {
        long excess = members.stream().mapToLong(Member::bytes).sum() - limit;
        if (excess <= 0) {
            return;
        }
        List<Member> candidates = new ArrayList<>(members);
        while (excess > 0 && !candidates.isEmpty()) {
            Member largest = Collections.max(candidates, Comparator.comparingLong(Member::bytes));
            long before = largest.bytes();
            if (!largest.shrink(excess)) {
                candidates.remove(largest);
            }
            excess -= before - largest.bytes();
        }
    }
}
