package io.github.camelvertica.spi;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The order in which a database has committed a table's rows, as positions that ascend. */
public interface CommitOrder {
    /**
     * A position up to which every transaction has ended, so that no row can still appear before it.
     *
     * @param heldBack whether an open transaction keeps it behind rows that are already committed
     */
    record Horizon(long position, boolean heldBack) {}

    /** Throws the session's refusal unless each row of the table has a place in this order. The name is already quoted. */
    void check(String table, DialectSession session) throws SQLException;

    Horizon horizon(DialectSession session) throws SQLException;

    /**
     * A condition that holds for the rows committed between two positions. Consecutive ranges share no row. It is run in a
     * transaction of its own, which began after the later position was taken.
     *
     * @param from null for the beginning
     */
    String between(@Nullable Long from, long to);

    /** The greatest distance between two positions that {@link #between} can tell apart. */
    default long reach() {
        return Long.MAX_VALUE;
    }
}
