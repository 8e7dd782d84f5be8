package io.github.camelvertica.internal.step;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.camel.CommonOptions;
import io.github.camelvertica.camel.InputFormat;
import io.github.camelvertica.internal.input.Body;
import io.github.camelvertica.internal.input.CsvFormat;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.TableChanges;
import io.github.camelvertica.internal.sql.Placeholder;
import io.github.camelvertica.internal.value.SizeEstimator;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** One exchange in one step: its database, its documents, and those of them that failed. */
public final class StepExchange {
    private final Step step;
    private final Exchange exchange;
    private final Database database;
    private final long began = System.nanoTime();
    private final Attempts attempts = new Attempts(this);
    private @Nullable Body body;
    private @Nullable Failures failures;
    private boolean bodyHandedOn;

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

    /** Unlike {@link #failures}, it costs a clean exchange nothing. */
    public boolean hasPendingFailures() {
        return failures != null && failures.anyPending();
    }

    /** Whether the body was one document, and that has been rejected. */
    public boolean isRejected() {
        return failures != null && failures.rejected() > 0 && !body().isMany();
    }

    public Attempts attempts() {
        return attempts;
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
        SplitParts.stopOnly(exchange, () -> step.positionIn(exchange).isInSplit());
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
            Poll.stepPassed(this);
        } catch (RuntimeException e) {
            // The catalog needs a connection, which a transaction may leave none of.
            exchange.setException(step.explain(e, !database.isJoined()));
            Poll.stepFailed(this);
        } catch (Error e) {
            exchange.setException(e);
        } finally {
            close();
        }
    }

    private void close() {
        attempts.forgetPendingFailures();
        if (body != null && !bodyHandedOn) {
            body.close();
        }
    }
}
