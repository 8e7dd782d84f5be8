package io.github.camelvertica.spi;

import java.sql.SQLException;

/**
 * How writers of the checkpoint table keep each other out until they commit. The defaults suit a database that enforces
 * a primary key and lets only one transaction at a time update a row. The table's name is already quoted.
 */
public interface CheckpointLock {
    CheckpointLock BY_ROW = new CheckpointLock() {};

    /** Runs first in a transaction that will move a position. */
    default void atBegin(String table, DialectSession session) throws SQLException {}

    /** Runs just before the position moves, which is the last thing before the commit. */
    default void beforeMove(String table, DialectSession session) throws SQLException {}
}
