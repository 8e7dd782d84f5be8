package io.github.camelvertica.internal.step;

import static java.util.stream.Collectors.joining;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.camelvertica.internal.checkpoint.CheckpointTable;
import io.github.camelvertica.internal.checkpoint.Mark;
import io.github.camelvertica.internal.input.Envelope;
import io.github.camelvertica.internal.jdbc.TableChanges;
import io.github.camelvertica.internal.sql.Placeholder;
import io.github.camelvertica.jdbc.StatementException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** Refuses an exchange whose documents a checkpoint would skip because other documents have their key and position. */
final class MarkReuse {
    private static final String WRITERS = "CamelVerticaCheckpointWriters";

    private static final String REJECTED_BY = "CamelVerticaRejectingCheckpoint";

    private final CheckpointTable table;
    private final Mark.Source marks;

    /** The latest part of each split whose whole is not known, by that one's unit of work. */
    private final Cache<Object, Part> latestParts =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    private record Part(Object index, List<@Nullable Object> headers) {}

    private record Store(TableChanges database, CheckpointTable table) {}

    /** Two steps with equal ones give a document the same mark. */
    private record Use(Store store, Mark.Source marks, List<@Nullable Object> headers) {}

    /** The latest use by each step that has written an exchange. */
    private record Writers(Map<Object, Pass> byStep) {}

    /** @param loopIndex null outside a loop */
    private record Pass(Use use, @Nullable Object loopIndex) {}

    MarkReuse(CheckpointTable table, Mark.Source marks) {
        this.table = table;
        this.marks = marks;
    }

    /** @param step equal only for this step, which a redelivery may pass again */
    void check(StepExchange call, Object step) {
        Exchange exchange = call.exchange();
        List<@Nullable Object> headers = headersOf(exchange);
        Use use = useOf(call);
        Map<Object, Pass> others = writersOf(exchange);
        Pass own = others.remove(step);
        if (comeFromHeaders(call.message(), headers)) {
            if (areOfOtherParts(exchange, headers)) {
                throw sameMark("parts of a split", "Send this step the message whole, or give each part");
            } else if (own != null && own.use().equals(use) && !own.equals(passOf(exchange, use))) {
                throw sameMark("passes of a loop", "Give each pass");
            }
        }
        if (others.values().stream().anyMatch(other -> other.use().equals(use))
                || use.store().equals(exchange.getProperty(REJECTED_BY))
                || collidesWithRelative(call, step, use, false)) {
            throw secondStep();
        }
    }

    private StatementException sameMark(String of, String advice) {
        return new StatementException(
                "The " + of + " have the same "
                        + marks.placeholders().stream().map(Placeholder::text).collect(joining(" and "))
                        + ", so the checkpoint '"
                        + table.checkpoint().name() + "' would skip all but the first.",
                advice + " a checkpointKey of its own.");
    }

    private static Pass passOf(Exchange exchange, Use use) {
        return new Pass(use, exchange.getProperty(ExchangePropertyKey.LOOP_INDEX));
    }

    /** Branches that run at once may all have passed the check. Then each but the first to end is refused here. */
    void recordWritten(StepExchange call, Object step) {
        Use use = useOf(call);
        if (collidesWithRelative(call, step, use, true)) {
            throw secondStep();
        }
        Map<Object, Pass> writers = writersOf(call.exchange());
        writers.put(step, passOf(call.exchange(), use));
        call.exchange().setProperty(WRITERS, new Writers(writers));
    }

    private boolean collidesWithRelative(StepExchange call, Object step, Use use, boolean claim) {
        return Relatives.on(use.store().database())
                .collide(call.exchange(), step, List.of(table, marks, use.headers()), claim);
    }

    private StatementException secondStep() {
        return new StatementException(
                "Another step uses the checkpoint '" + table.checkpoint().name()
                        + "' for the same message, so one of the two would skip documents that it has not written.",
                "Give each step a checkpoint of its own, or a reject route none.");
    }

    /** A reject that moved the position would hide the other documents of its message, which are written after it. */
    static void markReject(Exchange reject, StepExchange call) {
        CheckpointOptions.Parsed checkpoint = call.step().checkpoint();
        if (checkpoint != null) {
            reject.setProperty(REJECTED_BY, new Store(call.database().changes(), checkpoint.table()));
        }
    }

    private Use useOf(StepExchange call) {
        return new Use(new Store(call.database().changes(), table), marks, headersOf(call.exchange()));
    }

    /** A copy, since the copies of an exchange share its properties' values. */
    private static Map<Object, Pass> writersOf(Exchange exchange) {
        return new HashMap<>(exchange.getProperty(WRITERS) instanceof Writers writers ? writers.byStep() : Map.of());
    }

    /** The variable or header of each placeholder. Null for one that reads the body. */
    private List<@Nullable Object> headersOf(Exchange exchange) {
        Envelope message = new MessageEnvelope(exchange.getMessage());
        List<@Nullable Object> values = new ArrayList<>();
        for (Placeholder mark : marks.placeholders()) {
            Object value =
                    mark.isHeader() ? message.header((String) mark.steps().get(0)) : null;
            values.add(Envelope.ABSENT.equals(value) ? null : value);
        }
        return values;
    }

    private static boolean comeFromHeaders(Message message, List<@Nullable Object> headers) {
        return !headers.contains(null) && !MessageEnvelope.listsMessages(message.getBody());
    }

    private boolean areOfOtherParts(Exchange exchange, List<@Nullable Object> headers) {
        boolean inherited = SplitParts.wholesOf(exchange).stream()
                .anyMatch(whole -> headersOf(whole).equals(headers));
        if (inherited || !SplitParts.hasHiddenWhole(exchange)) {
            return inherited;
        }
        Object index = exchange.getProperty(ExchangePropertyKey.SPLIT_INDEX);
        Object split = exchange.getProperty(ExchangePropertyKey.STREAM_CACHE_UNIT_OF_WORK);
        // Without the whole, only a second part shows that the headers are not the first one's own.
        Part first = latestParts
                .asMap()
                .merge(
                        split,
                        new Part(index, headers),
                        (latest, next) -> latest.headers().equals(headers) ? latest : next);
        return !first.index().equals(index);
    }
}
