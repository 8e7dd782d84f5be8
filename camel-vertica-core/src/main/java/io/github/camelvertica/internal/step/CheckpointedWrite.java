package io.github.camelvertica.internal.step;

import io.github.camelvertica.internal.jdbc.Database;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A write whose commit also moves a checkpoint. */
abstract class CheckpointedWrite<R> implements Write<R> {
    final Write<R> write;

    CheckpointedWrite(Write<R> write) {
        this.write = write;
    }

    /** @param checkpoint null to leave the write as it is */
    static <R> Write<R> of(Write<R> write, CheckpointOptions.@Nullable Parsed checkpoint) {
        if (checkpoint == null) {
            return write;
        }
        return checkpoint.marks() == null
                ? new PolledWrite<>(write, checkpoint.table())
                : new MarkedWrite<>(write, checkpoint.table(), checkpoint.marks());
    }

    @Override
    public Set<String> tables() {
        return write.tables();
    }

    @Override
    public boolean canShare(StepExchange call) {
        return write.canShare(call);
    }

    @Override
    public <T> T around(Database database, Supplier<T> attempt) {
        return write.around(database, attempt);
    }

    @Override
    public boolean isolates(StepExchange call) {
        return write.isolates(call);
    }

    @Override
    public R resultOfNothing(StepExchange call) {
        return write.resultOfNothing(call);
    }

    @Override
    public void deliver(StepExchange call, R result) {
        write.deliver(call, result);
    }
}
