package io.github.camelvertica.internal.step;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.camelvertica.internal.checkpoint.Move;
import io.github.camelvertica.jdbc.StatementException;
import java.util.List;
import java.util.Set;
import org.apache.camel.Exchange;

/**
 * Fails a redelivery that a later position of its key has overtaken, as one does that waits on another thread. A
 * checkpoint would skip its documents, though nothing has written them.
 */
final class Overtaking {
    private static final String FIRST_TRY = "CamelVerticaCheckpointFirstTry";

    /** A key with positions is a partition or the like, so there are seldom this many. */
    private static final int MAX_KEYS = 10_000;

    /** When the step last moved each key, by {@code System.nanoTime}. */
    private final Cache<String, Long> movedAt =
            Caffeine.newBuilder().maximumSize(MAX_KEYS).executor(Runnable::run).build();

    /** It stays on an exchange that the step has failed. */
    private record FirstTry(String exchangeId, Object step, long began) {}

    void admit(StepExchange call) {
        Exchange exchange = call.exchange();
        if (!(exchange.getProperty(FIRST_TRY) instanceof FirstTry first
                && first.exchangeId().equals(exchange.getExchangeId())
                && first.step().equals(call.place()))) {
            exchange.setProperty(FIRST_TRY, new FirstTry(exchange.getExchangeId(), call.place(), call.began()));
        }
    }

    /** For an exchange of which the checkpoint would skip some documents, with these keys. */
    void check(StepExchange call, Set<String> keys) {
        if (call.exchange().getProperty(FIRST_TRY) instanceof FirstTry first
                && first.began() != call.began()
                && movedAt.getAllPresent(keys).values().stream().anyMatch(moved -> moved - first.began() > 0)) {
            throw new StatementException(
                    "A later message of the same key was written before this one was redelivered, so the checkpoint would skip documents that may not be written.",
                    "Write them through a step without position. To keep the order, use retries, or redeliver without asyncDelayedRedelivery.");
        }
    }

    void recordCommitted(List<Move> moves) {
        long now = System.nanoTime();
        moves.forEach(move -> movedAt.put(move.key(), now));
    }

    void recordWritten(StepExchange call) {
        call.exchange().removeProperty(FIRST_TRY);
    }
}
