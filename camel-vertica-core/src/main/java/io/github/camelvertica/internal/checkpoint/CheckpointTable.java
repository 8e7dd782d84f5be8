package io.github.camelvertica.internal.checkpoint;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.internal.jdbc.CommitGuard;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.Intent;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.SessionAdapter;
import io.github.camelvertica.internal.jdbc.Transaction;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.support.Slices;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.jdbc.UnknownOutcomeException;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.ErrorKind;
import io.github.camelvertica.spi.Traits;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One checkpoint's rows in a table. Positions are read without a lock, and moved by compare-and-set in the transaction of
 * the rows that they stand for. So of two writers that read the same position, only one commits.
 */
public record CheckpointTable(Checkpoint checkpoint, TableName name) {
    public static final String DEFAULT_NAME = "camel_vertica_checkpoints";

    private static final int KEYS_PER_STATEMENT = 200;

    /** Each connection of a pool may turn out to be dead, after the fault that lost a commit's answer. */
    private static final int MAX_SETTLING_ATTEMPTS = 50;

    private static final Duration SETTLING_PAUSE = Duration.ofMillis(20);

    private record Stored(String key, String position, String writeId) {}

    /** @param table as an option gives it; null for the default */
    public static CheckpointTable of(Checkpoint checkpoint, @Nullable String table) {
        return new CheckpointTable(checkpoint, TableName.parse(table == null ? DEFAULT_NAME : table));
    }

    /**
     * The stored position of each key that has one. A missing table is created. Call it before the session writes, since
     * it ends a transaction that is ours.
     *
     * @param keys null for all
     */
    public Map<String, String> read(@Nullable Collection<String> keys, Session session) throws SQLException {
        if (!session.dialect().traits().has(Traits.Trait.TRANSACTIONS)) {
            throw new StatementException(
                    session.dialect().name() + " has no transactions, so it cannot keep a checkpoint.",
                    "Write with strategy=merge, which may be repeated, and give a consumer another checkpointStore.");
        }
        List<Stored> rows = rowsIfPresent(keys, session);
        session.transaction().rollback();
        if (rows == null) {
            create(session);
            return Map.of();
        }
        Map<String, String> positions = new HashMap<>();
        for (Stored row : rows) {
            if (positions.put(row.key(), row.position()) != null) {
                throw checkpoint.unreadable("in one row only");
            }
        }
        return positions;
    }

    /** Null if there is no such table. */
    private @Nullable List<Stored> rowsIfPresent(@Nullable Collection<String> keys, Session session)
            throws SQLException {
        Transaction transaction = session.transaction();
        if (transaction.failureDoomsCaller()) {
            // A query that failed would end the caller's transaction.
            return session.dialect()
                            .tables()
                            .describe(name, new SessionAdapter(session))
                            .isEmpty()
                    ? null
                    : rows(keys, session);
        }
        try {
            return transaction.isJoined()
                    ? transaction.undoingOnFailure(() -> rows(keys, session))
                    : rows(keys, session);
        } catch (SQLException e) {
            return switch (session.dialect().classify(e)) {
                case UNKNOWN_TABLE -> null;
                case UNKNOWN_COLUMN ->
                    throw new StatementException(
                            "The table " + name + " lacks a column that a checkpoint needs.",
                            "Name another with checkpointTable, or make it with: "
                                    + sql(session).create());
                default -> throw e;
            };
        }
    }

    private List<Stored> rows(@Nullable Collection<String> keys, Session session) throws SQLException {
        List<BoundSql> queries = keys == null
                ? List.of(sql(session).select(null))
                : Slices.ofSize(List.copyOf(keys), KEYS_PER_STATEMENT).stream()
                        .map(sql(session)::select)
                        .toList();
        List<Stored> rows = new ArrayList<>();
        for (BoundSql query : queries) {
            for (@Nullable Object[] row : new SessionAdapter(session).query(query)) {
                checkpoint.checkStored(((Number) requireNonNull(row[3])).longValue(), String.valueOf(row[4]));
                rows.add(new Stored(String.valueOf(row[0]), String.valueOf(row[1]), String.valueOf(row[2])));
            }
        }
        return rows;
    }

    private void create(Session session) throws SQLException {
        Transaction transaction = session.transaction();
        String ddl = sql(session).create();
        if (transaction.isJoined()
                && session.dialect().commits(SqlText.scan(ddl, session.dialect().lexicon()))) {
            throw new StatementException(
                    "The checkpoint table " + name
                            + " does not exist, and creating it would commit the route's transaction.",
                    "Create it first: " + ddl);
        }
        try {
            transaction.undoingOnFailure(() -> session.update(session.sql().text(ddl)));
            transaction.commitScratchWork();
        } catch (SQLException e) {
            ErrorKind kind = session.dialect().classify(e);
            if (kind == ErrorKind.CONNECTION_LOST || transaction.failureDoomsCaller()) {
                throw e;
            }
            transaction.rollback();
            // Another instance may have created it at the same moment.
            if (rowsIfPresent(List.of(Checkpoint.NO_KEY), session) == null) {
                throw StatementException.of(kind.blamesDocument() ? ErrorKind.CONFLICT : kind, e, true)
                        .withDetail("The checkpoint table " + name
                                + " is missing and could not be created. Its definition is: " + ddl + ";");
            }
            transaction.rollback();
        }
    }

