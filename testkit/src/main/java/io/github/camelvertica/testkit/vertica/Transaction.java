package io.github.camelvertica.testkit.vertica;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A session's transaction, under Vertica's rules: an ERROR undoes its statement only, and reading takes no locks. */
final class Transaction {
    private static final String MARK = "SAVEPOINT stand_in_statement";
    private static final String KEEP = "RELEASE stand_in_statement";
    private static final String UNDO = "ROLLBACK TO stand_in_statement; " + KEEP;

    interface Work<T> {
        T run() throws IOException;
    }

    private final Postgres postgres;

    /** PostgreSQL would undo these with the transaction that they were made in. */
    private final List<String> settings = new ArrayList<>();

    private boolean autoCommit;
    private boolean begun;

    Transaction(Postgres postgres) {
        this.postgres = postgres;
    }

    boolean isOpen() {
        return postgres.inTransaction();
    }

    void setAutoCommit(boolean on) throws IOException {
        if (on && !autoCommit) {
            commit();
        }
        autoCommit = on;
    }

    void set(String sql) throws IOException {
        if (isOpen()) {
            write(() -> postgres.rows(sql), false);
            settings.add(sql);
        } else {
            postgres.run(sql);
        }
    }

    /** Runs work that changes nothing. Undoing it gives back the locks that PostgreSQL took. */
    <T> T read(Work<T> work) throws IOException {
        if (!isOpen()) {
            return work.run();
        }
        postgres.run(MARK);
        T result = undoingOnError(work);
        postgres.run(UNDO);
        return result;
    }

    <T> T write(Work<T> work, boolean commits) throws IOException {
        postgres.run(isOpen() ? MARK : "BEGIN; " + MARK);
        T result = undoingOnError(work);
        if (commits || commitsEachStatement()) {
            commit();
        } else {
            postgres.run(KEEP);
        }
        return result;
    }

    private <T> T undoingOnError(Work<T> work) throws IOException {
        try {
            return work.run();
        } catch (SqlError e) {
            postgres.run(commitsEachStatement() ? "ROLLBACK" : UNDO);
            throw e;
        }
    }

    private boolean commitsEachStatement() {
        return autoCommit && !begun;
    }

    /** Runs BEGIN, COMMIT, ROLLBACK or a savepoint statement. */
    void control(Command command) throws IOException {
        String sql = Expressions.render(command.tokens());
        if (command.verb().equals("SAVEPOINT")) {
            if (command.tokens().size() != 2 || !command.tokens().get(1).isName()) {
                throw SqlError.syntax(command.text());
            } else if (!commitsEachStatement()) {
                postgres.run(isOpen() ? sql : "BEGIN; " + sql);
            }
        } else if (command.verb().equals("RELEASE") || command.has("TO")) {
            // On success the mark goes too, being younger than the savepoint.
            postgres.run(isOpen() ? MARK : "BEGIN; " + MARK);
            undoingOnError(() -> postgres.rows(sql));
        } else if (command.has("BEGIN") || command.has("START")) {
            if (!isOpen()) {
                postgres.run(sql);
            }
            begun = true;
        } else if (command.has("COMMIT") || command.has("END")) {
            commit();
        } else {
            rollback();
        }
    }

    void commit() throws IOException {
        end("SELECT stand_in.close_epoch(); COMMIT");
    }

    void rollback() throws IOException {
        end("ROLLBACK; " + String.join("; ", settings));
    }

    private void end(String sql) throws IOException {
        begun = false;
        settings.clear();
        if (isOpen()) {
            postgres.run(sql);
        }
    }
}
