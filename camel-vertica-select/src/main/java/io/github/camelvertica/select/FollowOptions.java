package io.github.camelvertica.select;

import static io.github.camelvertica.internal.step.VerticaEndpoint.require;

import io.github.camelvertica.internal.checkpoint.Checkpoint;
import io.github.camelvertica.internal.checkpoint.CheckpointTable;
import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.step.VerticaEndpoint;
import io.github.camelvertica.select.internal.follow.Following;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.camel.spi.StateRepository;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriParams;
import org.jspecify.annotations.Nullable;

/** The options with which a consumer follows its table. */
@UriParams
public class FollowOptions {
    static final List<String> NAMES =
            List.of("checkpoint", "checkpointStore", "checkpointTable", "incrementalKey", "lag", "startFrom");

    @UriParam(
            label = "consumer",
            description =
                    "The name of the consumer's position. With it, each poll gives the rows that were inserted or updated since the last.")
    private @Nullable String checkpoint;

    @UriParam(
            label = "consumer",
            description =
                    "The DataSource or StateRepository that keeps the position. By default, the registry's only DataSource.")
    private @Nullable Object checkpointStore;

    @UriParam(
            label = "consumer",
            defaultValue = CheckpointTable.DEFAULT_NAME,
            description = "The table that keeps the position in a DataSource. It is created if it is missing.")
    private @Nullable String checkpointTable;

    @UriParam(
            label = "consumer",
            description =
                    "The column to follow, which grows with each write. Without it, the consumer follows the commits of Vertica or PostgreSQL.")
    private @Nullable String incrementalKey;

    @UriParam(
            label = "consumer",
            javaType = "java.time.Duration",
            description =
                    "A key is read only when it has been visible for this long. It is required with incrementalKey, except on PostgreSQL.")
    private @Nullable Duration lag;

    @UriParam(
            label = "consumer",
            defaultValue = "beginning",
            description =
                    "Where to begin if no position is stored: with every row, or with those that come from now on.")
    private @Nullable StartFrom startFrom;

    /**
     * Null without a checkpoint.
     *
     * @throws IllegalArgumentException if the options contradict each other
     */
    @Nullable
    Following parse(Supplier<DataSource> defaultStore) {
        if (checkpoint == null) {
            require(
                    Stream.of(checkpointStore, checkpointTable, incrementalKey, lag, startFrom)
                            .allMatch(Objects::isNull),
                    "checkpointStore, checkpointTable, incrementalKey, lag and startFrom need a name in checkpoint.");
            return null;
        }
        // Both names are checked here, so that a mistake shows before the route starts.
        CheckpointTable.of(new Checkpoint(checkpoint, ""), checkpointTable);
        require(
                lag == null || incrementalKey != null,
                "lag needs incrementalKey. A consumer that follows commits misses none without it.");
        require(lag == null || !lag.isNegative(), "lag cannot be negative.");
        Object named = checkpointStore == null ? defaultStore.get() : checkpointStore;
        Object store = named instanceof DataSource dataSource ? VerticaEndpoint.unproxied(dataSource) : named;
        require(
                store instanceof DataSource || store instanceof StateRepository,
                "checkpointStore must be the #name of a DataSource or a StateRepository.");
        require(
                store instanceof DataSource || checkpointTable == null,
                "checkpointTable needs a DataSource as the checkpointStore.");
        return new Following(
                checkpoint,
                store,
                checkpointTable,
                incrementalKey == null ? null : Name.parse(incrementalKey),
                lag,
                startFrom == StartFrom.now);
    }

    public @Nullable String getCheckpoint() {
        return checkpoint;
    }

    public void setCheckpoint(@Nullable String checkpoint) {
        this.checkpoint = checkpoint;
    }

    public @Nullable Object getCheckpointStore() {
        return checkpointStore;
    }

    public void setCheckpointStore(@Nullable Object checkpointStore) {
        this.checkpointStore = checkpointStore;
    }

    public @Nullable String getCheckpointTable() {
        return checkpointTable;
    }

    public void setCheckpointTable(@Nullable String checkpointTable) {
        this.checkpointTable = checkpointTable;
    }

    public @Nullable String getIncrementalKey() {
        return incrementalKey;
    }

    public void setIncrementalKey(@Nullable String incrementalKey) {
        this.incrementalKey = incrementalKey;
    }

    public @Nullable Duration getLag() {
        return lag;
    }

    public void setLag(@Nullable Duration lag) {
        this.lag = lag;
    }

    public @Nullable StartFrom getStartFrom() {
        return startFrom;
    }

    public void setStartFrom(@Nullable StartFrom startFrom) {
        this.startFrom = startFrom;
    }
}
