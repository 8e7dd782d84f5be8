package io.github.camelvertica.internal.step.isolation;

import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.jdbc.Blame;
import io.github.camelvertica.spi.ErrorKind;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Writes documents for an {@link Isolation}, some at a time.
 *
 * @param <T> a document that is ready to be written
 */
public interface IsolatedWriter<T> {
    int USUAL_CHUNK = 5_000;

    /**
     * It may be called several times for one document.
     *
     * @return null if the document is to be passed over
     * @throws DocumentException if the document is at fault in a way that shows without the database
     */
    @Nullable
    T prepare(Document document);

    /** Writes them as one after another would be. The write may be undone whether or not this throws. */
    void write(List<T> items) throws SQLException;

    /** Says that the latest write stands. */
    default void keep() {}

    /** Says that the transaction has been rolled back, and with it every write that stood. */
    default void forget() {}

    /** The most items in one write. */
    default int chunkSize() {
        return USUAL_CHUNK;
    }

    /** The arrays, lists and values that make up an item's size. */
    default Object valuesOf(T item) {
        return item;
    }

    /** Whether a write commits, so that it cannot be undone. */
    default boolean commitsEach() {
        return false;
    }

    /** Present if each item adds one row to a table. It is asked for once the database has refused something. */
    default Optional<ConstraintCheck<T>> constraints() throws SQLException {
        return Optional.empty();
    }

    /** A new test, which is shown items in their order: whether the earlier ones cannot affect this one's rows. */
    Predicate<T> standsAlone() throws SQLException;

    /** Whether an item that {@link #standsAlone}, and is refused so on its own, would also be after the earlier ones. */
    default boolean isFinal(StepException refusal) throws SQLException {
        return !Blame.isOfKind(refusal, ErrorKind.MISSING_REFERENCE);
    }

    /** Throws if one item's refusal, which has been undone, must fail the exchange. Without savepoints it may roll back. */
    void confirm(StepException refusal) throws SQLException;
}
