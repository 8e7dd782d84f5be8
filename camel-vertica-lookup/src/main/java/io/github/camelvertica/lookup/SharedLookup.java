package io.github.camelvertica.lookup;

import io.github.camelvertica.jdbc.Described;
import java.util.concurrent.atomic.AtomicLong;
import javax.sql.DataSource;

/**
 * What all endpoints with an equal lookup on one database share.
 *
 * @param prefetchProperty the exchange property that a prefetch leaves its answers in
 */
record SharedLookup(Described<LookupPlan> plan, String prefetchProperty) {
    private static final AtomicLong COUNT = new AtomicLong();

    SharedLookup(Lookup lookup, DataSource dataSource) {
        this(
                new Described<>(session -> new LookupPlan(lookup, dataSource, session)),
                "CamelVerticaPrefetch" + COUNT.incrementAndGet());
    }
}
