package io.github.camelvertica.internal.step;

import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.jdbc.Blame;
import io.github.camelvertica.internal.jdbc.CachedMetadata;
import java.util.function.Supplier;
import org.apache.camel.RuntimeCamelException;
import org.jspecify.annotations.Nullable;

/** The attempts at one exchange in one step: when another is made, and what becomes of the documents that failed. */
public final class Attempts {
    private final StepExchange call;
    private boolean mayStartAgain = true;
    private boolean metadataChecked;
    private boolean isolating;
    private long committed;

    /** Ends an attempt that has left failures pending, so that what it wrote is undone. */
    static final class Screened extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Screened() {
            super(null, null, false, false);
        }
    }

    Attempts(StepExchange call) {
        this.call = call;
    }

    /**
     * Makes attempts until one stands, and settles the failures that it leaves. This is the failure policy of every step:
     *
     * <ul>
     *   <li>Before a value is blamed, the step's types are read again. If they have changed, it starts again.
     *   <li>Failed documents go to {@code rejectUri}, or fail the exchange. An attempt has given its connection back by
     *       then, so a reject route can use the same pool and the same table.
     *   <li>An attempt that ended in {@link #beforeCommit} is made again, without the documents that were rejected.
     * </ul>
     */
    public <T extends @Nullable Object> T make(Supplier<T> attempt) {
        try {
            return untilOneStands(attempt);
        } catch (RuntimeException e) {
            if (committed == 0) {
                throw e;
            }
            String progress = committed + " of the documents stayed committed.";
            // The source's own failure, or the reject route's, has no room for a detail.
            throw e instanceof StepException ours
                    ? ours.withDetail(progress)
                    : new RuntimeCamelException("The step failed half-way; see the cause. " + progress, e);
        }
    }

    private <T extends @Nullable Object> T untilOneStands(Supplier<T> attempt) {
        while (true) {
            try {
                T result = attempt.get();
                if (settle()) {
                    return result;
                }
            } catch (Screened undone) {
                settle();
            } catch (StepException e) {
                if (!Blame.mayBeOfOldTypes(e) || !typesHaveChanged()) {
                    throw e;
                }
                forgetPendingFailures();
            }
        }
    }

    /**
     * A write calls this before anything of it becomes final. If documents have failed, the attempt ends here, and the next
     * is without them. In the caller's transaction the rejects are sent at once, and the attempt goes on.
     */
    public void beforeCommit() {
        if (call.hasPendingFailures() && committed == 0 && !(call.database().isJoined() && settle())) {
            throw new Screened();
        }
    }

    /** What to throw to end an attempt that has failures pending, and undo all that it wrote, also in the caller's transaction. */
    public RuntimeException screened() {
        return new Screened();
    }

    /**
     * Says that a part of the write has committed, as each does without a transaction. The attempt then runs to its end
     * and stands, and its rejects follow it.
     */
    public void recordCommitted(int documents) {
        committed += documents;
    }

    /** Whether an earlier attempt could not write the documents as a whole, so that this one is to take the careful way. */
    public boolean isIsolating() {
        return isolating;
    }

    /** What to throw to undo an attempt, and make the next one {@linkplain #isIsolating isolate}. */
    public RuntimeException isolate() {
        isolating = true;
        forgetPendingFailures();
        return new Screened();
    }

    /** Whether such an attempt can still be made, and could do better: tell more of a refusal, for example. */
    public boolean mayIsolate() {
        return !isolating
                && mayStartAgain
                && !call.database().isJoined()
                && call.body().canReadAgain()
                && (call.body().isMany() || call.failures().areRejected());
    }

    void forgetPendingFailures() {
        if (call.hasPendingFailures()) {
            call.failures().forgetPending();
        }
    }

    /** False if the failures were dropped, because they may have come from old types. */
    private boolean settle() {
        if (!call.hasPendingFailures()) {
            return true;
        } else if (call.failures().mayBeOfOldTypes() && typesHaveChanged()) {
            call.failures().forgetPending();
            return false;
        }
        call.failures().settle();
        return true;
    }

    boolean mayStartAgain() {
        return mayStartAgain;
    }

    /** Says that something has been committed or used up, so that the step cannot start again. */
    void forbidStartingAgain() {
        mayStartAgain = false;
    }

    /** Reads the step's types again, once for an exchange. True if they have changed and the step may start again. */
    boolean typesHaveChanged() {
        if (metadataChecked || call.database().isDoomed()) {
            return false;
        }
        metadataChecked = true;
        boolean changed = false;
        for (CachedMetadata<?> metadata : call.step().operation().metadata()) {
            changed |= metadata.changedSince(call.began(), call.database());
        }
        return changed && mayStartAgain;
    }
}
