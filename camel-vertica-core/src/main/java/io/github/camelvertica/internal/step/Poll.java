package io.github.camelvertica.internal.step;

import io.github.camelvertica.internal.checkpoint.Move;
import io.github.camelvertica.internal.checkpoint.PositionStore;
import io.github.camelvertica.internal.uri.UnaccountedRows;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.support.SynchronizationAdapter;
import org.jspecify.annotations.Nullable;

/**
 * The range of rows that a consumer has put on an exchange, and what became of it. It succeeds when that exchange has, and each
 * that has taken its completions over, as behind {@code seda}. It fails with the first of them that does.
 */
public final class Poll extends SynchronizationAdapter {
    private static final String PROPERTY = "CamelVerticaPoll";

    private final PositionStore store;
    private final Move move;
    private final BooleanSupplier readToItsEnd;
    private final CompletableFuture<Boolean> succeeded = new CompletableFuture<>();
    private final AtomicInteger running = new AtomicInteger();
    private final AtomicReference<@Nullable Exchange> lastCopy = new AtomicReference<>();
    private final Set<Exchange> holders = ConcurrentHashMap.newKeySet();
    private final Set<Object> failedSteps = ConcurrentHashMap.newKeySet();
    private volatile boolean moved;
    private volatile boolean cutShort;

    public Poll(PositionStore store, Move move, BooleanSupplier readToItsEnd) {
        this.store = store;
        this.move = move;
        this.readToItsEnd = readToItsEnd;
    }

    public void attachTo(Exchange exchange) {
        exchange.setProperty(PROPERTY, this);
        exchange.getExchangeExtension().addOnCompletion(this);
        awaitEndOf(exchange);
    }

    @Override
    public void beforeHandover(Exchange target) {
        lastCopy.set(target);
        awaitEndOf(target);
    }

    /** The queue that the exchange was last handed to, until a route takes it from there and gives it a unit of work. */
    public Optional<String> waitsIn() {
        Exchange copy = lastCopy.get();
        return copy == null || copy.getUnitOfWork() != null
                ? Optional.empty()
                : Optional.of(UnaccountedRows.withoutOptions(
                        copy.getProperty(ExchangePropertyKey.TO_ENDPOINT, "a queue", String.class)));
    }

    private void awaitEndOf(Exchange exchange) {
        running.incrementAndGet();
        holders.add(exchange);
        exchange.getExchangeExtension().addOnCompletion(new SynchronizationAdapter() {
            @Override
            public boolean allowHandover() {
                return false;
            }

            @Override
            public void onDone(Exchange ended) {
                lastCopy.compareAndSet(ended, null);
                if (!isSuccess(ended)) {
                    succeeded.complete(false);
                } else if (running.decrementAndGet() == 0) {
                    succeeded.complete(true);
                }
            }
        });
    }

    static @Nullable Poll of(Exchange exchange) {
        return exchange.getProperty(PROPERTY) instanceof Poll poll ? poll : null;
    }

    /** Says that a step has stopped the exchange without doing its work, which is no success. */
    static void cutShort(Exchange exchange) {
        Poll poll = of(exchange);
        if (poll != null) {
            poll.cutShort = true;
        }
    }

    /**
     * Says that a step has failed, which Camel may later hide: an aggregation strategy can drop a part's exception, and a
     * {@code doTry} removes the marks of an earlier failure that was continued.
     */
    static void stepFailed(StepExchange call) {
        Exchange exchange = call.exchange();
        Poll poll = of(exchange);
        if (poll == null) {
            return;
        } else if (poll.holders.contains(exchange)) {
            if (!isInTry(exchange)) {
                poll.failedSteps.add(call.place());
            }
        } else if (SplitParts.isAwaited(exchange)) {
            exchange.getExchangeExtension().addOnCompletion(new SynchronizationAdapter() {
                @Override
                public void onFailure(Exchange part) {
                    if (!isInTry(part)
                            || (SplitParts.hasHiddenWhole(part)
                                    && SplitParts.wholesOf(part).isEmpty())) {
                        poll.cutShort = true;
                    }
                }
            });
        }
    }

    /** Says that a step has passed, which may be the redelivery of one that had failed. */
    static void stepPassed(StepExchange call) {
        Poll poll = of(call.exchange());
        if (poll != null && !poll.failedSteps.isEmpty()) {
            poll.failedSteps.remove(call.place());
        }
    }

    private static boolean isInTry(Exchange exchange) {
        return Boolean.TRUE.equals(exchange.getProperty(ExchangePropertyKey.TRY_ROUTE_BLOCK));
    }

    /** False for a part or a copy, which has the property too. */
    boolean endsWith(Exchange exchange) {
        return exchange.getExchangeExtension().containsOnCompletion(this);
    }

    PositionStore store() {
        return store;
    }

    Move move() {
        return move;
    }

    public boolean isReadToItsEnd() {
        return readToItsEnd.getAsBoolean();
    }

    /** Says that a step has moved the position, in the transaction of its rows. */
    void moved() {
        moved = true;
    }

    public boolean isMoved() {
        return moved;
    }

    /** Completes when the exchange has ended, with whether it succeeded. */
    public CompletableFuture<Boolean> succeeded() {
        return succeeded;
    }

    private boolean isSuccess(Exchange exchange) {
        return !cutShort
                && failedSteps.isEmpty()
                && !exchange.isFailed()
                && !exchange.isRollbackOnly()
                && !exchange.isRollbackOnlyLast()
                && !RejectRoute.failureWasHandled(exchange)
                && !SplitParts.stoppedEarly(exchange)
                && !metFullQueue(exchange);
    }

    /** The copy that a full queue has refused never ends, even if a redelivery then sends another. */
    private static boolean metFullQueue(Exchange exchange) {
        return exchange.getProperty(ExchangePropertyKey.EXCEPTION_CAUGHT) instanceof IllegalStateException caught
                && Stream.of(caught.getStackTrace())
                        .anyMatch(frame -> frame.getClassName().endsWith(".SedaProducer"));
    }
}
