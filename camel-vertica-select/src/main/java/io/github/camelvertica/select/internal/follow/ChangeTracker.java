package io.github.camelvertica.select.internal.follow;

import io.github.camelvertica.internal.checkpoint.Checkpoint;
import io.github.camelvertica.internal.jdbc.Session;
import java.sql.SQLException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One way to tell a table's new rows from those that have been read. One poll uses it at a time. */
public interface ChangeTracker {
    /** What a checkpoint of this tracker tracks. It is stored, so it never changes. */
    String tracks();

    /** @throws StatementException if the table cannot be followed in this way */
    void check(Session session) throws SQLException;

    /** The position after the rows that are there now. */
    String now(Session session) throws SQLException;

    /**
     * The next range. Its rows must be read in a later transaction than this session's.
     *
     * @param position null for the beginning
     */
    Range after(@Nullable String position, Checkpoint checkpoint, Session session) throws SQLException;

    /** How long the end of a range without rows may stay unstored. Storing it costs a commit. */
    Duration idleSaveInterval();
}
