package io.github.camelvertica.internal.step;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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

    /** Whether it is a part whose whole is not known. A wire tap's copy of one is not, and Camel takes the unit of work off it. */
    static boolean hasHiddenWhole(Exchange exchange) {
        return exchange.getProperty(ExchangePropertyKey.SPLIT_INDEX) != null
                && exchange.getProperty(ExchangePropertyKey.STREAM_CACHE_UNIT_OF_WORK) != null
                && wholesOf(exchange).isEmpty();
    }

    /** Keeps an exchange from later steps. A split with {@code stopOnException} would drop its other parts for that too. */
    static void stopOnly(Exchange exchange) {
        exchange.setRouteStop(true);
        if (splitOf(exchange) != null) {
            exchange.getExchangeExtension().addOnCompletion(new WhenDone(() -> exchange.setRouteStop(false)));
        }
    }

    /** Whether a part that stopped has ended this exchange's split before its last part. The exchange then has its properties. */
    static boolean stoppedEarly(Exchange whole) {
        return whole.isRouteStop() && Boolean.FALSE.equals(whole.getProperty(ExchangePropertyKey.SPLIT_COMPLETE));
    }
}
