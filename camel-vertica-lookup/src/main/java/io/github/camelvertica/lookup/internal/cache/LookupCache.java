package io.github.camelvertica.lookup.internal.cache;

import io.github.camelvertica.lookup.internal.fetch.Fetcher;
import io.github.camelvertica.lookup.internal.plan.LookupKey;
import io.github.camelvertica.lookup.internal.plan.LookupPlan;
import io.github.camelvertica.lookup.internal.plan.LookupResult;
import java.util.List;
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
}
