package io.github.camelvertica.execute.internal.batch;

import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.input.Document;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * Writes many documents, some at a time.
 *
 * @param <T> a document that is ready to be written
 */
public interface ChunkWriter<T> extends AutoCloseable {
    /** @throws DocumentException if the document is at fault in a way that shows without the database */
    T prepare(Document document);

    /** Counts a prepared document into the chunk that is being gathered, and says whether that is now full. */
    boolean fills(T prepared);

    /** Writes them. If it throws, it has recorded nothing of them, and the caller undoes what they wrote. */
    void write(List<T> chunk) throws SQLException;

    /** Writes documents and records nothing of them, for a caller that will roll back. */
    @FunctionalInterface
    interface Trial<T> {
        void write(List<T> chunk) throws SQLException;
    }

    /** Present if the documents only add rows, so that {@link Screening} holds for them. */
    default Optional<Trial<T>> trial() {
        return Optional.empty();
    }

    /** Writes again all that it has written, after a rollback. */
    void replay() throws SQLException;

    /** Whether the last write failed after a part of it was committed. */
    boolean failedHalfWay();

    /** Adds what it knows of the last write to its failure. */
    StepException explain(StepException failure);

    @Override
    void close();
}
