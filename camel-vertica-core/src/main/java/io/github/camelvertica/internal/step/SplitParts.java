package io.github.camelvertica.internal.step;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.processor.Splitter;
import org.apache.camel.processor.aggregate.ShareUnitOfWorkAggregationStrategy;
import org.apache.camel.processor.aggregate.UseOriginalAggregationStrategy;

/** What Camel tells of the exchanges that another is a part of. */
final class SplitParts {
    private SplitParts() {}

    /** One for each split that is under way, except those that have an aggregation strategy of the route's own. */
    static List<Exchange> wholesOf(Exchange part) {
        List<Exchange> wholes = new ArrayList<>();
        if (part.getProperty(ExchangePropertyKey.AGGREGATION_STRATEGY) instanceof Map<?, ?> strategies) {
            strategies.forEach((processor, strategy) -> {
                Object inner =
                        strategy instanceof ShareUnitOfWorkAggregationStrategy shared ? shared.getDelegate() : strategy;
                if (processor instanceof Splitter
                        && inner instanceof UseOriginalAggregationStrategy kept
                        && kept.getOriginal() != null) {
                    wholes.add(kept.getOriginal());
                }
            });
        }
        return wholes;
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
        Object parent = exchange.getProperty(ExchangePropertyKey.CORRELATION_ID);
        if (wholesOf(exchange).stream().anyMatch(whole -> whole.getExchangeId().equals(parent))) {
            exchange.getExchangeExtension().addOnCompletion(new WhenDone(() -> exchange.setRouteStop(false)));
        }
    }

    /** Whether a part that stopped has ended this exchange's split before its last part. The exchange then has its properties. */
    static boolean stoppedEarly(Exchange whole) {
        return whole.isRouteStop() && Boolean.FALSE.equals(whole.getProperty(ExchangePropertyKey.SPLIT_COMPLETE));
    }
}
