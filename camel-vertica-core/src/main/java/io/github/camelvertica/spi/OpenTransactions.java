package io.github.camelvertica.spi;

import java.sql.SQLException;
import java.util.Set;

/** Shows the transactions of other sessions, so that a reader can wait for those that may still commit a row. */
public interface OpenTransactions {
    /** Throws the session's refusal if transactions that write to this database may be hidden from the session. */
    void check(DialectSession session) throws SQLException;

    /** A name for each that is open now, even if it has written nothing yet. */
    Set<String> all(DialectSession session) throws SQLException;

    /** What is left of these. It is empty once each of them has committed or rolled back. */
    Set<String> remaining(Set<String> earlier, DialectSession session) throws SQLException;
}
