package io.github.camelvertica.execute.internal.batch;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.document.StepException;
import io.github.camelvertica.execute.internal.script.Script;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.jdbc.Blame;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.step.Failures;
import io.github.camelvertica.internal.step.StepExchange;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.camel.RuntimeCamelException;
import org.jspecify.annotations.Nullable;

/**
 * Writes many documents, and finds those that the database refuses. A chunk that fails is undone and written again in
 * parts, down to the single document, which then has a reason of its own. No good document is written twice.
 */
public final class ManyDocuments<T> {
    /** How a failed write is undone. */
    public enum Undo {
        /** Each write commits alone, or not at all. */
        NOT_NEEDED,
        SAVEPOINT,
        /** The transaction is rolled back, and all that it held is written again. */
        REPLAY,
        /** The transaction is the route's, and is lost. */
        IMPOSSIBLE;

        public static Undo of(Script script, Session session) {
            if (!session.transaction().isOpen() || script.commits()) {
                return NOT_NEEDED;
            }
            return session.transaction().hasSavepoints()
                    ? SAVEPOINT
                    : session.transaction().isOwn() ? REPLAY : IMPOSSIBLE;
        }
    }

    private final ChunkWriter<T> writer;
    private final Session session;
    private final Undo undo;
    private final StepExchange call;
    private final Failures failures;
    private long committed;
    private boolean anyWritten;

    public ManyDocuments(ChunkWriter<T> writer, Session session, Undo undo, StepExchange call) {
        this.writer = writer;
        this.session = session;
        this.undo = undo;
        this.call = call;
        failures = call.failures();
    }

    public void write(Iterator<Document> documents) throws SQLException {
        try (writer) {
            List<Document> sources = new ArrayList<>();
            List<T> chunk = new ArrayList<>();
            while (documents.hasNext()) {
                Document document = documents.next();
                T prepared;
                try {
                    prepared = writer.prepare(document);
                } catch (DocumentException e) {
                    failures.add(document, e);
                    continue;
                }
                sources.add(document);
                chunk.add(prepared);
                if (writer.fills(prepared)) {
                    writeChunk(sources, chunk);
                    sources.clear();
                    chunk.clear();
                }
            }
            writeChunk(sources, chunk);
            settleIfCommitting();
        } catch (SQLException e) {
            throw withProgress(session.failure(e));
        } catch (StepException e) {
            throw withProgress(e);
        } catch (RuntimeException e) {
            // The source's own failure, or the reject route's, has no room for what stayed.
            throw committed == 0
                    ? e
                    : new RuntimeCamelException("Writing stopped half-way; see the cause. " + progress(), e);
        }
    }

    private void writeChunk(List<Document> sources, List<T> chunk) throws SQLException {
        ChunkWriter.Trial<T> trial = undo == Undo.REPLAY ? writer.trial().orElse(null) : null;
        if (trial == null || chunk.size() < 2) {
            write(sources, chunk);
        } else if (!isPointless() && attempt(chunk) != null) {
            // One replay for the chunk, in place of one for each document that is refused.
            session.transaction().rollback();
            Screening<T> screening = new Screening<>(trial, session, failures);
            screening.screen(sources, chunk);
            if (!isPointless()) {
                writer.replay();
                write(screening.passedSources, screening.passed);
            }
        }
    }

    /** Once the exchange is bound to fail, writing goes on only to list the other failures, where that is free. */
    private boolean isPointless() {
        return failures.count() > 0 && !failures.areRejected() && undo != Undo.SAVEPOINT;
    }

    private void write(List<Document> sources, List<T> chunk) throws SQLException {
        if (chunk.isEmpty() || isPointless()) {
            return;
        }
        StepException refusal = attempt(chunk);
        if (refusal == null) {
            return;
        } else if (chunk.size() == 1) {
            failures.add(sources.get(0), refusal);
        }
        if (undo == Undo.REPLAY && (chunk.size() > 1 || failures.areRejected())) {
            session.transaction().rollback();
            writer.replay();
        }
        // Halving fails again at each level, and a replay for each of those would cost more than single writes do.
        int part = undo == Undo.REPLAY ? 1 : (chunk.size() + 1) / 2;
        for (int start = 0; chunk.size() > 1 && start < chunk.size(); start += part) {
            int end = Math.min(start + part, chunk.size());
            write(sources.subList(start, end), chunk.subList(start, end));
        }
    }

    /** Null if the chunk is written; else why it is not, if the other documents can still go on. */
    private @Nullable StepException attempt(List<T> chunk) throws SQLException {
        if (failures.areRejected()) {
            settleIfCommitting();
        }
        StepException failure;
        // A savepoint costs two round trips, and our own transaction needs none while it holds nothing.
        boolean byRollback = undo == Undo.NOT_NEEDED
                || (undo == Undo.SAVEPOINT && session.transaction().isOwn() && !anyWritten);
        try {
            if (undo == Undo.SAVEPOINT && !byRollback) {
                session.transaction().undoingOnFailure(() -> written(chunk));
            } else {
                written(chunk);
            }
            return null;
        } catch (SQLException e) {
            failure = session.failure(e);
        } catch (StepException e) {
            failure = e;
        }
        failure = writer.explain(failure);
        if (!Blame.isDocuments(failure) || undo == Undo.IMPOSSIBLE || writer.failedHalfWay()) {
            throw failure;
        } else if (byRollback) {
            session.transaction().rollback();
        }
        return failure;
    }

    /** Where each write commits, the rejects before it cannot wait for the end of the attempt. */
    private void settleIfCommitting() {
        if (undo == Undo.NOT_NEEDED && call.hasPendingFailures()) {
            session.transaction().forbidRetry();
            call.settleNow();
        }
    }

    private List<T> written(List<T> chunk) throws SQLException {
        writer.write(chunk);
        anyWritten = true;
        if (undo == Undo.NOT_NEEDED) {
            session.transaction().commit();
            committed += chunk.size();
        }
        return chunk;
    }

    private StepException withProgress(StepException failure) {
        return committed > 0 ? failure.withDetail(progress()) : failure;
    }

    private String progress() {
        return committed + " of the earlier documents stayed committed.";
    }
}
