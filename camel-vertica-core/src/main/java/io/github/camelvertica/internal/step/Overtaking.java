package io.github.camelvertica.internal.step;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.camelvertica.internal.batch.OrderedDispatcher;
import io.github.camelvertica.jdbc.StatementException;
import java.util.Set;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * Fails a redelivery that a later message of the same sender and key has overtaken, as happens if it waits on another
 * thread. A checkpoint would skip its documents, though nothing has written them. Another sender's messages do not
 * count: a consumer that takes a partition over writes these same documents.
 */
final class Overtaking {
    private static final String FIRST_TRY = "CamelVerticaCheckpointFirstTry";

    /** A key with positions is a partition or the like, so there are seldom this many. */
    private static final int MAX_FEEDS = 10_000;

    /** When the latest message that was written of each feed was first tried. */
    private final Cache<Feed, Long> latest =
            Caffeine.newBuilder().maximumSize(MAX_FEEDS).executor(Runnable::run).build();

    private record Feed(long sender, String key) {}

    /** It stays on an exchange that the step has failed. */
    private record FirstTry(String exchangeId, Object step, long sender, long began) {}

    void admit(StepExchange call) {
        if (firstTryOf(call) == null) {
            Exchange exchange = call.exchange();
            exchange.setProperty(
                    FIRST_TRY,
                    new FirstTry(
                            exchange.getExchangeId(),
                            call.place(),
                            OrderedDispatcher.sender().getId(),
                            call.began()));
        }
    }

    /** A copy of an exchange, or the next step, finds the property too. */
    private static @Nullable FirstTry firstTryOf(StepExchange call) {
        return call.exchange().getProperty(FIRST_TRY) instanceof FirstTry first
                        && first.exchangeId().equals(call.exchange().getExchangeId())
                        && first.step().equals(call.place())
                ? first
                : null;
    }

    static boolean isRedelivery(StepExchange call) {
        return earlierTryOf(call) != null;
    }

    private static @Nullable FirstTry earlierTryOf(StepExchange call) {
        FirstTry first = firstTryOf(call);
        return first != null && first.began() != call.began() ? first : null;
    }

    /** @param keys those of which the checkpoint would skip some documents */
    void check(StepExchange call, Set<String> keys) {
        FirstTry first = keys.isEmpty() ? null : earlierTryOf(call);
        if (first != null
                && keys.stream()
                        .map(key -> latest.getIfPresent(new Feed(first.sender(), key)))
                        .anyMatch(began -> began != null && began - first.began() > 0)) {
            throw new StatementException(
                    "A later message of the same key was written before this one was redelivered, so the checkpoint would skip documents that may not be written.",
                    "Write them through a step without position. To keep the order, use retries, or redeliver without asyncDelayedRedelivery.");
        }
    }

    void recordCommitted(StepExchange call, Set<String> keys) {
        FirstTry first = firstTryOf(call);
        if (first != null) {
            keys.forEach(key -> latest.put(new Feed(first.sender(), key), first.began()));
        }
    }

    static void forget(StepExchange call) {
        call.exchange().removeProperty(FIRST_TRY);
    }
}
