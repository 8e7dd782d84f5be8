package io.github.camelvertica.internal.step;

import io.github.camelvertica.internal.checkpoint.CheckpointTable;
import io.github.camelvertica.internal.checkpoint.Mark;
import io.github.camelvertica.internal.checkpoint.Move;
import io.github.camelvertica.internal.checkpoint.Positions;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.jdbc.StatementException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A write that skips the documents at or below their stored positions, and moves those in the commit of the others. */
final class MarkedWrite<R> extends CheckpointedWrite<R> {
    private final CheckpointTable table;
    private final Mark.Source marks;
    private final MarkReuse reuse;
    private final Overtaking overtaking = new Overtaking();

    MarkedWrite(Write<R> write, CheckpointTable table, Mark.Source marks) {
        super(write);
        this.table = table;
        this.marks = marks;
        reuse = new MarkReuse(table, marks);
    }

    @Override
    public void admit(StepExchange call) {
        reuse.check(call, identityOf(call));
        if (skipsWhatIsOvertaken()) {
            overtaking.admit(call);
        }
    }

    @Override
    public void deliver(StepExchange call, R result) {
        reuse.recordWritten(call, identityOf(call));
        Overtaking.forget(call);
        super.deliver(call, result);
    }

    /** One {@code toD} may write several tables under one label. */
    private Object identityOf(StepExchange call) {
        return List.of(call.place(), tables());
    }

    /** In a group, a redelivery could be overtaken by an exchange that has not committed yet. */
    @Override
    public boolean canShare(StepExchange call) {
        return super.canShare(call) && !Overtaking.isRedelivery(call);
    }

    @Override
    public boolean skipsWhatIsOvertaken() {
        return marks.position() != null;
    }

    @Override
    public List<R> write(List<StepExchange> calls, Session session) throws SQLException {
        write.checkOneCommit();
        List<Replay> replays =
                calls.stream().map(call -> new Replay(call, marks)).toList();
        Set<String> keys = new HashSet<>();
        replays.forEach(replay -> keys.addAll(replay.span().keys()));
        Positions positions = new Positions(table.read(keys, session), table.checkpoint());
        List<StepExchange> due = new ArrayList<>();
        List<Runnable> onCommit = new ArrayList<>();
        for (int i = 0; i < calls.size(); i++) {
            StepExchange call = calls.get(i);
            Replay replay = replays.get(i);
            Map<String, Long> passed = positions.pass(replay.span());
            overtaking.check(call, passed.keySet());
            if (replay.skip(passed)) {
                checkWhole(call);
                due.add(call);
                onCommit.add(
                        () -> overtaking.recordCommitted(call, replay.span().keys()));
            }
        }
        List<Move> moves = positions.moves();
        if (!moves.isEmpty()) {
            table.moveWithCommit(moves, () -> {}, () -> onCommit.forEach(Runnable::run), session);
        }
        Iterator<R> written = due.isEmpty()
                ? Collections.emptyIterator()
                : write.write(due, session).iterator();
        List<R> results = new ArrayList<>();
        int next = 0;
        for (StepExchange call : calls) {
            boolean wasDue = next < due.size() && due.get(next).equals(call);
            next += wasDue ? 1 : 0;
            results.add(wasDue ? written.next() : write.resultOfNothing(call));
        }
        return results;
    }

    private void checkWhole(StepExchange call) {
        if (call.body().skipped().orElse(0) > 0 && write.needsEveryDocument()) {
            throw new StatementException(
                    "Some of the documents have been written before and some have not, but this step replaces"
                            + " stored rows, so it would lose those that it skips.",
                    "Give all the documents of a message one position, or use strategy=merge.");
        }
    }
}
