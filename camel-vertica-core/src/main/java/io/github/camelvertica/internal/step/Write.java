package io.github.camelvertica.internal.step;

import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.Intent;
import io.github.camelvertica.internal.jdbc.Session;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** What a step that writes does inside the transaction that a {@link WriteRunner} gives it. */
public interface Write<R> {
    /** The tables that it may change, as {@link TableChanges} names them. */
    Set<String> tables();

    /**
     * Whether this exchange is small, and the statements are ones whose result does not depend on sharing a transaction
     * with those of other exchanges. Its body has been read, and can be read again.
     */
    boolean canShare(StepExchange call);

    /** Comes first, on the exchange's own thread. It throws if the exchange must not be written. */
    default void admit(StepExchange call) {}

    /** Whether an exchange counts as written once a later one is, so that none may overtake a redelivery. */
    default boolean skipsWhatIsOvertaken() {
        return false;
    }

    /** What the connection must be set to, for one exchange or several. */
    default Intent intent(List<StepExchange> calls) {
        return Intent.TRANSACTION;
    }

    /** Runs an attempt, for a write that must hold a lock from before its transaction until after it. */
    default <T> T around(Database database, Supplier<T> attempt) {
        return attempt.get();
    }

    /**
     * Writes the documents of each exchange's body, as if one exchange after another, and gives a result for each.
     *
     * <p>A document at fault goes into its exchange's {@link Failures}. The runner then undoes the attempt, settles them
     * and calls this again without them, so the body may have no document left. Whatever cannot be undone must come after
     * {@link Attempts#beforeCommit}. Several exchanges come together only if they {@link #canShare}; they are all
     * written or none, and if one of them is at fault this may just throw.
     */
    List<R> write(List<StepExchange> calls, Session session) throws SQLException;

    /** The result of an exchange whose documents a checkpoint has all skipped. It is not given to {@link #write}. */
    R resultOfNothing(StepExchange call);

    /** Whether it replaces stored rows with the documents, so that a checkpoint may skip all of them or none. */
    default boolean needsEveryDocument() {
        return false;
    }

    /** @throws StatementException if it would commit before its end, so that a checkpoint could not commit with it */
    default void checkOneCommit() {}

    /** Whether a refusal that has named no document is worth an attempt that {@link Attempts#isIsolating}. */
    default boolean isolates(StepExchange call) {
        return true;
    }

    /** Puts a result on its exchange, after the commit. */
    void deliver(StepExchange call, R result);
}
