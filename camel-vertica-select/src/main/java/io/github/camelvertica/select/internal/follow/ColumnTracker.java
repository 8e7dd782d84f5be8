package io.github.camelvertica.select.internal.follow;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.internal.checkpoint.Checkpoint;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.SessionAdapter;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.OpenTransactions;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Follows a column that grows with each write. A key is chosen before its row commits, so a lower one may still appear
 * below the greatest that is visible. That greatest key is therefore noted, and read up to only when it has been visible
 * for the lag, and the transactions that were open then have ended, where the database shows them.
 *
 * <p>What has been noted is kept in memory only. After a restart the wait begins again, which is safe.
 */
public final class ColumnTracker implements ChangeTracker {
    /** How long a poll waits for a key to become safe, before it leaves that to the next poll. */
    private static final Duration PATIENCE = Duration.ofMillis(500);

    /** A transaction reads the clock a moment before others can see that it is open. */
    private static final Duration CLOCK_MARGIN = Duration.ofMillis(100);

    private static final Duration FIRST_PAUSE = Duration.ofMillis(2);

    /** @param seen by {@code System.nanoTime}, after the key was read */
    private record Noted(Value key, long seen) {}

    private final TableName table;
    private final Name key;
    private final @Nullable Duration lag;
    private final Function<Lexicon, @Nullable String> where;

    /** Those that are younger than the lag, in ascending order. */
    private final Deque<Noted> young = new ArrayDeque<>();

    private @Nullable Noted waiting;
    private Set<String> waitingFor = Set.of();
    private @Nullable Noted safe;
    private @Nullable TrackedColumn described;

    private long asOf = System.nanoTime();

    public ColumnTracker(TableName table, Name key, @Nullable Duration lag, Function<Lexicon, @Nullable String> where) {
        this.table = table;
        this.key = key;
        this.lag = lag;
        this.where = where;
    }

    @Override
    public String tracks() {
        return "the column " + Tracked.name(List.of(key)) + " of " + Tracked.name(table.parts());
    }

    @Override
    public void check(Session session) throws SQLException {
        if (lag == null) {
            session.dialect()
                    .openTransactions()
                    .orElseThrow(() -> new StatementException(
                            session.dialect().name()
                                    + " does not show its open transactions, so a row that commits late could be missed.",
                            "Set lag to more than the longest transaction that writes to " + table + "."))
                    .check(new SessionAdapter(session));
        }
        TrackedColumn column = TrackedColumn.describe(table, key, lag(), session);
        if (!column.equals(described)) {
            forget();
            described = column;
        }
    }

    private Duration lag() {
        return lag == null ? Duration.ZERO : lag;
    }

    private void forget() {
        young.clear();
        waiting = null;
        safe = null;
    }

    @Override
    public String now(Session session) throws SQLException {
        return TrackedColumn.position(requireNonNull(described).greatestAbove(null, session));
    }

    @Override
    public Range after(@Nullable String position, Checkpoint checkpoint, Session session) throws SQLException {
        TrackedColumn column = requireNonNull(described);
        if (column.hasNull(where.apply(session.dialect().lexicon()), session)) {
            throw new StatementException(
                    "A row of " + table + " has a null " + key + ", so it would never be read.",
                    "Give it a value, or leave it out with where=" + key + " IS NOT NULL.");
        }
        Value from = column.parse(position, checkpoint);
        long asked = System.nanoTime();
        Value greatest = column.greatestAbove(from, session);
        if (greatest == null) {
            forget();
            asOf = asked;
            return new Range(null, TrackedColumn.position(from), asOf, false);
        }
        note(greatest);
        Duration wait = lag == null && column.type().kind().isTemporal() ? CLOCK_MARGIN : lag();
        awaitSafety(from, Math.max(wait.toNanos(), column.tick().toNanos()), session);
        boolean heldBack = waiting != null;
        if (safe == null || !TrackedColumn.isAbove(safe.key(), from)) {
            return new Range(null, TrackedColumn.position(from), asOf, heldBack);
        }
        asOf = safe.seen();
        return new Range(column.range(from, safe.key(), session), TrackedColumn.position(safe.key()), asOf, heldBack);
    }

    private void note(Value greatest) {
        Noted latest = !young.isEmpty() ? young.getLast() : waiting != null ? waiting : safe;
        if (latest != null && TrackedColumn.isAbove(latest.key(), greatest)) {
            // The newest rows have gone, and their keys may be given out again.
            forget();
            latest = null;
        }
        if (latest == null || TrackedColumn.isAbove(greatest, latest.key())) {
            young.add(new Noted(greatest, System.nanoTime()));
        }
    }

    /** Gives up as soon as there is something to read, or its patience would not be enough. */
    private void awaitSafety(@Nullable Value from, long lagNanos, Session session) throws SQLException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        for (long pause = FIRST_PAUSE.toNanos(); ; pause *= 2) {
            advance(lagNanos, session);
            if ((safe != null && TrackedColumn.isAbove(safe.key(), from)) || (waiting == null && young.isEmpty())) {
                return;
            }
            long next = waiting != null
                    ? System.nanoTime() + pause
                    : young.element().seen() + lagNanos;
            if (next - deadline > 0 || Thread.currentThread().isInterrupted()) {
                return;
            }
            LockSupport.parkNanos(next - System.nanoTime());
        }
    }

    private void advance(long lagNanos, Session session) throws SQLException {
        OpenTransactions transactions = session.dialect().openTransactions().orElse(null);
        if (waiting != null) {
            awaitEndOf(requireNonNull(transactions).remaining(waitingFor, fresh(session)), waiting);
        }
        Noted ripe = null;
        while (waiting == null
                && !young.isEmpty()
                && System.nanoTime() - young.element().seen() >= lagNanos) {
            ripe = young.remove();
        }
        if (ripe != null) {
            awaitEndOf(transactions == null ? Set.of() : transactions.all(fresh(session)), ripe);
        }
    }

    private void awaitEndOf(Set<String> open, Noted noted) {
        waitingFor = open;
        waiting = open.isEmpty() ? null : noted;
        safe = open.isEmpty() ? noted : safe;
    }

    /** A transaction may keep its first view of the others, and another consumer would wait for it to end. */
    private static SessionAdapter fresh(Session session) throws SQLException {
        session.transaction().rollback();
        return new SessionAdapter(session);
    }

    /** The position moves only when rows have been written, and reading past them again would cost more than a commit. */
    @Override
    public Duration idleSaveInterval() {
        return Duration.ZERO;
    }
}
