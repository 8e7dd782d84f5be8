package io.github.camelvertica.select.internal.follow;

import io.github.camelvertica.internal.checkpoint.Checkpoint;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.SessionAdapter;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.CommitOrder;
import java.sql.SQLException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Follows the order in which the database has committed the rows. */
public final class CommitTracker implements ChangeTracker {
    private final TableName table;
    private long lastHorizon = -1;
    private long lastHorizonSeen;

    public CommitTracker(TableName table) {
        this.table = table;
    }

    @Override
    public String tracks() {
        return "the commits of " + Tracked.name(table.parts());
    }

    @Override
    public void check(Session session) throws SQLException {
        order(session).check(table.sql(session.dialect().lexicon()), new SessionAdapter(session));
    }

    private static CommitOrder order(Session session) {
        return session.dialect()
                .commitOrder()
                .orElseThrow(() -> new StatementException(
                        session.dialect().name() + " does not show in which order rows were committed.",
                        "Set incrementalKey and lag."));
    }

    @Override
    public String now(Session session) throws SQLException {
        return String.valueOf(
                order(session).horizon(new SessionAdapter(session)).position());
    }

    @Override
    public Range after(@Nullable String position, Checkpoint checkpoint, Session session) throws SQLException {
        CommitOrder order = order(session);
        long asked = System.nanoTime();
        CommitOrder.Horizon horizon = order.horizon(new SessionAdapter(session));
        long to = horizon.position();
        if (to != lastHorizon || !horizon.heldBack()) {
            lastHorizon = to;
            lastHorizonSeen = asked;
        }
        Long from = position == null ? null : checkpoint.integer(position);
        if (from != null && (from > to || to - from > order.reach())) {
            throw new StatementException(
                    "The checkpoint '" + checkpoint.name() + "' is at " + from + " and the database at " + to + ", so "
                            + (from > to
                                    ? "it was taken on another server, or before a restore."
                                    : "it is too old to tell new rows from old ones."),
                    "Delete the checkpoint to read the table from the beginning.");
        }
        BoundSql condition = from != null && from == to ? null : session.sql().text(order.between(from, to));
        return new Range(condition, String.valueOf(to), lastHorizonSeen, horizon.heldBack());
    }

    /** Any commit moves the horizon, even that of the checkpoint itself. It is stored now and then, to stay within reach. */
    @Override
    public Duration idleSaveInterval() {
        return Duration.ofMinutes(10);
    }
}
