package io.github.camelvertica.lookup.internal.cache;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.lookup.internal.fetch.Fetcher;
import io.github.camelvertica.lookup.internal.plan.LookupKey;
import io.github.camelvertica.lookup.internal.plan.LookupPlan;
import io.github.camelvertica.lookup.internal.plan.LookupResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Results that are kept between exchanges. None is used after we have written to a table that it came from. */
public interface LookupCache {
    /** Keeps nothing. */
    LookupCache NONE = new LookupCache() {
        @Override
        public @Nullable LookupResult find(LookupKey key, LookupPlan plan) {
            return null;
        }

        @Override
        public void resolve(List<LookupKey> keys, Fetcher fetcher, BiConsumer<LookupKey, LookupResult> results) {
            fetcher.fetch(keys, results);
        }
    };

    /** The result, if it is known without waiting. */
    @Nullable
    LookupResult find(LookupKey key, LookupPlan plan);

    /** Gives each of these distinct keys its result, from the database where it must. */
    void resolve(List<LookupKey> keys, Fetcher fetcher, BiConsumer<LookupKey, LookupResult> results);

    /** The same for keys that may repeat. Equal keys are asked once. */
    default Map<LookupKey, LookupResult> byKey(List<LookupKey> keys, Fetcher fetcher) {
        Map<LookupKey, LookupResult> results = new HashMap<>(keys.size() * 4 / 3 + 1);
        List<LookupKey> distinct = new ArrayList<>(keys.size());
        for (LookupKey key : keys) {
            // Each stand-in is replaced below, or the call throws.
            if (results.putIfAbsent(key, LookupResult.MISS) == null) {
                distinct.add(key);
            }
        }
        resolve(distinct, fetcher, results::put);
        return results;
    }

    /** The same, with a result for each key in their order. */
    default List<LookupResult> inOrder(List<LookupKey> keys, Fetcher fetcher) {
        Map<LookupKey, LookupResult> results = byKey(keys, fetcher);
        List<LookupResult> ordered = new ArrayList<>(keys.size());
        keys.forEach(key -> ordered.add(requireNonNull(results.get(key))));
        return ordered;
    }
}
