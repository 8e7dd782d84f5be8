package io.github.camelvertica.internal.jdbc;

import io.github.camelvertica.jdbc.UnknownOutcomeException;
import java.sql.SQLException;

/** Work that belongs to a transaction's commit, wherever the write that it guards makes that commit. */
public interface CommitGuard {
    /** Runs first in the transaction, and again whenever that begins anew without having committed the write. */
    void begin() throws SQLException;

    /** Runs before a document is blamed, and throws if the commit would have been refused in any case. */
    void check() throws SQLException;

    /** Runs last. If it throws, nothing is committed. */
    void beforeCommit() throws SQLException;

    /** Runs once the commit is known to have taken place. In the caller's transaction, that is before the caller commits. */
    void afterCommit();

    /**
     * Finds out what became of a commit whose answer was lost. The transaction's connection has been given back.
     *
     * @throws StatementException if that cannot be known
     */
    boolean wasCommitted(UnknownOutcomeException lost);
}
