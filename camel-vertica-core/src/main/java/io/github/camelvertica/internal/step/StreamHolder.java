package io.github.camelvertica.internal.step;

import java.util.Objects;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.support.SynchronizationAdapter;
import org.jspecify.annotations.Nullable;

/** Follows the exchange that holds a stream, also through a queue, and closes the stream when that ends. */
final class StreamHolder extends SynchronizationAdapter {
    private static final String SPLITTER_BASE = "org.apache.camel.processor.MulticastProcessor";

    private final Runnable close;
    private volatile Exchange exchange;
    private @Nullable Object caughtBeforeReading;
    private @Nullable Object redeliveriesBeforeReading;

    StreamHolder(Exchange exchange, Runnable close) {
        this.exchange = exchange;
        this.close = close;
    }

    @Override
    public void beforeHandover(Exchange target) {
        exchange = target;
    }

    @Override
    public void onDone(Exchange ended) {
        close.run();
    }

    /** Says that the first element is being handed out. */
    void readingBegins() {
        caughtBeforeReading = caught();
        redeliveriesBeforeReading = redeliveries();
    }

    /** Whether a step has been tried again since then, and so may have missed the elements of its first attempt. */
    boolean wasRedelivered() {
        return !Objects.equals(redeliveries(), redeliveriesBeforeReading);
    }

    /**
     * A splitter that has stopped on an exception still pulls every remaining element, only to drop it. One that goes on
     * after a part has failed leaves the same marks on the exchange, so only the caller tells the two apart. If Camel
     * renames that method, the rows are read for nothing, and none is lost.
     */
    boolean isDraining() {
        return hasFailed()
                && StackWalker.getInstance()
                        .walk(frames -> frames.dropWhile(
                                        frame -> !frame.getClassName().startsWith(SPLITTER_BASE))
                                .findFirst()
                                .filter(frame -> frame.getMethodName().equals("doDone"))
                                .isPresent());
    }

    /** An exception that was handled is left only in a property. */
    private boolean hasFailed() {
        Object caught = caught();
        return exchange.getException() != null || (caught != null && !caught.equals(caughtBeforeReading));
    }

    private @Nullable Object caught() {
        return exchange.getProperty(ExchangePropertyKey.EXCEPTION_CAUGHT);
    }

    private @Nullable Object redeliveries() {
        return exchange.getMessage().getHeader(Exchange.REDELIVERY_COUNTER);
    }
}
