package io.github.camelvertica.internal.support;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** A request to stop, which any thread may give, and which ends the pauses of the others. It cannot be taken back. */
public final class StopSignal {
    private final CountDownLatch given = new CountDownLatch(1);

    public void give() {
        given.countDown();
    }

    public boolean isGiven() {
        return given.getCount() == 0;
    }

    /** Waits for it, at most this long. An interrupt counts as the signal, and the thread stays interrupted. */
    public boolean comesWithin(Duration wait) {
        try {
            return given.await(wait.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return true;
        }
    }
}
