package io.github.camelvertica.internal.jdbc;

/** What a statement does. {@link Session} has a method for each. */
enum Access {
    READ,
    BULK,
    STREAM,
    CALL,
    WRITE;

    boolean mayWrite() {
        return this == CALL || this == WRITE;
    }

    boolean inPieces() {
        return this == BULK || this == STREAM;
    }
}
