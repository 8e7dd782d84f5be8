package io.github.camelvertica.lookup;

/** What several matching rows mean. The constants are spelled as in a URI. */
public enum Matches {
    one,
    first,
    all;

    /** How many of a document's rows decide its result, or that it has too many. */
    int rowsNeeded() {
        return switch (this) {
            case one -> 2;
            case first -> 1;
            case all -> Answer.MAX_MATCHES + 1;
        };
    }
}
