package io.github.camelvertica.internal.step.isolation;

import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.batch.Bisector;
import io.github.camelvertica.internal.jdbc.Blame;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.spi.ErrorKind;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;

/**
 * Finds the documents that break a constraint which the database checks only at the commit. All are written again, with
 * that check after each part. One that refers to a missing row is tried again later, since a later document may add it.
 */
public final class DeferredRefusals<T> {
    private final Chunks<T> chunks;
    private final Trials<T> trials;
    private final Session session;

    DeferredRefusals(Chunks<T> chunks, Trials<T> trials, Session session) {
        this.chunks = chunks;
        this.trials = trials;
        this.session = session;
    }

    /** Throws what the commit would. A caller's transaction is left alone, since its later steps may yet mend it. */
    public static void check(Session session) throws SQLException {
        Optional<String> check = session.dialect().sessions().checkDeferred();
        if (check.isPresent() && session.transaction().isOwn()) {
            session.update(session.sql().text(check.get()));
        }
    }

    /** Follows a write of all the documents. */
    void find() throws SQLException {
        StepException refusal = trials.refusalOf(() -> check(session));
        if (refusal == null) {
            return;
        }
        trials.rollback();
        // One may have been refused for the key of a document that will now be refused itself.
        chunks.forgetRefusals();
        BitSet waiting = writeAgain(index -> true, false);
        boolean last = false;
        while (!waiting.isEmpty()) {
            BitSet still = writeAgain(waiting::get, last);
            last = still.equals(waiting);
            waiting = still;
        }
        if (!chunks.anyRefused()) {
            // They went in out of their order, which must not be committed.
            throw refusal;
        }
    }

    /** Gives the documents that wait for a row. On the last round none does. */
    private BitSet writeAgain(IntPredicate wanted, boolean last) throws SQLException {
        BitSet waiting = new BitSet();
        for (List<Item<T>> chunk : chunks) {
            Bisector.bisect(
                    chunk.stream().filter(item -> wanted.test(item.index())).toList(),
                    part -> trials.write(part, () -> check(session)),
                    (item, refusal) -> {
                        if (!last && Blame.isOfKind(refusal, ErrorKind.MISSING_REFERENCE)) {
                            waiting.set(item.index());
                        } else {
                            trials.refuse(item, refusal);
                        }
                    });
        }
        return waiting;
    }
}
