package io.github.camelvertica.internal.dialect;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.Intent;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.ErrorKind;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Makes the loads into one table take turns in this JVM, for a database whose own locks cannot. A load waits for every
 * earlier one that may write to its table: one of the same name, unless their schemas or their servers are known to
 * differ. It never waits for its own thread.
 */
public final class TableTurns {
    private static final Cache<DataSource, String> SERVERS =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    /** The loads that run or wait, in the order of their arrival. It is its own monitor. */
    private static final List<Turn> QUEUE = new ArrayList<>();

    /** A null is not known. */
    private record Turn(@Nullable String server, List<String> name, Thread thread) {
        boolean excludes(Turn other) {
            int shared = Math.min(name.size(), other.name.size());
            return !thread.equals(other.thread)
                    && (server == null || other.server == null || server.equals(other.server))
                    && last(shared).equals(other.last(shared));
        }

        private List<String> last(int parts) {
            return name.subList(name.size() - parts, name.size());
        }
    }

    private TableTurns() {}

    /** The wait ends with an exception when the thread is interrupted or the step's {@code queryTimeout} passes. */
    public static <T> T inTurn(Database database, TableName table, Supplier<T> load) {
        Turn turn = new Turn(
                serverOf(database),
                table.parts().stream()
                        .map(part -> part.text().toLowerCase(Locale.ROOT))
                        .toList(),
                Thread.currentThread());
        try {
            await(turn, database.options().queryTimeout());
            return load.get();
        } finally {
            synchronized (QUEUE) {
                QUEUE.remove(QUEUE.lastIndexOf(turn));
                QUEUE.notifyAll();
            }
        }
    }

    private static void await(Turn turn, @Nullable Duration timeout) {
        long start = System.nanoTime();
        synchronized (QUEUE) {
            // A load inside a load, from its body's iterator, must not wait for those that wait for the outer one.
            boolean nested = QUEUE.contains(turn);
            QUEUE.add(turn);
            while (!nested && QUEUE.subList(0, QUEUE.indexOf(turn)).stream().anyMatch(turn::excludes)) {
                long left = timeout == null ? Long.MAX_VALUE : timeout.toNanos() - (System.nanoTime() - start);
                if (left <= 0) {
                    throw gaveUp(ErrorKind.TIMED_OUT);
                }
                try {
                    TimeUnit.NANOSECONDS.timedWait(QUEUE, left);
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw gaveUp(ErrorKind.STOPPED);
                }
            }
        }
    }

    private static StatementException gaveUp(ErrorKind why) {
        return StatementException.of(why, new SQLException("It was waiting for another load of the table"), true);
    }

    /** The URL without its options, so that two pools of one database take turns too. */
    private static @Nullable String serverOf(Database database) {
        if (!database.options().sharedDataSource()) {
            return null;
        }
        String server = SERVERS.getIfPresent(database.dataSource());
        if (server == null) {
            server = database.run(
                            Intent.SINGLE,
                            session -> String.valueOf(
                                    session.connection().getMetaData().getURL()))
                    .replaceFirst("(?s)[;?].*", "");
            SERVERS.put(database.dataSource(), server);
        }
        return server;
    }
}
