package io.github.camelvertica.internal.step;

import io.github.camelvertica.internal.jdbc.CachedMetadata;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.value.Columns;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What one scheme does with an exchange. A {@link Step} makes one each time it starts. */
public interface Operation {
    /**
     * Work that goes on while its sender sends more.
     *
     * @param ready completes when {@code finish} can run without waiting
     * @param bytes what its body and its result keep in memory
     * @param finish puts the result on the exchange, or throws its failure
     */
    record Pending(CompletableFuture<?> ready, long bytes, Runnable finish) {}

    /** Does the step on this thread. */
    void run(StepExchange call);

    /** Begins the step, with {@code pipelined=true}. Null if this exchange gains nothing by that, and is to be {@link #run}. */
    default @Nullable Pending begin(StepExchange call) {
        return null;
    }

    /** Checks the SQL against the database, without writing, and gives the result's columns. */
    Columns validate(Session session) throws SQLException;

    /** The words of the step's SQL in lower case, its tables among them. */
    Set<String> names(Lexicon lexicon);

    /** The types and descriptions that it keeps, which are read again before a document is blamed. */
    List<? extends CachedMetadata<?>> metadata();

    /** Whether its reads are cancelled, and nothing more is started, when the route stops. */
    default boolean cancelsOnStop() {
        return true;
    }

    /** Exchanges may still be running, or come later, when Camel has only dropped the producer from a cache. */
    default void stop() {}
}
