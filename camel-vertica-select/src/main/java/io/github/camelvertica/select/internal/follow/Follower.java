package io.github.camelvertica.select.internal.follow;

import io.github.camelvertica.internal.checkpoint.Checkpoint;
import io.github.camelvertica.internal.checkpoint.Move;
import io.github.camelvertica.internal.checkpoint.PositionStore;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.Intent;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.ErrorKind;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a consumer's place in its table: which range is next, and when its end is stored. One poll uses it at a time. */
public final class Follower {
    private static final Logger LOG = LoggerFactory.getLogger(Follower.class);

    private final ChangeTracker tracker;
    private final PositionStore store;
    private final boolean startsNow;
    private final Database source;
    private final Duration patience;

    /** The move of a poll that succeeded, for as long as the store has not taken it. Dropping it would give its rows again. */
    private @Nullable Move unsaved;

    private long savedAt = System.nanoTime();
    private long nextWarning = System.nanoTime();

    /** A range, and the move that passes it. */
    public record Next(Range range, Move move) {}

    /** @param patience how long a transaction may hold the rows back before the log says so */
    public Follower(ChangeTracker tracker, PositionStore store, boolean startsNow, Database source, Duration patience) {
        this.tracker = tracker;
        this.store = store;
        this.startsNow = startsNow;
        this.source = source;
        this.patience = patience;
        source.options().metrics().positionAsOf(savedAt);
    }

    public PositionStore store() {
        return store;
    }

    public void check(Session session) throws SQLException {
        tracker.check(session);
    }

    /** The position is read each time, since another instance may have moved it, or an operator reset it. */
    public Next next() {
        saveUnsaved();
        String stored = store.read();
        if (stored == null && startsNow) {
            stored = source.run(Intent.SINGLE, session -> {
                tracker.check(session);
                return tracker.now(session);
            });
            store.move(new Move(Checkpoint.NO_KEY, null, stored));
        }
        String position = stored;
        Range range = source.run(Intent.SINGLE, session -> {
            tracker.check(session);
            return tracker.after(position, store.checkpoint(), session);
        });
        warnIfHeldBack(range);
        return new Next(range, new Move(Checkpoint.NO_KEY, position, range.end()));
    }

    private void warnIfHeldBack(Range range) {
        long now = System.nanoTime();
        Duration behind = Duration.ofNanos(now - range.asOf());
        if (range.heldBack() && behind.compareTo(patience) >= 0 && now - nextWarning >= 0) {
            nextWarning = now + patience.toNanos();
            LOG.warn(
                    "Step '{}' is {} s behind, because a transaction on the source's server is still open. Newer rows follow when that ends.",
                    source.options().label(),
                    behind.toSeconds());
        }
    }

    /** The range has no rows. */
    public void passEmpty(Next next) {
        Move move = next.move();
        boolean due = move.from() == null
                || System.nanoTime() - savedAt >= tracker.idleSaveInterval().toNanos();
        if (next.range().condition() != null && due) {
            pass(next, false);
        } else {
            source.options().metrics().positionAsOf(next.range().asOf());
        }
    }

    /**
     * The range's rows have been dealt with.
     *
     * @param saved whether a step of the route has stored the position
     */
    public void pass(Next next, boolean saved) {
        unsaved = saved ? null : next.move();
        saveUnsaved();
        savedAt = System.nanoTime();
        source.options().metrics().positionAsOf(next.range().asOf());
    }

    private void saveUnsaved() {
        Move move = unsaved;
        if (move == null) {
            return;
        }
        try {
            store.move(move);
        } catch (StatementException e) {
            if (e.getKind() != ErrorKind.CONFLICT || Objects.equals(store.read(), move.from())) {
                throw e;
            }
            LOG.info(
                    "Step '{}' goes on from the position that another instance has stored.",
                    source.options().label());
        }
        unsaved = null;
    }
}
