package io.github.camelvertica.load.internal;

import io.github.camelvertica.internal.jdbc.DialectSession;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.Tables;
import java.sql.SQLException;
import java.util.List;

/** A session as a load uses it. */
public final class LoadConnection extends DialectSession {
    public LoadConnection(Session session, String label) {
        super(session, label);
    }

    public Tables tables() {
        return dialect().tables();
    }

    public Loader loader() {
        return dialect().loader();
    }

    public Lexicon lexicon() {
        return dialect().lexicon();
    }

    public boolean commitsStaging() {
        return loader().quirks().contains(Loader.Quirk.LOCK_COMES_FIRST) && !isJoined();
    }

    /** Whether the transaction is the route's. */
    public boolean isJoined() {
        return session().transaction().isJoined();
    }

    /** Whether a rollback would undo this DDL. */
    public boolean canUndo(String ddl) {
        return session().transaction().isOpen() && !dialect().commits(SqlText.scan(ddl, lexicon()));
    }

    /** Runs DDL. Where that commits, the load has written nothing yet, and a retry may repeat it. */
    public void define(String ddl) throws SQLException {
        if (canUndo(ddl)) {
            session().transaction().undoingOnFailure(() -> update(ddl));
        } else if (isJoined()) {
            throw refusal(
                    "This load must create or alter a table, which on "
                            + dialect().name() + " would commit the route's transaction.",
                    "Move it out of transacted(), or append to a table that has every column.");
        } else {
            update(ddl);
        }
    }

    /** Adds the rows to the table, and makes sure that none was dropped without an error. */
    public void copy(String table, List<TableColumn> columns, Loader.Rows rows) throws SQLException {
        long[] sent = {0};
        Loader.Rows counted = sink -> rows.sendTo(row -> {
            sent[0]++;
            sink.accept(row);
        });
        long taken = loader().write(table, columns, counted, this);
        if (taken != sent[0]) {
            throw refusal(
                    "The database took " + taken + " of the " + sent[0] + " rows that were sent, so none is kept.",
                    "Look for a trigger or rule that drops rows.");
        }
    }
}
