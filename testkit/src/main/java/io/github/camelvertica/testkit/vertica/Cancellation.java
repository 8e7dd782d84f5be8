package io.github.camelvertica.testkit.vertica;

import java.io.IOException;

/** Carries a cancel request to the statement that is running, and never to the clean-up after it. */
final class Cancellation {
    private final Postgres postgres;
    private volatile boolean requested;
    private boolean running;

    Cancellation(Postgres postgres) {
        this.postgres = postgres;
    }

    /** Called from the thread of another connection. */
    synchronized void request() throws IOException {
        requested = true;
        if (running) {
            postgres.cancel();
        }
    }

    /** A request that came while the session was idle has no effect. */
    void forget() {
        requested = false;
    }

    void check() {
        if (requested) {
            throw SqlError.cancelled();
        }
    }

    <T> T during(Transaction.Work<T> work) throws IOException {
        setRunning(true);
        try {
            check();
            return work.run();
        } finally {
            setRunning(false);
        }
    }

    private synchronized void setRunning(boolean value) {
        running = value;
    }
}
