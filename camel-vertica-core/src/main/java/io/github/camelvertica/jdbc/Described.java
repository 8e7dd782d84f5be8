package io.github.camelvertica.jdbc;

import io.github.camelvertica.document.BatchException;
import io.github.camelvertica.document.InvalidValueException;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What a step has learnt from the database, such as types. It is read once, and again after an error. */
public final class Described<T> {
    private static final long DOUBT_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Database.Work<T> describe;
    private volatile @Nullable T known;
    private volatile long nextDoubt = System.nanoTime();

    public Described(Database.Work<T> describe) {
        this.describe = describe;
    }

    /** Takes no lock: two threads may both ask the database, but neither waits while it holds a connection. */
    public T get(Session session) throws SQLException {
        T current = known;
        if (current == null) {
            current = describe.run(session);
            known = current;
        }
        return current;
    }

    /** Connects only if it must. */
    public T get(Database database) {
        T current = known;
        return current != null ? current : database.run(Intent.SINGLE, this::get);
    }

    /**
     * Forgets, if the failure may come from a table that has changed. An invalid value may, but is more often just
     * that, so it has the database asked at most once a second.
     */
    public void reconsider(Throwable failure) {
        Throwable cause = failure instanceof BatchException ? failure.getCause() : failure;
        if (cause instanceof StatementException refused && !refused.getKind().blamesDocument()) {
            if (!refused.isTransient()) {
                known = null;
            }
        } else if ((cause instanceof InvalidValueException || cause instanceof StatementException)
                && System.nanoTime() - nextDoubt >= 0) {
            nextDoubt = System.nanoTime() + DOUBT_INTERVAL_NANOS;
            known = null;
        }
    }
}
