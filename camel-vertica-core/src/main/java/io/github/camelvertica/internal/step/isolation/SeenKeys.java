package io.github.camelvertica.internal.step.isolation;

import java.util.BitSet;

/**
 * Remembers keys by their hashes, in at most 8 MB, for {@link IsolatedWriter#standsAlone}. A new key may be taken for one
 * that has been seen, which only makes the search for bad documents slower.
 */
public final class SeenKeys {
    private static final int BITS = 1 << 26;

    private final BitSet seen = new BitSet();

    /** True only if no equal key has been added before. */
    public boolean add(Object key) {
        int bit = Math.floorMod(key.hashCode(), BITS);
        boolean first = !seen.get(bit);
        seen.set(bit);
        return first;
    }
}
