package io.github.camelvertica.lookup.internal;

import io.github.camelvertica.internal.jdbc.CachedMetadata;
import io.github.camelvertica.lookup.internal.plan.Lookup;
import io.github.camelvertica.lookup.internal.plan.LookupPlan;
import java.util.concurrent.atomic.AtomicLong;
import javax.sql.DataSource;

/**
 * What all endpoints with an equal lookup on one database share.
 *
 * @param prefetchProperty the exchange property that a prefetch leaves its results in
 */
record SharedLookup(CachedMetadata<LookupPlan> plan, String prefetchProperty) {
    private static final AtomicLong COUNT = new AtomicLong();

    SharedLookup(Lookup lookup, DataSource dataSource) {
        this(
                new CachedMetadata<>(session -> new LookupPlan(lookup, dataSource, session)),
                "CamelVerticaPrefetch" + COUNT.incrementAndGet());
    }
}
