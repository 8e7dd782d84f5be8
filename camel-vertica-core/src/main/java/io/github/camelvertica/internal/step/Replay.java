package io.github.camelvertica.internal.step;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.internal.checkpoint.Mark;
import io.github.camelvertica.internal.checkpoint.Positions;
import io.github.camelvertica.internal.input.Body;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.input.RowStream;
import io.github.camelvertica.internal.sql.Placeholder;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.BaseStream;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** One exchange's documents against a checkpoint: where they stand in it, and which of them have been written before. */
final class Replay {
    private final StepExchange call;
    private final Function<Document, Mark> marks;
    private final Positions.Span span = new Positions.Span();

    /** The mark of every document, if the message's own headers give it. */
    private @Nullable Mark common;

    private boolean anyUnmarked;

    /** The documents that repeat an earlier message of this body, as a batch of Kafka's may after a rebalance. */
    private final BitSet repeats = new BitSet();

    /** Reads the body through, unless all its documents must have one mark. Rejected documents count, since they move a position too. */
    Replay(StepExchange call, Mark.Source source) {
        this.call = call;
        marks = source.reader();
        Body body = call.body();
        body.hide(null);
        body.setSkipped(0);
        if (source.placeholders().stream().allMatch(Placeholder::isHeader)
                && !mayHoldMessages(call.message().getBody())) {
            common = markOf(Document.empty(body.envelope()));
        }
        if (common != null) {
            span.add(common);
            return;
        }
        body.keep();
        boolean mayRepeat = source.position() != null
                && MessageEnvelope.listsMessages(call.message().getBody());
        Map<Mark, Document> firsts = new HashMap<>();
        body.all().forEachRemaining(document -> {
            Mark mark = markOf(document);
            if (mark == null) {
                anyUnmarked = true;
            } else {
                span.add(mark);
                if (mayRepeat && isRepeat(document, firsts.putIfAbsent(mark, document))) {
                    repeats.set(Math.toIntExact(document.index()));
                }
            }
        });
    }

    /** The parts of a split inherit one mark, and equal parts are still two documents. */
    private static boolean isRepeat(Document document, @Nullable Document first) {
        Message message = first == null ? null : MessageEnvelope.messageOf(document.source());
        return first != null
                && message != null
                && (message.getExchange() == null
                        || message.getExchange().getProperty(ExchangePropertyKey.SPLIT_INDEX) == null)
                && document.whyUnreadable() == null
                && first.whyUnreadable() == null
                && document.fields().equals(first.fields());
    }

    /** Each of those would have headers of its own. */
    private static boolean mayHoldMessages(@Nullable Object body) {
        return body instanceof Collection
                ? MessageEnvelope.listsMessages(body)
                : !(body instanceof RowStream)
                        && (body instanceof Iterator
                                || body instanceof Iterable
                                || body instanceof BaseStream
                                || body instanceof Object[]);
    }

    private @Nullable Mark markOf(Document document) {
        try {
            return marks.apply(document);
        } catch (DocumentException reportedLater) {
            return null;
        }
    }

    Positions.Span span() {
        return span;
    }

    /**
     * Hides from the write the documents that have been written, and fails those that have no mark.
     *
     * @param written see {@link Positions#pass}
     * @return false if all have been written, so that the write must not run
     */
    boolean skip(Map<String, Long> written) {
        if (written.isEmpty() && !anyUnmarked && repeats.isEmpty()) {
            return true;
        }
        call.body().keep();
        BitSet hidden = new BitSet();
        long skipped = 0;
        long others = 0;
        for (Document document : call.body()) {
            try {
                Mark mark = marks.apply(document);
                Long upTo = written.get(mark.key());
                if ((upTo == null || mark.position() > upTo) && !repeats.get(Math.toIntExact(document.index()))) {
                    others++;
                    continue;
                }
                skipped++;
            } catch (DocumentException e) {
                others++;
                call.failures().add(document, e);
            }
            hidden.set(Math.toIntExact(document.index()));
        }
        call.body().hide(hidden);
        call.body().setSkipped(skipped);
        return others > 0 || written.isEmpty();
    }
}
