package io.github.camelvertica.internal.step.isolation;

import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.batch.Bisector;
import io.github.camelvertica.internal.jdbc.Blame;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.Transaction;
import io.github.camelvertica.internal.step.StepExchange;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.SqlAction;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tries to write some items. One that is refused leaves nothing of them behind, and gives the reason. */
final class Trials<T> {

    /** How a write is undone. */
    enum Undo {
        /** Each write commits alone, or not at all. */
        NOT_NEEDED,
        SAVEPOINT,
        /** The transaction is rolled back, and all that it held must be written again. */
        REPLAY,
        /** The transaction is the caller's, and is lost. */
        IMPOSSIBLE
    }

    private final StepExchange call;
    private final IsolatedWriter<T> writer;
    private final Session session;
    private final Transaction transaction;
    private final Chunks<T> chunks;
    private final Undo undo;

    private @Nullable ConstraintCheck<T> constraints;
    private boolean constraintsAsked;
    private boolean anyCommitted;

    Trials(StepExchange call, IsolatedWriter<T> writer, Session session, Chunks<T> chunks) {
        this.call = call;
        this.writer = writer;
        this.session = session;
        this.chunks = chunks;
        transaction = session.transaction();
        if (!transaction.isOpen() || writer.commitsEach()) {
            undo = Undo.NOT_NEEDED;
        } else {
            undo = transaction.hasSavepoints() ? Undo.SAVEPOINT : transaction.isOwn() ? Undo.REPLAY : Undo.IMPOSSIBLE;
        }
    }

    Undo undo() {
        return undo;
    }

    /** Once the exchange is bound to fail, writing goes on only to list the other failures, where that is cheap. */
    boolean isPointless() {
        return call.hasPendingFailures() && !call.failures().areRejected() && undo != Undo.SAVEPOINT;
    }

    /** Null if they are written. */
    @Nullable
    StepException write(List<Item<T>> items) throws SQLException {
        return write(items, SqlAction.NONE);
    }

    /** @param check follows the write, and may refuse it too */
    @Nullable
    StepException write(List<Item<T>> items, SqlAction check) throws SQLException {
        if (items.isEmpty() || isPointless()) {
            return null;
        } else if (undo == Undo.NOT_NEEDED
                && !anyCommitted
                && call.hasPendingFailures()
                && call.failures().rejected() == 0) {
            // Those that are known by now can still be sent before anything is final.
            throw call.attempts().screened();
        }
        StepException refusal = refusalOf(() -> {
            writer.write(Item.preparedOf(items));
            check.run();
            if (undo == Undo.NOT_NEEDED) {
                transaction.commit();
            }
        });
        if (refusal == null) {
            writer.keep();
            if (undo == Undo.NOT_NEEDED) {
                anyCommitted = true;
                call.attempts().recordCommitted(items.size());
            }
        }
        return refusal;
    }

    /** From now on, {@link #writeChecked} asks the table's constraints first. False if that changes nothing. */
    boolean startChecking() throws SQLException {
        // Where each write commits, the documents before the first bad one are to be stored, and no later one.
        if (constraintsAsked || (undo == Undo.NOT_NEEDED && !call.failures().areRejected())) {
            return false;
        }
        constraintsAsked = true;
        constraints = writer.constraints().filter(check -> !check.isEmpty()).orElse(null);
        return constraints != null;
    }

    /** Refuses the items that break a known constraint, and writes the others. */
    @Nullable
    StepException writeChecked(List<Item<T>> all) throws SQLException {
        List<Item<T>> items = chunks.withoutRefused(all);
        ConstraintCheck.Verdicts verdicts;
        try {
            verdicts = judge(items);
        } catch (SQLException e) {
            StatementException failure = giveUpChecking(e);
            return undo == Undo.REPLAY ? failure : write(items);
        }
        StepException refusal = write(without(verdicts, items));
        if (refusal == null && !isPointless()) {
            verdicts.repeats()
                    .forEach((place, cause) -> chunks.refuse(items.get(place).document(), cause));
        }
        return refusal;
    }

