package io.github.camelvertica.lookup.internal;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.step.Merge;
import io.github.camelvertica.internal.step.MessageEnvelope;
import io.github.camelvertica.internal.step.ResultWriter;
import io.github.camelvertica.internal.step.StepExchange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** The results of many documents, in their order. A document that came in a message of its own leaves in a copy of it. */
final class Outputs {
    private final Merge merge;
    private final boolean lists;
    private final List<@Nullable Object> body = new ArrayList<>();
    private final List<@Nullable Object> header = new ArrayList<>();
    private long rows;

    /** @param lists whether each result is a list of outputs */
    Outputs(Merge merge, boolean lists) {
        this.merge = merge;
        this.lists = lists;
    }

    /** The document as a splitter should get it. The splitter changes a message that it is given, so that is copied. */
    static @Nullable Object asItCame(Document document) {
        return document.source() instanceof Message || document.source() instanceof Exchange
                ? ((MessageEnvelope) document.envelope()).message().copy()
                : document.source();
    }

    void add(Document document, @Nullable Object result, int matches) {
        rows += matches;
        List<?> outputs = lists ? requireNonNull((List<?>) result) : Collections.singletonList(result);
        if (merge.header() != null) {
            Object kept = asItCame(document);
            if (kept instanceof Message message) {
                message.setHeader(merge.header(), result);
            }
            body.add(kept);
            header.addAll(outputs);
            return;
        }
        for (Object output : outputs) {
            if (asItCame(document) instanceof Message message) {
                message.setBody(output);
                body.add(message);
            } else {
                body.add(output);
            }
        }
    }

    /** @param documents how many came in */
    void deliver(StepExchange call, int documents) {
        ResultWriter.put(call, merge, merge.header() == null ? body : header);
        ResultWriter.counts(call, rows, -1);
        if (merge.header() != null
                && (body.size() != documents
                        || call.body().isSingleUse()
                        || body.stream().anyMatch(Message.class::isInstance))) {
            call.message().setBody(body);
        }
    }
}
