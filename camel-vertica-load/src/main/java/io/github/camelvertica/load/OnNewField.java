package io.github.camelvertica.load;

/** What a load does with a field that has no column. The constants are spelled as in a URI. */
public enum OnNewField {
    fail,
    add,
    ignore
}
