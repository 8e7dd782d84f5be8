package io.github.camelvertica.internal.step;

import io.github.camelvertica.camel.CommonOptions;
import io.github.camelvertica.internal.checkpoint.Checkpoint;
import io.github.camelvertica.internal.checkpoint.CheckpointTable;
import io.github.camelvertica.internal.checkpoint.Mark;
import io.github.camelvertica.internal.sql.Placeholder;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriParams;
import org.jspecify.annotations.Nullable;

/** The options with which a step that writes stores a position beside its rows. */
@UriParams
public class CheckpointOptions {
    @UriParam(
            label = "checkpoint",
            description = "The name of a position that commits with the rows, so that nothing is written twice."
                    + " Without position and checkpointKey it is that of the route's consumer.")
    private @Nullable String checkpoint;

    @UriParam(
            label = "checkpoint",
            defaultValue = CheckpointTable.DEFAULT_NAME,
            description = "The table that keeps the checkpoint. It is created if it is missing.")
    private @Nullable String checkpointTable;

    @UriParam(
            label = "checkpoint",
            description =
                    "A placeholder with an integer that ascends, such as a Kafka offset. A document at or below the stored position is skipped.")
    private @Nullable String position;

    @UriParam(
            label = "checkpoint",
            description = "A placeholder. Each value has a position of its own or, without position, is written once.")
    private @Nullable String checkpointKey;

    /**
     * The options once they are checked.
     *
     * @param marks null if the position is that of the route's consumer
     */
    record Parsed(CheckpointTable table, Mark.@Nullable Source marks) {}

    /**
     * Null without a checkpoint.
     *
     * @throws IllegalArgumentException if the options contradict each other
     */
    @Nullable
    Parsed parse(CommonOptions common) {
        if (checkpoint == null) {
            VerticaEndpoint.require(
                    checkpointTable == null && position == null && checkpointKey == null,
                    "position, checkpointKey and checkpointTable need a name in checkpoint.");
            return null;
        }
        VerticaEndpoint.require(
                !Boolean.TRUE.equals(common.getAutoCommit()),
                "A checkpoint commits together with the rows, which autoCommit=true forbids.");
        Mark.Source marks = position == null && checkpointKey == null
                ? null
                : new Mark.Source(placeholder("checkpointKey", checkpointKey), placeholder("position", position));
        return new Parsed(
                CheckpointTable.of(new Checkpoint(checkpoint, marks == null ? "" : marks.tracks()), checkpointTable),
                marks);
    }

    private static @Nullable Placeholder placeholder(String option, @Nullable String text) {
        Placeholder placeholder = Placeholder.ofOption(text);
        VerticaEndpoint.require(text == null || placeholder != null, option + " must be one $field or :#header.");
        return placeholder;
    }

    public @Nullable String getCheckpoint() {
        return checkpoint;
    }

    public void setCheckpoint(@Nullable String checkpoint) {
        this.checkpoint = checkpoint;
    }

    public @Nullable String getCheckpointTable() {
        return checkpointTable;
    }

    public void setCheckpointTable(@Nullable String checkpointTable) {
        this.checkpointTable = checkpointTable;
    }

    public @Nullable String getPosition() {
        return position;
    }

    public void setPosition(@Nullable String position) {
        this.position = position;
    }

    public @Nullable String getCheckpointKey() {
        return checkpointKey;
    }

    public void setCheckpointKey(@Nullable String checkpointKey) {
        this.checkpointKey = checkpointKey;
    }
}
