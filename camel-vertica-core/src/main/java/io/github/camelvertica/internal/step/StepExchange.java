package io.github.camelvertica.internal.step;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.camel.CommonOptions;
import io.github.camelvertica.camel.InputFormat;
import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.input.Body;
import io.github.camelvertica.internal.input.CsvFormat;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.jdbc.Blame;
import io.github.camelvertica.internal.jdbc.CachedMetadata;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.TableChanges;
import io.github.camelvertica.internal.sql.Placeholder;
import io.github.camelvertica.internal.value.SizeEstimator;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.RuntimeCamelException;
import org.jspecify.annotations.Nullable;

/** One exchange in one step: its database, its documents, and those of them that failed. */
public final class StepExchange {
    private final Step step;
    private final Exchange exchange;
    private final Database database;
    private final long began = System.nanoTime();
    private @Nullable Body body;
    private @Nullable Failures failures;
    private boolean mayStartAgain = true;
    private boolean metadataChecked;
    private boolean bodyHandedOn;
    private boolean isolating;
    private long committed;

    /** Ends an attempt that has left failures pending, so that what it wrote is undone. */
    static final class Screened extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Screened() {
            super(null, null, false, false);
        }
    }

    StepExchange(Step step, Exchange exchange, Database database) {
        this.step = step;
        this.exchange = exchange;
        this.database = database;
    }

    public Step step() {
        return step;
    }

    public Exchange exchange() {
        return exchange;
    }

    /** Equal for each pass through one step, even if {@code toD} has started it anew, and unequal for one URI in two places. */
    Object place() {
        return Arrays.asList(exchange.getExchangeExtension().getHistoryNodeId(), step.label());
    }

    /** By {@code System.nanoTime}. */
    long began() {
        return began;
    }

    public Message message() {
        return exchange.getMessage();
    }

    /** Inside the caller's transaction, if there is one. */
    public Database database() {
        return database;
    }

    public boolean missingAsNull() {
        return step.options().isMissingAsNull();
    }

    /** Says what the body is taken for, unless that has been said. */
    public Body read(Body.Use use) {
        return body != null ? body : read(message(), use);
    }

    Body read(Message message, Body.Use use) {
        CommonOptions options = step.options();
        CsvFormat csv = options.getInputFormat() == InputFormat.csv ? CsvFormat.parse(options.getCsvSeparator()) : null;
        body = new Body(new MessageEnvelope(message, null, csv), use);
        return body;
    }

    /**
     * What a step with these placeholders takes the body for. One with no {@code $path} runs once, unless it reads the
     * headers of many messages.
     *
     * @param merges whether a document that no placeholder reads is still part of the result
     */
    public Body.Use useFor(Collection<Placeholder> placeholders, boolean merges) {
        for (Placeholder placeholder : placeholders) {
            if (!placeholder.isHeader()) {
                return Body.Use.EACH;
            }
        }
        boolean forEach = !placeholders.isEmpty()
                && MessageEnvelope.listsMessages(message().getBody());
        return forEach ? Body.Use.EACH : merges ? Body.Use.ONCE : Body.Use.UNREAD;
    }

    /** After {@link #read}. */
    public Body body() {
        return requireNonNull(body);
    }

    /** Roughly what the body and its documents keep in memory. Counting stops where nothing more would be let in. */
    public long bytes() {
        return bytes(Pipeline.MAX_PENDING_BYTES);
    }

    long bytes(long limit) {
        SizeEstimator size = new SizeEstimator(limit);
        Object content = message().getBody();
        size.add(content);
        if (body != null && !(content instanceof Map) && body.canReadAgain()) {
            for (Iterator<Document> documents = body.iterator(); documents.hasNext() && !size.isFull(); ) {
                size.add(documents.next().content());
            }
        }
        return size.bytes();
    }

    public Failures failures() {
        if (failures == null) {
            failures = new Failures(this);
        }
        return failures;
    }

    /** Whether the body was one document, and that has been rejected. */
    public boolean isRejected() {
        return failures != null && failures.rejected() > 0 && !body().isMany();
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
    public <T extends @Nullable Object> T attempt(Supplier<T> attempt) {
        try {
            return attemptUntilOneStands(attempt);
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

    private <T extends @Nullable Object> T attemptUntilOneStands(Supplier<T> attempt) {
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
        if (hasPendingFailures() && committed == 0 && !(database.isJoined() && settle())) {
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
                && !database.isJoined()
                && body().canReadAgain()
                && (body().isMany() || failures().areRejected());
    }

    public boolean hasPendingFailures() {
        return failures != null && failures.anyPending();
    }

    void forgetPendingFailures() {
        if (failures != null) {
            failures.forgetPending();
        }
    }

    /** False if the failures were dropped, because they may have come from old types. */
    private boolean settle() {
        if (failures == null || !failures.anyPending()) {
            return true;
        } else if (failures.mayBeOfOldTypes() && typesHaveChanged()) {
            failures.forgetPending();
            return false;
        }
        failures.settle();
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
        if (metadataChecked || database.isDoomed()) {
            return false;
        }
        metadataChecked = true;
        boolean changed = false;
        for (CachedMetadata<?> metadata : step.operation().metadata()) {
            changed |= metadata.changedSince(began, database);
        }
        return changed && mayStartAgain;
    }

    /** Waits for the pipelined writes of ours to the step's tables. */
    public void awaitPendingWrites() {
        step.awaitPendingWrites(null);
    }

    /** Says that these tables may have changed, so that lookups forget them. Call it after any attempt to write. */
    void recordWrite(Set<String> tables) {
        database.changes().record(tables);
        if (database.isJoined()) {
            // Until the commit, other exchanges still read the old rows, and may cache them.
            RouteTransaction.afterItEnds(exchange, new Written(database.changes(), tables));
        }
    }

    /** Says that DDL of ours has run, so that every step describes its tables again. */
    public void recordSchemaChange() {
        database.changes().recordSchemaChange();
        if (database.isJoined()) {
            RouteTransaction.afterItEnds(exchange, database.changes()::recordSchemaChange);
        }
    }

    /** Equal for equal tables, so that a transaction keeps one however many exchanges write in it. */
    private record Written(TableChanges changes, Set<String> tables) implements Runnable {
        @Override
        public void run() {
            changes.record(tables);
        }
    }

    /** Keeps the exchange from later steps. The other parts of its split go on. */
    public void stopRoute() {
        SplitParts.stopOnly(exchange);
    }

    /** Runs the action when the exchange ends, in whichever way. */
    public void whenDone(Runnable action) {
        exchange.getExchangeExtension().addOnCompletion(new WhenDone(action));
    }

    /** Keeps the body open until the exchange ends, for a result that reads it later. */
    void handBodyOn() {
        bodyHandedOn = true;
        whenDone(body()::close);
    }

    /** Does the whole step on this thread, after the writes that it must see. */
    void run() {
        runToItsEnd(() -> {
            awaitPendingWrites();
            step.operation().run(this);
        });
    }

    /** Does the last of the step's work, sets its failure on the exchange, and closes this. */
    void runToItsEnd(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException e) {
            // The catalog needs a connection, which a transaction may leave none of.
            exchange.setException(step.explain(e, !database.isJoined()));
            Poll.stepFailed(exchange);
        } catch (Error e) {
            exchange.setException(e);
        } finally {
            close();
        }
    }

    private void close() {
        forgetPendingFailures();
        if (body != null && !bodyHandedOn) {
            body.close();
        }
    }
}
