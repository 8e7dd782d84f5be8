package io.github.camelvertica.internal.jdbc;

/** What a statement does: reads a small result, a large one or a stream, calls what may write, or writes. {@link Session} has a method for each. */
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
