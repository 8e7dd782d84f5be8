package io.github.camelvertica.lookup;

/** What several matching rows mean. The constants are spelled as in a URI. */
public enum Matches {
    one,
    first,
    all
}
