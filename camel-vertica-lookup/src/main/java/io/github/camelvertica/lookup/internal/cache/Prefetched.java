package io.github.camelvertica.lookup.internal.cache;

import io.github.camelvertica.lookup.internal.plan.LookupKey;
import io.github.camelvertica.lookup.internal.plan.LookupPlan;
import io.github.camelvertica.lookup.internal.plan.LookupResult;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The results that a prefetch left in an exchange property, for the exchanges that are split from it. */
public record Prefetched(LookupPlan plan, long version, Map<LookupKey, LookupResult> results) {
    /** Null if the key was not among them, or we have written to the table since. */
    public @Nullable LookupResult find(LookupKey key) {
        return version == plan.version.getAsLong() ? results.get(key) : null;
    }

    /** Camel logs properties on request, and these are documents' values. */
    @Override
    public String toString() {
        return results.size() + " prefetched results";
    }
}
