package io.github.camelvertica.internal.step;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.camelvertica.internal.jdbc.TableChanges;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.spi.UnitOfWork;
import org.jspecify.annotations.Nullable;

/**
 * Remembers which step has used a mark for which message, where no exchange property can: the branches of a multicast, a
 * wire tap's copy and the parts of a split do not see each other's properties.
 *
 * <p>An exchange claims the mark at each ancestor that Camel lets it name, and says by which way it descends from that one.
 * Two steps collide at an ancestor unless they came the same way. All the parts of one split come the same way, since each
 * has other documents.
 */
final class Relatives {
    /** The fault is in the route, so any message shows it, and only recent ones need to be kept. */
    private static final int MAX_CLAIMS = 2000;

    private static final Cache<TableChanges, Relatives> BY_DATABASE =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    private static final Cache<UnitOfWork, Object> ROOTS =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    /** In the order of their last use. */
    private final Map<Key, Claim> claims = new LinkedHashMap<>(16, 0.75f, true);

    /** @param part tells apart the parts of a split whose whole is not known, which all name the same parent */
    private record Descent(Object ancestor, @Nullable Object part, String way) {}

    private record Key(Object ancestor, @Nullable Object part, Object mark) {}

    private record Claim(Object step, String way) {}

    private Relatives() {}

    static Relatives on(TableChanges database) {
        return BY_DATABASE.get(database, unused -> new Relatives());
    }

    /**
     * Whether another step has claimed the mark for a relative of this exchange.
     *
     * @param claim whether this step claims it otherwise
     */
    boolean collide(Exchange exchange, Object step, Object mark, boolean claim) {
        List<Descent> descents = descentsOf(exchange);
        synchronized (claims) {
            for (Descent descent : descents) {
                Claim other = claims.get(new Key(descent.ancestor(), descent.part(), mark));
                if (other != null && !other.step().equals(step) && !other.way().equals(descent.way())) {
                    return true;
                }
            }
            if (claim) {
                descents.forEach(descent -> claims.putIfAbsent(
                        new Key(descent.ancestor(), descent.part(), mark), new Claim(step, descent.way())));
                while (claims.size() > MAX_CLAIMS) {
                    claims.remove(claims.keySet().iterator().next());
                }
            }
            return false;
        }
    }

    private static List<Descent> descentsOf(Exchange exchange) {
        List<Descent> descents = new ArrayList<>();
        descents.add(new Descent(exchange.getExchangeId(), partOf(exchange), exchange.getExchangeId()));
        Exchange top = exchange;
        for (SplitParts.Split split = SplitParts.splitOf(top); split != null; split = SplitParts.splitOf(top)) {
            top = split.whole();
            descents.add(new Descent(top.getExchangeId(), partOf(top), split.id()));
        }
        Object parent = top.getProperty(ExchangePropertyKey.CORRELATION_ID);
        if (parent != null) {
            descents.add(new Descent(parent, partOf(top), top.getExchangeId()));
        }
        // The only link between a branch of a nested multicast and its grandparent.
        if (partOf(top) == null
                && top.getProperty(ExchangePropertyKey.STREAM_CACHE_UNIT_OF_WORK) instanceof UnitOfWork root) {
            descents.add(new Descent(ROOTS.get(root, Relatives::identify), null, top.getExchangeId()));
        }
        return descents;
    }

    private static @Nullable Object partOf(Exchange exchange) {
        return exchange.getProperty(ExchangePropertyKey.SPLIT_INDEX);
    }

    /** A unit of work cannot stand for itself: it holds the body, and a pooled exchange uses it again. */
    private static Object identify(UnitOfWork root) {
        root.addSynchronization(new WhenDone(() -> ROOTS.invalidate(root)));
        return new Object();
    }
}