    private ConstraintCheck.Verdicts judge(List<Item<T>> items) throws SQLException {
        ConstraintCheck<T> check = constraints;
        if (check == null || items.size() < 2 || isPointless()) {
            return new ConstraintCheck.Verdicts(Map.of(), Map.of());
        }
        ConstraintCheck.Verdicts verdicts = transaction.undoingOnFailure(() -> check.judge(Item.preparedOf(items)));
        verdicts.certain()
                .forEach((place, cause) -> chunks.refuse(items.get(place).document(), cause));
        return verdicts;
    }

    private List<Item<T>> without(ConstraintCheck.Verdicts verdicts, List<Item<T>> items) {
        return verdicts.certain().isEmpty() && verdicts.repeats().isEmpty()
                ? items
                : IntStream.range(0, items.size())
                        .filter(place -> !verdicts.certain().containsKey(place)
                                && !verdicts.repeats().containsKey(place))
                        .mapToObj(items::get)
                        .toList();
    }

    /** An account may be allowed to write and not to read, and a check's condition may itself fail on a value. */
    private StatementException giveUpChecking(SQLException e) throws SQLException {
        StatementException failure = session.failure(e);
        if (!failure.getKind().blamesSql() && !Blame.isDocuments(failure)) {
            throw failure;
        }
        constraints = null;
        if (undo == Undo.REPLAY) {
            rollback();
        }
        return failure;
    }

    /** Refuses the items that are refused even on their own, and keeps no write. Without savepoints it rolls back. */
    void screen(List<Item<T>> chunk, Predicate<T> standsAlone) throws SQLException {
        List<Item<T>> alone = chunks.withoutRefused(chunk).stream()
                .filter(item -> standsAlone.test(item.prepared()))
                .toList();
        try {
            alone = without(judge(alone), alone);
        } catch (SQLException e) {
            giveUpChecking(e);
        }
        Bisector.bisect(alone, this::tryOut, (item, refusal) -> {
            if (writer.isFinal((StepException) refusal)) {
                refuse(item, refusal);
            }
        });
    }

    private @Nullable StepException tryOut(List<Item<T>> items) throws SQLException {
        try {
            if (!isPointless()) {
                transaction.undoingAlways(() -> {
                    writer.write(Item.preparedOf(items));
                    return items;
                });
            }
            return null;
        } catch (SQLException e) {
            return blamed(session.failure(e));
        } catch (StepException e) {
            return blamed(e);
        }
    }

    void refuse(Item<T> item, RuntimeException refusal) throws SQLException {
        writer.confirm((StepException) refusal);
        chunks.refuse(item.document(), (StepException) refusal);
    }

    /** Null if the action went through; else why not, if the other documents can still go on. */
    @Nullable
    StepException refusalOf(SqlAction action) throws SQLException {
        // A savepoint costs two round trips, and our own transaction needs none while it holds nothing.
        boolean bySavepoint = undo == Undo.SAVEPOINT && !transaction.holdsNothing();
        StepException refusal;
        try {
            if (bySavepoint) {
                transaction.runUndoingOnFailure(action);
            } else {
                action.run();
            }
            return null;
        } catch (SQLException e) {
            refusal = blamed(session.failure(e));
        } catch (StepException e) {
            refusal = blamed(e);
        }
        if (undo == Undo.NOT_NEEDED) {
            transaction.rollback();
        } else if (!bySavepoint) {
            rollback();
        }
        return refusal;
    }

    private StepException blamed(StepException failure) {
        if (!Blame.isDocuments(failure) || undo == Undo.IMPOSSIBLE) {
            throw failure;
        }
        return failure;
    }

    void rollback() throws SQLException {
        transaction.rollback();
        writer.forget();
    }
}
