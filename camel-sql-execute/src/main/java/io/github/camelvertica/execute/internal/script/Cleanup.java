package io.github.camelvertica.execute.internal.script;

import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.SessionAdapter;
import io.github.camelvertica.internal.jdbc.Transaction;
import io.github.camelvertica.internal.sql.Code;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.SqlAction;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * Sees that a script leaves nothing on its connection. Temporary tables and views are dropped after each run where the
 * database can do that safely. For anything else the session is cleared before the commit, and the connection closed.
 */
public final class Cleanup {
    private final List<String> drops = new ArrayList<>();
    private final Set<String> temporaryNames = new HashSet<>();
    private final boolean costsConnection;
    private boolean outlastsRun;

    Cleanup(List<ScriptStatement> statements, Dialect dialect) {
        boolean lasting = false;
        for (ScriptStatement statement : statements) {
            Leftovers leftovers = statement.leftovers();
            Optional<Leftovers.Temporary> made = leftovers.temporary();
            Optional<String> drop = made.flatMap(table ->
                    dialect.sessions().dropTemporary(table.kind(), table.name().sql(dialect.lexicon())));
            made.ifPresent(table -> temporaryNames.add(table.name().text().toLowerCase(Locale.ROOT)));
            // The last first, since it may depend on an earlier one.
            drop.ifPresent(sql -> drops.add(0, sql));
            boolean stays = drop.isEmpty() && leftovers.makesTemporary();
            outlastsRun |= stays && leftovers.outlasts(statements);
            lasting |= leftovers.changesSession()
                    || stays
                    || (statement.text().mentions("RENAME")
                            && !Collections.disjoint(statement.text().names(), temporaryNames));
        }
        costsConnection = lasting;
    }

    /** Whether the script leaves something that only the end of its session is sure to remove. */
    public boolean costsConnection() {
        return costsConnection;
    }

    public boolean isNeeded() {
        return costsConnection || !drops.isEmpty();
    }

    /** Whether DDL only makes something temporary, or drops or indexes what the script made. */
    boolean isOnlyAboutTemporary(ScriptStatement statement) {
        Code code = statement.code();
        int name = code.at(0).is("DROP")
                ? code.size() - 1
                : code.at(0).is("CREATE") && statement.text().mentions("INDEX")
                        ? code.outermost("ON").stream().findFirst().orElse(0) + 1
                        : -1;
        return statement.leftovers().makesTemporary()
                || (temporaryNames.contains(code.at(name).name().toLowerCase(Locale.ROOT))
                        && !code.at(name - 1).isAny(".", ","));
    }

    /** Refuses a script whose run for one document would find what the run for another has left. */
    public void checkFitForMany() {
        if (outlastsRun) {
            throw new StatementException(
                    "The script makes a temporary object that the step cannot drop, so many documents would share it.",
                    "End the script with a DROP of it, or split the body before this step.");
        }
    }

    /** Follows each run of the script, so that the next document finds what the first did. */
    void dropTemporary(Session session) throws SQLException {
        for (String drop : drops) {
            session.update(session.sql().text(drop));
        }
    }

    /** Surrounds all the runs of one attempt. A rollback cleans up after one that fails, if there is a transaction. */
    public void around(Session session, SqlAction runs) throws SQLException {
        Transaction transaction = session.transaction();
        if (!costsConnection && (drops.isEmpty() || transaction.isOpen())) {
            runs.run();
            return;
        }
        if (!transaction.isOpen()) {
            session.dialect().sessions().checkSessionStays(new SessionAdapter(session));
        }
        session.discardAfterwards();
        SqlAction reset = session.dialect().sessions().beforeChanging(new SessionAdapter(session));
        runs.run();
        reset.run();
    }
}
