package io.github.camelvertica.internal.step;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.input.ReadOnce;
import io.github.camelvertica.internal.input.RowStream;
import io.github.camelvertica.internal.jdbc.Blame;
import io.github.camelvertica.internal.jdbc.Execution;
import io.github.camelvertica.internal.jdbc.Intent;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.jdbc.StatementException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * Result documents, read from the database as they are asked for. It holds a connection until it is exhausted, closed
 * or fails. After a close or a failure, reading throws: it never just ends early.
 */
final class ResultStream implements RowStream {
    private final StepExchange call;
    private final Iterator<Document> documents;
    private final ResultWriter.RowSource source;
    private final ResultShape shape;
    private final int chunkSize;
    private final StreamHolder holder;

    private Session session;
    private boolean connected = true;
    private @Nullable Execution execution;
    private Columns columns = Columns.NONE;
    private Map<?, ?> input = Map.of();

    private @Nullable Object next;
    private long rows;
    private boolean exhausted;
    private boolean closed;
    private boolean given;
    private boolean takenWhole;

    /** Runs the query for the first document, so that a mistake fails the step that made it. */
    ResultStream(StepExchange call, Session session, ResultWriter.RowSource source, ResultShape shape)
            throws SQLException {
        this.call = call;
        this.session = session;
        this.source = source;
        this.shape = shape;
        chunkSize = shape.chunkSize();
        holder = new StreamHolder(call.exchange(), this::close);
        documents = call.body().iterator();
        try {
            next = read();
        } catch (SQLException | RuntimeException e) {
            closeExecution();
            this.session.transaction().abandon();
            throw e;
        }
        call.exchange().getExchangeExtension().addOnCompletion(holder);
    }

    @Override
    public Columns columns() {
        return columns;
    }

    @Override
    public synchronized boolean hasNext() {
        checkNotTakenWhole();
        boolean more = hasMore();
        // Only at the end, since a look at the headers for each row would slow the stream.
        if (!more && given && holder.wasRedelivered()) {
            throw ReadOnce.alreadyRead();
        }
        return more;
    }

    private synchronized boolean hasMore() {
        if (exhausted) {
            return false;
        }
        if (!closed && given && holder.isDraining()) {
            close();
        }
        try {
            if (closed) {
                throw new StatementException(
                        "The stream is closed, because its exchange ended or failed.",
                        "Read it in the route that opened it, or use outputType=SelectList to hand the rows on.");
            } else if (next == null) {
                next = readOrFail();
            }
            return next != null;
        } catch (RuntimeException e) {
            release();
            throw call.step().explain(e, false);
        }
    }

    /** A document, or a list of them if there is a chunk size. */
    @Override
    public synchronized Object next() {
        checkNotTakenWhole();
        return nextElement();
    }

    @Override
    public synchronized Iterator<Object> takeWhole() {
        if (given) {
            throw ReadOnce.alreadyRead();
        }
        takenWhole = !exhausted;
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return hasMore();
            }

            @Override
            public Object next() {
                return nextElement();
            }
        };
    }

    private void checkNotTakenWhole() {
        if (takenWhole) {
            throw ReadOnce.alreadyRead();
        }
    }

    private synchronized Object nextElement() {
        if (chunkSize == 0) {
            return take();
        }
        List<Object> chunk = new ArrayList<>();
        do {
            chunk.add(take());
        } while (chunk.size() < chunkSize && hasMore());
        return chunk;
    }

    private Object take() {
        if (next == null && !hasMore()) {
            throw new NoSuchElementException();
        } else if (!given) {
            given = true;
            holder.readingBegins();
        }
        Object result = requireNonNull(next);
        next = null;
        return result;
    }

    /** How many rows the database has given so far. */
    synchronized long rows() {
        return rows;
    }

    private Object output(Row row) {
        Object output = shape.output(input, row);
        rows++;
        return output;
    }

    private @Nullable Object readOrFail() {
        try {
            return read();
        } catch (SQLException e) {
            throw session.failure(e);
        }
    }

    private @Nullable Object read() throws SQLException {
        while (execution != null || documents.hasNext()) {
            if (execution == null) {
                if (call.failures().areRejected()) {
                    // A reject rolls back, and must not undo what the queries of earlier documents wrote.
                    session.transaction().commit();
                }
                Object first = firstRowOf(documents.next());
                if (first != null) {
                    return first;
                }
                continue;
            }
            Row row = execution.nextRow();
            if (row != null) {
                return output(row);
            }
            closeExecution();
        }
        session.transaction().commit();
        session.transaction().close();
        exhausted = true;
        release();
        return null;
    }

    /** Null if the document gives none. Until it has given one, it can still be rejected. */
    private @Nullable Object firstRowOf(Document document) {
        Object first = call.attempts().make(() -> open(document));
        if (!call.failures().areRejected()) {
            // The documents share a transaction, so no later one can be tried again alone.
            call.attempts().forbidStartingAgain();
        }
        return first;
    }

    private @Nullable Object open(Document document) {
        if (!connected) {
            session = call.database().start(Intent.STREAM, another -> another);
            connected = true;
        }
        try {
            input = document.fields();
            execution = source.open(document, session);
            columns = execution.columns();
            Execution.checkLabels(columns);
            Row row = execution.nextRow();
            if (row != null) {
                return output(row);
            }
            closeExecution();
            return shape.whenEmpty(input);
        } catch (SQLException e) {
            return fail(document, session.failure(e));
        } catch (DocumentException e) {
            return fail(document, e);
        }
    }

    /** Gives the connection back, since reading the types again needs one, and so may the reject route. */
    private @Nullable Object fail(Document document, StepException cause) {
        closeExecution();
        connected = false;
        boolean undone = !session.transaction().failureDoomsCaller() || cause instanceof DocumentException;
        if (!call.failures().areRejected() || !undone || !Blame.isDocuments(cause)) {
            session.transaction().abandon();
            throw cause;
        }
        session.transaction().forbidRetry();
        session.transaction().close();
        call.failures().add(document, cause instanceof StatementException refusal ? source.confirm(refusal) : cause);
        return null;
    }

    /** Gives the connection back. A query with rows left is cancelled. */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closeExecution();
        try {
            // The query may have called a function that writes.
            session.transaction().commit();
            session.transaction().close();
        } catch (SQLException e) {
            throw session.failure(e);
        } finally {
            release();
        }
    }

    private void release() {
        if (!closed) {
            closed = true;
            next = null;
            closeExecution();
            session.transaction().abandon();
            call.body().close();
        }
    }

    private void closeExecution() {
        if (execution != null) {
            execution.close();
            execution = null;
        }
    }

    @Override
    public String toString() {
        return "Stream of rows (" + columns + ")";
    }
}
