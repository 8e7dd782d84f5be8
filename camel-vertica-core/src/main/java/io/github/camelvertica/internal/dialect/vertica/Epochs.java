package io.github.camelvertica.internal.dialect.vertica;

import io.github.camelvertica.spi.CommitOrder;
import io.github.camelvertica.spi.DialectSession;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Orders rows by the epoch that their commit closed. A position is the last closed epoch, so nothing holds it back. */
final class Epochs implements CommitOrder {
    @Override
    public void check(String table, DialectSession session) throws SQLException {
        session.query("SELECT 1 FROM " + table + " WHERE 1 = 0");
        try {
            session.query("SELECT epoch FROM " + table + " WHERE 1 = 0");
        } catch (SQLException e) {
            if (session.dialect().classify(e).blamesSql()) {
                throw session.refusal(
                        "A view or an external table does not show the epoch of a row.", "Set incrementalKey and lag.");
            }
            throw e;
        }
    }

    /** A meta-function must stand alone in its query. */
    @Override
    public Horizon horizon(DialectSession session) throws SQLException {
        Object current = session.query("SELECT GET_CURRENT_EPOCH()").get(0)[0];
        return new Horizon(Long.parseLong(String.valueOf(current)) - 1, false);
    }

    @Override
    public String between(@Nullable Long from, long to) {
        return (from == null ? "" : "epoch > " + from + " AND ") + "epoch <= " + to;
    }
}
