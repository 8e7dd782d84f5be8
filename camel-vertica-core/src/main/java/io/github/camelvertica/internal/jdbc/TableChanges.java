package io.github.camelvertica.internal.jdbc;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import javax.sql.DataSource;

/** Counts our own writes to the tables of one {@code DataSource}, so that what was read before one is not used after. */
public final class TableChanges {
    private static final Cache<DataSource, TableChanges> ALL =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    private final Map<String, AtomicLong> counts = new ConcurrentHashMap<>();

    private final AtomicLong schemaVersion = new AtomicLong();

    private TableChanges() {}

    public static TableChanges of(DataSource dataSource) {
        return ALL.get(dataSource, unused -> new TableChanges());
    }

    /**
     * A number that grows whenever one of these tables changes.
     *
     * @param names in lower case and without a schema; words that name no table do no harm
     */
    public LongSupplier versionOf(Collection<String> names) {
        AtomicLong[] watched = names.stream()
                .map(name -> counts.computeIfAbsent(name, unused -> new AtomicLong()))
                .toArray(AtomicLong[]::new);
        return () -> {
            long sum = 0;
            for (AtomicLong count : watched) {
                sum += count.get();
            }
            return sum;
        };
    }

    public void record(Collection<String> names) {
        for (String name : names) {
            AtomicLong count = counts.get(name);
            if (count != null) {
                count.incrementAndGet();
            }
        }
    }

    /** A number that grows with each DDL statement of ours. */
    public long schemaVersion() {
        return schemaVersion.get();
    }

    /** Says that tables may have other columns or types now, so that every step describes them again. */
    public void recordSchemaChange() {
        schemaVersion.incrementAndGet();
    }
}
