package io.github.camelvertica.testkit.databricks;

import java.time.Duration;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** What a {@link StatementApi} is to do wrong. */
public final class Faults {

    /** In place of an HTTP status: the connection is closed without an answer. */
    public static final int NO_ANSWER = 0;

    /** @param runs whether the warehouse runs the statement all the same */
    record Failure(String prefix, boolean runs, int status) {}

    private final Queue<Failure> failures = new ConcurrentLinkedQueue<>();
    private final AtomicInteger unavailableLogins = new AtomicInteger();
    private volatile Duration loginTime = Duration.ZERO;

    /** The next statement that starts with this text runs, and a gateway answers in the warehouse's place. */
    public void afterRunning(String prefix, int status) {
        failures.add(new Failure(prefix, true, status));
    }

    /** The next statement that starts with this text is turned away. */
    public void insteadOfRunning(String prefix, int status) {
        failures.add(new Failure(prefix, false, status));
    }

    /** So many requests for a session get a 503, as from a warehouse that is starting. */
    public void unavailableFor(int logins) {
        unavailableLogins.set(logins);
    }

    public void loginsTake(Duration time) {
        loginTime = time;
    }

    /** Whether every fault that was asked for has happened. */
    public boolean areSpent() {
        return failures.isEmpty() && unavailableLogins.get() == 0;
    }

    public void clear() {
        failures.clear();
        unavailableFor(0);
        loginsTake(Duration.ZERO);
    }

    Optional<Failure> take(String sql) {
        return failures.stream()
                .filter(failure -> sql.startsWith(failure.prefix()))
                .findFirst()
                .filter(failures::remove);
    }

    boolean admitsLogin() throws InterruptedException {
        Thread.sleep(loginTime.toMillis());
        return unavailableLogins.getAndUpdate(left -> Math.max(0, left - 1)) == 0;
    }
}
