package io.github.camelvertica.internal.step.isolation;

import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.batch.Bisector;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.step.StepExchange;
import io.github.camelvertica.internal.support.Slices;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Predicate;

/**
 * Writes an exchange's documents in chunks, and adds to its failures each one that the database would refuse if they
 * came one after another. The others are written, once each, when it returns.
 *
 * <p>A clean chunk is one write. After a refusal the table's constraints are asked about whole chunks, and only what
 * they do not explain is bisected. Without savepoints a refusal also undoes the earlier chunks, which are then read and
 * written again, so the body must be one that can be read again.
 */
public final class Isolation<T> {
    private final StepExchange call;
    private final IsolatedWriter<T> writer;
    private final Session session;
    private final Chunks<T> chunks;
    private final Trials<T> trials;

    /** Without savepoints: whether each document has been tried on its own, and which are now written one by one. */
    private boolean screened;

    private int singlyFrom;
    private int singlyUntil = -1;

    public Isolation(StepExchange call, IsolatedWriter<T> writer, Session session) {
        this.call = call;
        this.writer = writer;
        this.session = session;
        chunks = new Chunks<>(call, writer);
        trials = new Trials<>(call, writer, session, chunks);
    }

    public void write() throws SQLException {
        if (trials.undo() == Trials.Undo.REPLAY) {
            boolean written = false;
            while (!written) {
                written = writeFromTheStart();
            }
            return;
        }
        for (List<Item<T>> chunk : chunks) {
            writeUndoing(chunk);
        }
        if ((call.attempts().isIsolating()
                        || (chunks.anyRefused() && call.body().canReadAgain()))
                && trials.undo() == Trials.Undo.SAVEPOINT
                && session.dialect().sessions().checkDeferred().isPresent()) {
            new DeferredRefusals<>(chunks, trials, session).find();
        }
    }

    private void writeUndoing(List<Item<T>> chunk) throws SQLException {
        if (chunk.size() > 1) {
            if (trials.writeChecked(chunk) == null || (trials.startChecking() && trials.writeChecked(chunk) == null)) {
                return;
            }
            // Bisecting keeps a write for each run of good documents, and they could be more than the limit.
            if (session.dialect().writesPerTransaction().isPresent() && trials.undo() == Trials.Undo.SAVEPOINT) {
                trials.screen(chunk, writer.standsAlone());
                if (trials.writeChecked(chunk) == null) {
                    return;
                }
            }
        }
        Bisector.bisect(chunks.withoutRefused(chunk), trials::write, trials::refuse);
    }

    /** False if a refusal has rolled the transaction back. Each such pass leaves the next one better informed. */
    private boolean writeFromTheStart() throws SQLException {
        boolean anyWritten = false;
        for (List<Item<T>> chunk : chunks) {
            for (List<Item<T>> part : partsOf(chunk)) {
                StepException refusal = trials.writeChecked(part);
                if (refusal == null) {
                    anyWritten = true;
                } else if (part.size() > 1) {
                    learnWhy(part);
                    return false;
                } else {
                    trials.refuse(part.get(0), refusal);
                    singlyFrom = Math.max(singlyFrom, part.get(0).index());
                    if (anyWritten && !trials.isPointless()) {
                        screenOnce();
                        return false;
                    }
                }
            }
        }
        return true;
    }

    /** From the cheapest way to the dearest. Halving would fail at each level, and each failure costs a replay. */
    private void learnWhy(List<Item<T>> refused) throws SQLException {
        if (!trials.startChecking() && !screenOnce()) {
            // The stretch grows while none of it is refused, since rows that pass only singly may fill every chunk.
            int passed = Math.max(0, singlyUntil - singlyFrom + 1);
            singlyFrom = refused.get(0).index();
            singlyUntil = Math.max(singlyUntil, refused.get(refused.size() - 1).index() + passed);
        }
    }

    private boolean screenOnce() throws SQLException {
        if (screened) {
            return false;
        }
        screened = true;
        Predicate<T> standsAlone = writer.standsAlone();
        for (List<Item<T>> chunk : chunks) {
            trials.screen(chunk, standsAlone);
        }
        return true;
    }

    private List<List<Item<T>>> partsOf(List<Item<T>> chunk) {
        return Slices.runsOf(chunk, (before, item) -> !goesSingly(before) && !goesSingly(item));
    }

    private boolean goesSingly(Item<T> item) {
        return item.index() >= singlyFrom && item.index() <= singlyUntil;
    }
}
