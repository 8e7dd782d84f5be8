package io.github.camelvertica.internal.step;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.internal.checkpoint.CheckpointTable;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.jdbc.StatementException;
import java.sql.SQLException;
import java.util.List;

/** A write that moves the position of the route's consumer, in the commit of the rows that it polled. */
final class PolledWrite<R> extends CheckpointedWrite<R> {
    private final CheckpointTable named;

    /** @param named the checkpoint as this step's options name it */
    PolledWrite(Write<R> write, CheckpointTable named) {
        super(write);
        this.named = named;
    }

    @Override
    public boolean canShare(StepExchange call) {
        return false;
    }

    @Override
    public List<R> write(List<StepExchange> calls, Session session) throws SQLException {
        write.checkOneCommit();
        StepExchange call = calls.get(0);
        Poll poll = pollOf(call);
        call.body().setSkipped(0);
        CheckpointTable table = new CheckpointTable(poll.store().checkpoint(), named.name());
        table.moveWithCommit(
                List.of(poll.move()),
                () -> {
                    if (!poll.isReadToItsEnd()) {
                        throw new StatementException(
                                "The poll's rows have not been read to their end, so the checkpoint '" + name()
                                        + "' cannot move past them.",
                                "Put checkpoint on the step that writes them, or on a later one.");
                    }
                },
                () -> {},
                session);
        return write.write(calls, session);
    }

    private Poll pollOf(StepExchange call) {
        Poll poll = Poll.of(call.exchange());
        if (poll == null || !poll.store().checkpoint().name().equals(name())) {
            throw new StatementException(
                    "The exchange does not come from a consumer with checkpoint=" + name() + ".",
                    "Give the consumer that checkpoint, or this step position or checkpointKey.");
        } else if (!poll.store().isIn(call.database().dataSource(), named.name())) {
            throw new StatementException(
                    "The consumer keeps the checkpoint '" + name()
                            + "' in another place than this step's database and checkpointTable.",
                    "Set its checkpointStore to this step's DataSource, or take checkpoint off this step.");
        } else if (!poll.endsWith(call.exchange())) {
            throw new StatementException(
                    "This step is inside a split, multicast or wire tap, so its commit cannot stand for the whole poll.",
                    "Move it out, or take checkpoint off it and write with strategy=merge.");
        } else if (poll.isMoved()) {
            throw new StatementException(
                    "An earlier step has already moved the checkpoint '" + name() + "'.",
                    "Put checkpoint on the last step that writes, and the steps in one transacted() route.");
        }
        return poll;
    }

    private String name() {
        return named.checkpoint().name();
    }

    @Override
    public void deliver(StepExchange call, R result) {
        requireNonNull(Poll.of(call.exchange())).moved();
        write.deliver(call, result);
    }
}
