package io.github.camelvertica.internal.step;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.input.Documents;
import io.github.camelvertica.internal.jdbc.Execution;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.jdbc.StatementException;
import java.io.Closeable;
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
public final class ResultStream implements Iterator<Object>, Closeable {
    /** The exchange that a stream belongs to. */
    public interface Owner {
        /** Whether it has failed, so that nobody wants the remaining rows. */
        boolean hasFailed();

        /** Sees a failure before the reader does. */
        RuntimeException explain(RuntimeException failure);
    }

    private final Session session;
    private final Documents documents;
    private final RowSource source;
    private final ResultShape shape;
    private final int chunkSize;
    private final Owner owner;

    private @Nullable Execution execution;
    private Columns columns = Columns.NONE;
    private Map<?, ?> input = Map.of();
    private boolean gaveRows;
    private @Nullable Row next;
    private boolean exhausted;
    private boolean closed;

    /**
     * Runs the query for the first document, so that a mistake fails the step that made it.
     *
     * @param chunkSize 0 for single documents
     */
    public ResultStream(
            Session session, Documents documents, RowSource source, ResultShape shape, int chunkSize, Owner owner)
            throws SQLException {
        this.session = session;
        this.documents = documents;
        this.source = source;
        this.shape = shape;
        this.chunkSize = chunkSize;
        this.owner = owner;
        try {
            next = read();
        } catch (SQLException | RuntimeException e) {
            closeExecution();
            throw e;
        }
    }

    /** The query's columns, which are known even if it has no rows. */
    public Columns columns() {
        return columns;
    }

    @Override
    public synchronized boolean hasNext() {
        if (exhausted) {
            return false;
        }
        if (!closed && owner.hasFailed()) {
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
            throw owner.explain(e);
        }
    }

    /** A document, or a list of them if there is a chunk size. */
    @Override
    public synchronized Object next() {
        if (chunkSize == 0) {
            return take();
        }
        List<Row> chunk = new ArrayList<>();
        do {
            chunk.add(take());
        } while (chunk.size() < chunkSize && hasNext());
        return chunk;
    }

    private Row take() {
        if (next == null && !hasNext()) {
            throw new NoSuchElementException();
        }
        Row row = requireNonNull(next);
        next = null;
        return row;
    }

    private @Nullable Row readOrFail() {
        try {
            return read();
        } catch (SQLException e) {
            throw session.failure(e);
        }
    }

    private @Nullable Row read() throws SQLException {
        while (execution != null || documents.hasNext()) {
            if (execution == null) {
                Document document = documents.next();
                input = document.fields();
                gaveRows = false;
                execution = source.open(document, session);
                columns = execution.columns();
                Execution.checkLabels(columns);
            }
            Row row = execution.nextRow();
            if (row != null) {
                gaveRows = true;
                return shape.merge().merge(input, row);
            }
            closeExecution();
            Row inPlaceOfRows = gaveRows ? null : shape.whenEmpty(input);
            if (inPlaceOfRows != null) {
                return inPlaceOfRows;
            }
        }
        session.transaction().commit();
        exhausted = true;
        release();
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

            documents.close();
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
