package io.github.camelvertica.internal.jdbc;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.camelvertica.jdbc.StatementException;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Counts our own writes to the tables of one {@code DataSource}, so that what was read before one is not used after. */
public final class TableChanges {
    private static final Cache<DataSource, TableChanges> ALL =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    private final Map<String, AtomicLong> counts = new ConcurrentHashMap<>();

    private final AtomicLong schemaVersion = new AtomicLong();

    private final Map<Source, PendingWrite> pendingWrites = new ConcurrentHashMap<>();

    private record Source(Thread sender, Object writer) {}

    private record PendingWrite(Set<String> tables, CompletableFuture<?> done) {}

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
    long schemaVersion() {
        return schemaVersion.get();
    }

    /** Says that tables may have other columns or types now, so that every step describes them again. */
    public void recordSchemaChange() {
        schemaVersion.incrementAndGet();
    }

    /** Notes the latest write that a pipelined step has accepted from a sender. They end in order, so it stands for all. */
    @SuppressWarnings("FutureReturnValueIgnored") // The action cannot fail.
    public void addPendingWrite(Thread sender, Object writer, Set<String> tables, CompletableFuture<?> done) {
        PendingWrite write = new PendingWrite(tables, done);
        Source source = new Source(sender, writer);
        pendingWrites.put(source, write);
        done.whenComplete((result, failure) -> pendingWrites.remove(source, write));
    }

    public boolean hasPendingWrites() {
        return !pendingWrites.isEmpty();
    }

    /**
     * Waits for the writes that this sender has pending on any of these tables, but for those of one writer. Without
     * pipelining they would have ended by now. Other senders' writes might not, and may be waiting for this one's locks.
     *
     * @param timeout for each of them; null for none
     */
    public void awaitPendingWrites(
            Thread sender, Set<String> names, @Nullable Object except, @Nullable Duration timeout) {
        pendingWrites.forEach((source, write) -> {
            if (source.sender().equals(sender)
                    && !source.writer().equals(except)
                    && !Collections.disjoint(names, write.tables())) {
                await(write.done(), timeout);
            }
        });
    }

    private static void await(CompletableFuture<?> write, @Nullable Duration timeout) {
        try {
            write.get(timeout == null ? Long.MAX_VALUE : timeout.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            throw new StatementException(
                    "An earlier message's pipelined write to the same table was still pending after queryTimeout.",
                    "Raise it, or find what holds that write up.");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw StatementException.stopped();
        } catch (ExecutionException reportedToItsOwnExchange) {
            // It has ended, which is all that matters here.
        }
    }
}