    /** Takes the lock, if there is one, that must come before all else in a transaction that will {@link #move} a position. */
    public void begin(Session session) throws SQLException {
        session.dialect().checkpointLock().atBegin(sql(session).table(), new SessionAdapter(session));
    }

    /**
     * Moves positions, and commits nothing.
     *
     * @param moves one for each key
     * @param writeId unique to this transaction, so that {@link #wasCommitted} can know it again
     * @throws StatementException if a position is no longer what had been read. The transaction must then not commit.
     */
    public void move(List<Move> moves, String writeId, Session session) throws SQLException {
        if (!tryMove(moves, writeId, session)) {
            throw checkpoint.moved();
        }
    }

    private boolean tryMove(List<Move> moves, String writeId, Session session) throws SQLException {
        CheckpointSql sql = sql(session);
        try {
            session.dialect().checkpointLock().beforeMove(sql.table(), new SessionAdapter(session));
            for (boolean isNew : List.of(false, true)) {
                // In one order, so that two writers do not each wait for the other.
                List<Move> some = moves.stream()
                        .filter(move -> (move.from() == null) == isNew)
                        .sorted(Comparator.comparing(Move::key))
                        .toList();
                for (List<Move> chunk : Slices.ofSize(some, KEYS_PER_STATEMENT)) {
                    if (session.update(isNew ? sql.insert(chunk, writeId) : sql.update(chunk, writeId))
                            != chunk.size()) {
                        return false;
                    }
                }
            }
            return true;
        } catch (SQLException e) {
            ErrorKind kind = session.dialect().classify(e);
            if (kind == ErrorKind.DUPLICATE_KEY) {
                return false;
            } else if (kind.blamesDocument()) {
                // It must not pass for the fault of a document.
                throw StatementException.of(ErrorKind.OTHER, e, false)
                        .withDetail("The checkpoint table " + name + " refused the position.");
            }
            throw e;
        }
    }

    /**
     * Finds out whether a commit took place whose answer was lost. It may still be running, so the moves are made again and
     * undone: that waits for the transaction to end, and succeeds only if it did not commit.
     *
     * @throws StatementException if others have moved the positions since, or {@code lost} if the database cannot be asked
     */
    public boolean wasCommitted(List<Move> moves, String writeId, Database database, UnknownOutcomeException lost) {
        for (int attempt = 1; ; attempt++) {
            Optional<Boolean> committed;
            try {
                committed = database.run(Intent.TRANSACTION, session -> outcome(moves, writeId, session));
            } catch (StatementException e) {
                if (attempt < MAX_SETTLING_ATTEMPTS
                        && (e.getKind() == ErrorKind.CONNECTION_LOST || e.getKind() == ErrorKind.CONFLICT)) {
                    LockSupport.parkNanos(SETTLING_PAUSE.toNanos());
                    continue;
                }
                lost.addSuppressed(e);
                throw lost.withDetail("The checkpoint '" + checkpoint.name()
                        + "' could not be read either, but it makes a repeat harmless.");
            }
            return committed.orElseThrow(checkpoint::moved);
        }
    }

    private Optional<Boolean> outcome(List<Move> moves, String writeId, Session session) throws SQLException {
        begin(session);
        boolean unmoved = tryMove(moves, writeId, session);
        session.transaction().rollback();
        if (unmoved) {
            return Optional.of(false);
        }
        boolean ours = rows(moves.stream().map(Move::key).toList(), session).stream()
                .anyMatch(row -> row.writeId().equals(writeId));
        return ours ? Optional.of(true) : Optional.empty();
    }

    private CheckpointSql sql(Session session) {
        return new CheckpointSql(checkpoint, name, session.dialect());
    }

    /** Makes the moves part of the commit of the session's transaction, which has run nothing yet unless it is the caller's. */
    public void moveWithCommit(List<Move> moves, Runnable lastCheck, Runnable committed, Session session)
            throws SQLException {
        String writeId = UUID.randomUUID().toString();
        session.transaction().guard(new CommitGuard() {
            @Override
            public void begin() throws SQLException {
                CheckpointTable.this.begin(session);
            }

            /** If another instance has written these documents, it is its rows that they collide with. */
            @Override
            public void check() throws SQLException {
                Map<String, String> now = new HashMap<>();
                rows(moves.stream().map(Move::key).toList(), session)
                        .forEach(row -> now.put(row.key(), row.position()));
                if (moves.stream().anyMatch(move -> !Objects.equals(now.get(move.key()), move.from()))) {
                    throw checkpoint.moved();
                }
            }

            @Override
            public void afterCommit() {
                committed.run();
            }

            @Override
            public void beforeCommit() throws SQLException {
                lastCheck.run();
                move(moves, writeId, session);
            }

            @Override
            public boolean wasCommitted(UnknownOutcomeException lost) {
                return CheckpointTable.this.wasCommitted(moves, writeId, session.database(), lost);
            }
        });
    }
}
