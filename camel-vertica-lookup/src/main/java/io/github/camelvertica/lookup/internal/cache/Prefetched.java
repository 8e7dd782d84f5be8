package io.github.camelvertica.lookup.internal.cache;

import io.github.camelvertica.lookup.internal.plan.LookupKey;
import io.github.camelvertica.lookup.internal.plan.LookupPlan;
import io.github.camelvertica.lookup.internal.plan.LookupResult;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The answers that a prefetch left in an exchange property, for the exchanges that are split from it. */
public record Prefetched(LookupPlan plan, long version, Map<LookupKey, LookupResult> answers) {
    /** Null if the question was not among them, or we have written to the table since. */
    @Nullable
    public LookupResult find(LookupKey question) {
        return version == plan.version.getAsLong() ? answers.get(question) : null;
    }

    /** Camel logs properties on request, and these are documents' values. */
    @Override
    public String toString() {
        return answers.size() + " prefetched answers";
    }
}
