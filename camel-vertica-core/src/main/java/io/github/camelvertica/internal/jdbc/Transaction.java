package io.github.camelvertica.internal.jdbc;

import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.jdbc.UnknownOutcomeException;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.ErrorKind;
import io.github.camelvertica.spi.SqlAction;
import io.github.camelvertica.spi.SqlCall;
import io.github.camelvertica.spi.Traits;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What one attempt at some work has done on its connection, and so what ending it must do: commit, roll back, or tell
 * the caller's transaction that it must not commit. One thread uses it at a time.
 */
public final class Transaction {
    private static final Logger LOG = LoggerFactory.getLogger(Transaction.class);

    /** Who commits. */
    private enum Mode {
        /** Each statement commits alone. */
        AUTO_COMMIT,
        OWN,
        /** The transaction is the caller's. */
        JOINED
    }

    private enum State {
        /** Nothing has been sent since the last commit or rollback. */
        IDLE,
        /** Statements have run, and none of them wrote. */
        READING,
        /** There are writes that a commit would store. */
        WRITTEN,
        /** A statement has failed, and has not been undone. Some databases would now commit nothing, and report success. */
        FAILED,
        /** The connection is gone, and the transaction with it. */
        LOST,
        CLOSED;

        /** Whether a commit or a rollback would change nothing. */
        boolean isClean() {
            return this == IDLE || this == READING;
        }
    }

    private final Lease lease;
    private final Dialect dialect;
    private final @Nullable OuterTransaction outer;
    private final List<Runnable> atClose = new ArrayList<>();
    private Mode mode;
    private State state = State.IDLE;
    private boolean repeatable = true;
    private @Nullable CommitGuard guard;

    /** @param autoCommit the endpoint's option; null to follow the intent and the connection */
    Transaction(
            Lease lease, Dialect dialect, @Nullable OuterTransaction outer, Intent intent, @Nullable Boolean autoCommit)
            throws SQLException {
        this.lease = lease;
        this.dialect = dialect;
        this.outer = outer;
        boolean possible = dialect.traits().has(Traits.Trait.TRANSACTIONS);
        if (outer != null && !possible) {
            throw new StatementException(
                    dialect.name() + " has no transactions, so this step cannot join the route's.",
                    "Move the step out of transacted().");
        } else if (Boolean.FALSE.equals(autoCommit) && !possible) {
            throw new StatementException(
                    dialect.name() + " commits each statement alone, so it cannot keep autoCommit=false.",
                    "Remove the option. To make a script all or nothing, write it as BEGIN ATOMIC ... END.");
        }
        mode = outer != null ? Mode.JOINED : possible && begin(intent, autoCommit) ? Mode.OWN : Mode.AUTO_COMMIT;
    }

    private boolean begin(Intent intent, @Nullable Boolean autoCommit) throws SQLException {
        boolean found = lease.connection().getAutoCommit();
        boolean forCursor = intent == Intent.STREAM && dialect.traits().has(Traits.Trait.STREAMS_IN_TRANSACTION);
        boolean begins = forCursor || (autoCommit == null ? !found || intent == Intent.TRANSACTION : !autoCommit);
        lease.setAutoCommit(!begins, found);
        return begins;
    }

    /** Has the statements from now on commit together, for work that finds it needs more than one. False if they cannot. */
    public boolean open() throws SQLException {
        if (mode == Mode.AUTO_COMMIT && dialect.traits().has(Traits.Trait.TRANSACTIONS)) {
            run(() -> lease.setAutoCommit(false, true));
            mode = Mode.OWN;
            moveTo(State.IDLE);
        }
        return isOpen();
    }

    /** Has something tidied up on the connection once the work has committed or been rolled back. It must not throw. */
    public void atClose(Runnable action) {
        atClose.add(action);
    }

    /** False if each statement commits alone. */
    public boolean isOpen() {
        return mode != Mode.AUTO_COMMIT;
    }

    /** Whether it is ours to commit and to roll back. */
    public boolean isOwn() {
        return mode == Mode.OWN;
    }

    /** Whether it is the caller's. */
    public boolean isJoined() {
        return mode == Mode.JOINED;
    }

