package io.github.camelvertica.internal.jdbc;

/** What some work needs of its connection. The endpoint's {@code autoCommit} overrides it. */
public enum Intent {
    /** Statements that stand alone, in whichever mode the connection is. */
    SINGLE,
    /** A result that is read in pieces. */
    STREAM,
    /** Statements that commit together. */
    TRANSACTION
}
