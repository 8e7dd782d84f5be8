package io.github.camelvertica.camel;

/** How a body of text is read. The constants are spelled as in a URI. */
public enum InputFormat {
    json,
    csv
}