    /** Whether it is ours and has written nothing, so that a rollback or a commit loses nothing. */
    public boolean holdsNothing() {
        return isOwn() && state.isClean();
    }

    /** Whether {@link #undoingOnFailure} can undo anything here. */
    public boolean hasSavepoints() {
        return isOpen() && dialect.traits().has(Traits.Trait.SAVEPOINTS);
    }

    /** Whether it is the caller's and has no savepoints, so that a statement that fails costs the caller all its work. */
    public boolean failureDoomsCaller() {
        return isJoined() && !hasSavepoints();
    }

    /** Whether it is the caller's, and has a write or a failure that only the caller's rollback can undo. */
    public boolean isPastUndoing() {
        return failureDoomsCaller() && !state.isClean();
    }

    /** Whether a statement may fail and the work go on: after {@link #rollback}, if there are no savepoints. */
    boolean survivesFailure() {
        return !isOpen() || hasSavepoints() || holdsNothing();
    }

    /** The connection, for work that a commit or rollback must follow. */
    Connection connection() {
        if (state == State.IDLE) {
            state = State.READING;
        }
        return lease.connection();
    }

    /** Does a part of a statement that changes nothing. */
    <T extends @Nullable Object> T reading(SqlCall<T> call) throws SQLException {
        try {
            return call.call();
        } catch (SQLException e) {
            throw failed(e);
        }
    }

    /** Does a part of a statement that may write. Without a transaction, it commits as it runs. */
    <T extends @Nullable Object> T writing(SqlCall<T> call) throws SQLException {
        if (!isOpen()) {
            return committing(call);
        }
        moveTo(State.WRITTEN);
        return reading(call);
    }

    /** Does something that commits, such as DDL on some databases. If its answer is lost, nobody knows whether it did. */
    public <T extends @Nullable Object> T committing(SqlCall<T> call) throws SQLException {
        try {
            T result = call.call();
            repeatable = false;
            return result;
        } catch (SQLException e) {
            if (dialect.classify(failed(e)) == ErrorKind.CONNECTION_LOST) {
                throw new UnknownOutcomeException(e);
            }
            throw e;
        }
    }

    /** Notes that a statement has failed, and gives its error back. */
    SQLException failed(SQLException e) {
        moveTo(dialect.classify(e) == ErrorKind.CONNECTION_LOST ? State.LOST : State.FAILED);
        return e;
    }

    private void moveTo(State next) {
        if (state != State.LOST && state != State.CLOSED) {
            state = next;
        }
    }

    /** Where there are savepoints, a failure undoes this call alone and the transaction can go on. */
    public <T extends @Nullable Object> T undoingOnFailure(SqlCall<T> call) throws SQLException {
        if (!hasSavepoints()) {
            return call.call();
        }
        Connection connection = connection();
        State before = state;
        Savepoint savepoint = reading(() -> outer != null && outer.isDistributed()
                ? Savepoint.bySql(connection)
                : Savepoint.byDriver(connection, dialect.driver()));
        T result;
        try {
            result = call.call();
        } catch (SQLException | RuntimeException e) {
            undo(savepoint, e);
            moveTo(before);
            throw e;
        }
        run(savepoint.release());
        return result;
    }

    /** As {@link #undoingOnFailure}, for work that gives nothing back. */
    public void runUndoingOnFailure(SqlAction action) throws SQLException {
        undoingOnFailure(() -> {
            action.run();
            return action;
        });
    }

    /** Whether {@link #undoingAlways} can undo a write here. */
    public boolean canUndo() {
        return isJoined() ? hasSavepoints() : dialect.traits().has(Traits.Trait.TRANSACTIONS);
    }

    /**
     * Does a trial, and undoes it: to a savepoint, or else with the whole transaction if that is ours. Where each
     * statement would commit alone, the trial gets a transaction of its own.
     */
    public void undoingAlways(SqlCall<?> trial) throws SQLException {
        if (!isOpen() && canUndo()) {
            run(() -> lease.connection().setAutoCommit(false));
            try {
                trial.call();
            } finally {
                run(lease.connection()::rollback);
                run(() -> lease.connection().setAutoCommit(true));
            }
            return;
        }
        try {
            undoingOnFailure(() -> {
                trial.call();
                throw new CancellationException();
            });
        } catch (CancellationException over) {
            // That was only to have it undone.
        } finally {
            if (!hasSavepoints()) {
                rollback();
            }
        }
    }

