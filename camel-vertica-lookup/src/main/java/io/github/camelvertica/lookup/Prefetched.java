package io.github.camelvertica.lookup;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The answers that a prefetch left in an exchange property, for the exchanges that are split from it. */
record Prefetched(LookupPlan plan, long version, Map<Question, Answer> answers) {
    /** Null if the question was not among them, or we have written to the table since. */
    @Nullable
    Answer find(Question question) {
        return version == plan.version.getAsLong() ? answers.get(question) : null;
    }

    /** Camel logs properties on request, and these are documents' values. */
    @Override
    public String toString() {
        return answers.size() + " prefetched answers";
    }
}
