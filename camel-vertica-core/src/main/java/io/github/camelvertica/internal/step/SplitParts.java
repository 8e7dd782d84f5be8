package io.github.camelvertica.internal.step;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.processor.Splitter;
import org.apache.camel.processor.aggregate.ShareUnitOfWorkAggregationStrategy;
import org.apache.camel.processor.aggregate.UseOriginalAggregationStrategy;
import org.jspecify.annotations.Nullable;

/** What Camel tells of the exchanges that another is a part of. */
final class SplitParts {
    private SplitParts() {}

    /** A split that is under way, by its id in the route. */
    record Split(String id, Exchange whole) {}

    /** Leaves out those that have an aggregation strategy of the route's own. */
    private static List<Split> splitsAround(Exchange part) {
        List<Split> splits = new ArrayList<>();
        if (part.getProperty(ExchangePropertyKey.AGGREGATION_STRATEGY) instanceof Map<?, ?> strategies) {
            strategies.forEach((processor, strategy) -> {
                Object inner =
                        strategy instanceof ShareUnitOfWorkAggregationStrategy shared ? shared.getDelegate() : strategy;
                if (processor instanceof Splitter splitter
                        && inner instanceof UseOriginalAggregationStrategy kept
                        && kept.getOriginal() != null) {
                    splits.add(new Split(String.valueOf(splitter.getId()), kept.getOriginal()));
                }
            });
        }
        return splits;
    }

    static List<Exchange> wholesOf(Exchange part) {
        return splitsAround(part).stream().map(Split::whole).toList();
    }

    /** The split that made this very exchange, if its whole is known. */
    static @Nullable Split splitOf(Exchange part) {
        Object parent = part.getProperty(ExchangePropertyKey.CORRELATION_ID);
        for (Split split : splitsAround(part)) {
            if (split.whole().getExchangeId().equals(parent)
                    && !part.getExchangeId().equals(parent)) {
                return split;
            }
        }
        return null;
    }

    /** Whether it is a part or a branch that another exchange waits for. Camel takes that mark off a wire tap's copy. */
    static boolean isAwaited(Exchange exchange) {
        return exchange.getProperty(ExchangePropertyKey.STREAM_CACHE_UNIT_OF_WORK) != null;
    }

    /** Whether it is inside a split, and the exchange that it was made of is not known. */
    static boolean hasHiddenWhole(Exchange exchange) {
        return exchange.getProperty(ExchangePropertyKey.SPLIT_INDEX) != null
                && isAwaited(exchange)
                && splitOf(exchange) == null;
    }

    /**
     * Keeps an exchange from later steps. A part must not end as stopped: with {@code stopOnException} the split would drop
     * its other parts, and a strategy that returns this one would stop the whole. Such a strategy gets no body from it.
     *
     * @param isPart whether the route has the step in a split, and not in a multicast or an enrich inside that
     */
    static void stopOnly(Exchange exchange, BooleanSupplier isPart) {
        exchange.setRouteStop(true);
        boolean gathered = hasHiddenWhole(exchange) && isPart.getAsBoolean();
        if (gathered || splitOf(exchange) != null) {
            exchange.getExchangeExtension().addOnCompletion(new WhenDone(() -> {
                exchange.setRouteStop(false);
                if (gathered) {
                    exchange.getMessage().setBody(null);
                }
            }));
        }
    }

    /** Whether a part that stopped has ended this exchange's split before its last part. The exchange then has its properties. */
    static boolean stoppedEarly(Exchange whole) {
        return whole.isRouteStop() && Boolean.FALSE.equals(whole.getProperty(ExchangePropertyKey.SPLIT_COMPLETE));
    }
}
