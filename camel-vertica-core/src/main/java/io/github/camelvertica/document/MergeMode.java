package io.github.camelvertica.document;

/** How a row and the input document become one. The constants are spelled as in a URI. */
public enum MergeMode {
    /** The input's fields and the row's; the row's values win. */
    flat,
    /** The row's fields, and the input under {@code original}. */
    original,
    /** The row alone. */
    none
}
