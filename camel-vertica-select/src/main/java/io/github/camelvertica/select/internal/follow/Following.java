package io.github.camelvertica.select.internal.follow;

import io.github.camelvertica.internal.checkpoint.Checkpoint;
import io.github.camelvertica.internal.checkpoint.CheckpointTable;
import io.github.camelvertica.internal.checkpoint.PositionStore;
import io.github.camelvertica.internal.checkpoint.TableStore;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.RunOptions;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.sql.TableName;
import java.time.Duration;
import java.util.function.Function;
import javax.sql.DataSource;
import org.apache.camel.spi.StateRepository;
import org.apache.camel.support.service.ServiceHelper;
import org.jspecify.annotations.Nullable;

/**
 * A consumer's options for following its table, once they are checked.
 *
 * @param store a {@code DataSource} or a {@code StateRepository}
 * @param key null to follow commits
 */
public record Following(
        String name,
        Object store,
        @Nullable String checkpointTable,
        @Nullable Name key,
        @Nullable Duration lag,
        boolean startsNow) {
    private static final Duration LONG_HOLD = Duration.ofMinutes(1);

    /** @param where the consumer's own condition, as SQL for a database with these rules */
    @SuppressWarnings("unchecked") // Camel's own repositories hold text, and the type cannot be checked.
    public Follower start(TableName table, Function<Lexicon, @Nullable String> where, Database source) {
        ChangeTracker tracker = key == null ? new CommitTracker(table) : new ColumnTracker(table, key, lag, where);
        Checkpoint checkpoint = new Checkpoint(name, tracker.tracks());
        PositionStore positions;
        if (store instanceof DataSource dataSource) {
            // Its own, so that the stop of the route does not keep the last position from being stored.
            RunOptions own = source.options();
            positions = new TableStore(
                    CheckpointTable.of(checkpoint, checkpointTable),
                    new Database(
                            dataSource,
                            new RunOptions(
                                    own.label(),
                                    own.retries(),
                                    own.retryInterval(),
                                    own.queryTimeout(),
                                    null,
                                    own.sharedDataSource(),
                                    own.metrics())));
        } else {
            ServiceHelper.startService(store);
            positions = new RepositoryStore(checkpoint, (StateRepository<String, String>) store);
        }
        return new Follower(tracker, positions, startsNow, source, lag == null ? LONG_HOLD : LONG_HOLD.plus(lag));
    }
}
