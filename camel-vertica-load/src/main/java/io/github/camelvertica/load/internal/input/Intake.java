package io.github.camelvertica.load.internal.input;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.value.SizeEstimator;
import io.github.camelvertica.load.internal.Load;
import io.github.camelvertica.load.internal.Progress;
import io.github.camelvertica.spi.Loader;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One reading of a load's documents as rows. A document that cannot be converted fails. The first rows are held, so that
 * a small load can be told from a large one before anything is written.
 */
public final class Intake implements Loader.Rows {
    /** The most documents of a small load. */
    public static final int FEW = 1_000;

    /** Gives a document's row, or throws a {@link DocumentException}. */
    @FunctionalInterface
    public interface Converter {
        @Nullable
        Object[] rowOf(Document document);
    }

    private final Load load;
    private final Input input;
    private final Converter converter;
    private final Progress progress;
    private final Iterator<Document> documents;
    private final List<@Nullable Object[]> held = new ArrayList<>();
    private final boolean whole;
    private long count;

    /** @param small whether the documents are known to fit in memory, however many they are */
    public Intake(Load load, Input input, Converter converter, Progress progress, boolean small) {
        this.load = load;
        this.input = input;
        this.converter = converter;
        this.progress = progress;
        progress.start("sent");
        documents = input.iterator();
        SizeEstimator size = new SizeEstimator();
        while ((small || (held.size() < FEW && !size.isFull())) && documents.hasNext()) {
            @Nullable Object[] row = next();
            if (row != null) {
                held.add(row);
                size.add(Arrays.asList(row));
            }
        }
        whole = !documents.hasNext();
    }

    /** The first rows. */
    public List<@Nullable Object[]> held() {
        return held;
    }

    /** Whether the {@link #held} rows are all that there are. */
    public boolean isSmall() {
        return whole;
    }

    /** Ends with {@link #finish}. */
    @Override
    public void sendTo(Loader.RowSink sink) throws SQLException {
        Loader.Rows.of(held).sendTo(sink);
        while (documents.hasNext()) {
            @Nullable Object[] row = next();
            if (row != null) {
                sink.accept(row);
            }
        }
        finish();
    }

    /** Reads what is left, and ends the attempt if documents have failed, unless their rejects can be sent at once. */
    public void finish() {
        readRest();
        input.settle();
        if (count == 0) {
            load.refuseIfItEmptiesTheTable();
        }
    }

    /** Finds the failures among the documents that are left, and drops their rows. */
    public void readRest() {
        while (documents.hasNext()) {
            next();
        }
    }

    /** Null if there is no row to write. The rest of a doomed attempt is read only to find every failure. */
    private @Nullable Object @Nullable [] next() {
        Document document = documents.next();
        @Nullable Object[] row;
        try {
            row = converter.rowOf(document);
        } catch (DocumentException e) {
            input.fail(document, e);
            return null;
        }
        count++;
        progress.count();
        return input.isDoomed() ? null : row;
    }

    /** The documents that have been converted. */
    public long count() {
        return count;
    }
}