    private void undo(Savepoint savepoint, Exception why) {
        try {
            savepoint.undo().run();
        } catch (SQLException undoFailed) {
            // The transaction is gone, so the caller must not take this for one document's failure.
            moveTo(State.LOST);
            if (why instanceof StatementException known && !known.getKind().blamesDocument()) {
                throw known;
            }
            SQLException cause =
                    why instanceof SQLException first && dialect.classify(first).isTransient() ? first : undoFailed;
            throw StatementException.of(dialect.classify(cause), cause, false);
        }
    }

    /** Makes the guard part of the next commit. Nothing has run in the transaction yet, unless it is the caller's. */
    public void guard(CommitGuard next) throws SQLException {
        guard = next;
        next.begin();
    }

    /** Commits, if the transaction is ours. A guard does its work in either case. */
    public void commit() throws SQLException {
        CommitGuard due = guard;
        if (due == null) {
            commitUnguarded();
            return;
        }
        due.beforeCommit();
        try {
            commitUnguarded();
        } catch (UnknownOutcomeException lost) {
            // First, because the guard needs a connection, and the pool may have only this one.
            close();
            if (!due.wasCommitted(lost)) {
                throw StatementException.of(ErrorKind.CONNECTION_LOST, (SQLException) lost.getCause(), false);
            }
            repeatable = false;
        }
        guard = null;
        due.afterCommit();
    }

    /** Asks the guard, for work that has found documents at fault. That rolls back, if the transaction is ours. */
    public void checkGuard() throws SQLException {
        CommitGuard due = guard;
        if (due != null && state != State.LOST && (isOwn() || state != State.FAILED)) {
            rollback();
            due.check();
        }
    }

    private void commitUnguarded() throws SQLException {
        if (isOwn() && state == State.LOST) {
            // Closing a statement has found it so. No commit is sent, so its outcome is known.
            throw StatementException.of(ErrorKind.CONNECTION_LOST, null, false);
        } else if (isOwn() && !state.isClean() && state != State.CLOSED) {
            committing(() -> {
                lease.connection().commit();
                return state;
            });
            moveTo(State.IDLE);
        } else {
            commitScratchWork();
        }
    }

    /** Commits, if the transaction is ours, work that nobody else sees and that a retry may therefore repeat. */
    public void commitScratchWork() throws SQLException {
        end(lease.connection()::commit);
    }

    /** Rolls back, if the transaction is ours. */
    public void rollback() throws SQLException {
        end(lease.connection()::rollback);
    }

    private void end(SqlAction how) throws SQLException {
        if (isOwn() && state != State.IDLE && state != State.CLOSED) {
            run(how);
            moveTo(State.IDLE);
            if (guard != null) {
                guard.begin();
            }
        }
    }

    private void run(SqlAction action) throws SQLException {
        try {
            action.run();
        } catch (SQLException e) {
            throw failed(e);
        }
    }

    /** Says that this work did something that a retry would repeat or could not, such as reading from an iterator. */
    public void forbidRetry() {
        repeatable = false;
    }

    /** Whether the work may be done again: it has committed nothing, and nothing has forbidden it. */
    public boolean isRepeatable() {
        return repeatable;
    }

    /** Closes after a failure. What could not be undone must not commit with the caller's transaction. */
    public void abandon() {
        if (outer != null && !state.isClean() && state != State.CLOSED) {
            outer.doom();
        }
        close();
    }

    /** Rolls back what is ours and not committed, and gives the connection back. It never throws. */
    public void close() {
        if (state == State.CLOSED) {
            return;
        }
        guard = null;
        try {
            if (state == State.LOST) {
                lease.discard();
            } else {
                // First, because turning auto-commit back on would commit.
                rollback();
                atClose.forEach(Runnable::run);
            }
        } catch (SQLException e) {
            LOG.debug("Could not roll back, so the connection is thrown away", e);
            lease.discard();
        }
        state = State.CLOSED;
        lease.close();
    }
}
