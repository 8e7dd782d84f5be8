package io.github.camelvertica.document;

/** What a query with no rows gives. The constants are spelled as in a URI. */
public enum OnEmpty {
    /** The input document, unless that is empty. */
    original,
    /** Nothing. */
    empty,
    /** A {@link NoMatchException}. */
    fail
}
