package io.github.camelvertica.testkit.vertica;

/** How much an error takes with it. */
public enum Severity {
    /** The statement. */
    ERROR,
    /** The transaction. */
    ROLLBACK,
    /** The session. */
    FATAL
}
