package io.github.camelvertica.lookup;

import io.github.camelvertica.lookup.internal.plan.LookupResult;

/** What several matching rows mean. The constants are spelled as in a URI. */
public enum Matches {
    one,
    first,
    all;

    /** How many of a document's rows decide its result, or that it has too many. */
    public int rowsNeeded() {
        return switch (this) {
            case one -> 2;
            case first -> 1;
            case all -> LookupResult.MAX_MATCHES + 1;
        };
    }
}
