package io.github.camelvertica.examples.quickstart;

import org.apache.camel.Exchange;
import org.apache.camel.support.DefaultExchange;
import org.jspecify.annotations.Nullable;

/** Collects the orders of a chunk that were not dead-lettered, so that they are written together. */
public final class EnrichedOrders extends org.apache.camel.processor.aggregate.AbstractListAggregationStrategy<Object> {
    @Override
    public @Nullable Object getValue(Exchange order) {
        return order.getProperty(Exchange.EXCEPTION_CAUGHT) == null
                ? order.getMessage().getBody()
                : null;
    }

    @Override
    public Exchange aggregate(@Nullable Exchange chunk, Exchange order) {
        // The result takes the place of the chunk's exchange, which must not inherit a first order's failure.
        return super.aggregate(chunk == null ? new DefaultExchange(order) : chunk, order);
    }
}
