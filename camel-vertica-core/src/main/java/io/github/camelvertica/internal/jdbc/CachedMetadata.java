package io.github.camelvertica.internal.jdbc;

import io.github.camelvertica.jdbc.StatementException;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * What a step has learnt from the database, such as types. It is read again when it is older than its dialect allows,
 * and after DDL of our own. Behind a data source that is not shared, it serves only the session that read it, since the
 * next caller's tables may differ. There is no lock: two threads may both ask the database, but neither waits for the
 * other while it holds a connection.
 */
public final class CachedMetadata<T> {
    /** @param reader the only session that may use it; null for any */
    private record Entry<T>(
            T value,
            long readAt,
            long changedAt,
            long expiresAt,
            long schemaVersion,
            @Nullable Session reader) {}

    private final Database.Work<T> describe;
    private volatile @Nullable Entry<T> entry;

    /** @param describe gives a value that equals the last one if nothing has changed, and that one is then kept */
    public CachedMetadata(Database.Work<T> describe) {
        this.describe = describe;
    }

    public T get(Session session) throws SQLException {
        Entry<T> held = entry;
        return held != null && isFresh(held, session.database(), session) ? held.value() : read(session);
    }

    /** Connects only if it must. */
    public T get(Database database) {
        Entry<T> held = entry;
        return held != null && isFresh(held, database, null) ? held.value() : database.run(Intent.SINGLE, this::read);
    }

    /** What was read last, however old it is, for work that has no other reason to reach the database. */
    public @Nullable T peek(Database database) {
        Entry<T> held = entry;
        return held != null && isFor(held, database, null) ? held.value() : null;
    }

    /**
     * Reads it again, unless it has been read since this time.
     *
     * @param time by {@code System.nanoTime}
     * @return whether it is other than it was before that time
     */
    public boolean changedSince(long time, Database database) {
        Entry<T> held = entry;
        if (held != null && held.readAt() - time < 0) {
            try {
                database.run(Intent.SINGLE, this::read);
            } catch (StatementException e) {
                if (e.isTransient()) {
                    throw e;
                }
                // Such as a table that the script itself makes. The next attempt describes it, or reports this.
                entry = null;
            }
            held = entry;
        }
        return held != null && held.changedAt() - time >= 0;
    }

    public void invalidate() {
        entry = null;
    }

    private boolean isFresh(Entry<T> held, Database database, @Nullable Session session) {
        return isFor(held, database, session) && System.nanoTime() - held.expiresAt() < 0;
    }

    @SuppressWarnings("ReferenceEquality") // It is that very session or none.
    private boolean isFor(Entry<T> held, Database database, @Nullable Session session) {
        return held.schemaVersion() == database.changes().schemaVersion()
                && (held.reader() == null || held.reader() == session);
    }

    private T read(Session session) throws SQLException {
        Database database = session.database();
        long version = database.changes().schemaVersion();
        long start = System.nanoTime();
        T value = describe.run(session);
        Entry<T> before = entry;
        boolean same = before != null && before.value().equals(value);
        long end = System.nanoTime();
        // The first reading is no change.
        long changedAt = before == null ? start - Long.MAX_VALUE / 2 : same ? before.changedAt() : end;
        Entry<T> read = new Entry<>(
                before != null && same ? before.value() : value,
                start,
                changedAt,
                end + session.dialect().metadataLifetime().toNanos(),
                version,
                database.options().sharedDataSource() ? null : session);
        entry = read;
        return read.value();
    }
}
