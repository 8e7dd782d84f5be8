package io.github.camelvertica.internal.step.isolation;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.step.StepExchange;
import io.github.camelvertica.internal.value.SizeEstimator;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An exchange's documents in chunks of bounded size, without those that have been refused. Each iterator starts again. */
final class Chunks<T> implements Iterable<List<Item<T>>> {
    /** Even as multi-byte text, below the 16 MB that Redshift and Databricks allow a statement. */
    private static final long MAX_VALUE_BYTES = 4 << 20;

    private final StepExchange call;
    private final IsolatedWriter<T> writer;
    private final BitSet refused = new BitSet();

    Chunks(StepExchange call, IsolatedWriter<T> writer) {
        this.call = call;
        this.writer = writer;
    }

    void refuse(Document document, StepException cause) {
        refused.set(Math.toIntExact(document.index()));
        call.failures().add(document, cause);
    }

    /** Takes back the refusals that are pending. The attempt must not commit after this, since others' go with them. */
    void forgetRefusals() {
        refused.clear();
        call.attempts().isolate();
    }

    List<Item<T>> withoutRefused(List<Item<T>> items) {
        return refused.isEmpty()
                ? items
                : items.stream().filter(item -> !refused.get(item.index())).toList();
    }

    @Override
    public Iterator<List<Item<T>>> iterator() {
        Iterator<Document> documents = call.body().iterator();
        return Stream.generate(() -> next(documents))
                .takeWhile(chunk -> !chunk.isEmpty())
                .iterator();
    }

    private List<Item<T>> next(Iterator<Document> documents) {
        List<Item<T>> chunk = new ArrayList<>();
        SizeEstimator values = new SizeEstimator(MAX_VALUE_BYTES);
        SizeEstimator held = new SizeEstimator();
        int most = writer.chunkSize();
        while (chunk.size() < most && !values.isFull() && !held.isFull() && documents.hasNext()) {
            Document document = documents.next();
            T prepared = prepare(document);
            if (prepared != null) {
                chunk.add(new Item<>(document, prepared));
                values.add(writer.valuesOf(prepared));
                held.add(document.content());
            }
        }
        return chunk;
    }

    private @Nullable T prepare(Document document) {
        try {
            return refused.get(Math.toIntExact(document.index())) ? null : writer.prepare(document);
        } catch (DocumentException e) {
            refuse(document, e);
            return null;
        }
    }

    boolean anyRefused() {
        return !refused.isEmpty();
    }
}
