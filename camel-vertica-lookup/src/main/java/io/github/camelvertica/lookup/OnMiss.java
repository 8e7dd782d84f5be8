package io.github.camelvertica.lookup;

/** What no matching row means. The constants are spelled as in a URI. */
public enum OnMiss {
    fail,
    passThrough,
    drop
}
