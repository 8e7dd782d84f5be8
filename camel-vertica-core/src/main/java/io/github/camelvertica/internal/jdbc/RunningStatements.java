package io.github.camelvertica.internal.jdbc;

import io.github.camelvertica.internal.support.StopSignal;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.DriverAdapter;
import io.github.camelvertica.spi.ErrorKind;
import io.github.camelvertica.spi.SqlAction;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The statements that one step has running, so that a timeout or a stop can cancel them. */
final class RunningStatements {
    private static final Logger LOG = LoggerFactory.getLogger(RunningStatements.class);

    /** A cancel that arrives before its statement has started is lost, so it is sent until the statement ends. */
    private static final Duration REPEAT = Duration.ofMillis(500);

    /** How long past its timeout a server may take to answer the cancel before we hang up. */
    static final Duration CANCEL_GRACE = Duration.ofSeconds(5);

    // Our own timer, because not every driver honours setQueryTimeout. These threads end when idle. They are not
    // Camel's, since a statement that a stopped route leaves running still needs its timeout.
    private static final ThreadFactory DAEMONS = task -> {
        Thread thread = new Thread(task, "camel-vertica-cancel");
        thread.setDaemon(true);
        return thread;
    };
    private static final ScheduledThreadPoolExecutor TIMER = timer();
    private static final Executor CANCELS =
            new ThreadPoolExecutor(0, Integer.MAX_VALUE, 1, TimeUnit.SECONDS, new SynchronousQueue<>(), DAEMONS);

    private final Set<Watch> reads = ConcurrentHashMap.newKeySet();
    private final StopSignal stopped = new StopSignal();

    private static ScheduledThreadPoolExecutor timer() {
        ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, DAEMONS);
        timer.setKeepAliveTime(1, TimeUnit.SECONDS);
        timer.allowCoreThreadTimeOut(true);
        timer.setRemoveOnCancelPolicy(true);
        return timer;
    }

    Watch watch(SqlAction cancel, DriverAdapter driver, Lease lease, boolean write, @Nullable Duration timeout) {
        Watch watch = new Watch(cancel, driver, lease, write);
        if (!write) {
            reads.add(watch);
        }
        if (stopped.isGiven()) {
            watch.end();
            checkNotStopped();
        }
        if (timeout != null) {
            watch.cancelAfter(timeout, ErrorKind.TIMED_OUT);
        }
        return watch;
    }

    void stop() {
        stopped.give();
        reads.forEach(watch -> watch.cancelAfter(Duration.ZERO, ErrorKind.STOPPED));
    }

    void checkNotStopped() {
        if (stopped.isGiven()) {
            throw StatementException.stopped();
        }
    }

    /** Waits. An interrupt counts as a stop. */
    boolean stopsWithin(Duration wait) {
        return stopped.comesWithin(wait);
    }

    /** One running statement. Its lock guards its fields, and is never held during a call to the driver. */
    final class Watch {
        private final SqlAction cancel;
        private final DriverAdapter driver;
        private final Lease lease;
        private final boolean write;
        private volatile @Nullable ScheduledFuture<?> alarm;
        private volatile @Nullable ErrorKind cancelledFor;
        private @Nullable ScheduledFuture<?> hangUp;
        private boolean cancelling;
        private boolean ended;

        private Watch(SqlAction cancel, DriverAdapter driver, Lease lease, boolean write) {
            this.driver = driver;
            this.write = write;
            this.cancel = cancel;
            this.lease = lease;
        }

        /** Why we cancelled it, if we did. */
        @Nullable
        ErrorKind cancelledFor() {
            return cancelledFor;
        }

        void endTimeout() {
            ScheduledFuture<?> pending = alarm;
            if (pending != null && cancelledFor == null && !stopped.isGiven()) {
                pending.cancel(false);
            }
        }

        /** Waits a little for a cancel that is under way. If that takes longer, it could hit the connection's next statement. */
        synchronized void end() {
            ended = true;
            if (!write) {
                reads.remove(this);
            }
            ScheduledFuture<?> pending = alarm;
            if (pending != null) {
                pending.cancel(false);
            }
            if (hangUp != null) {
                hangUp.cancel(false);
            }
            if (cancelling) {
                awaitCancel();
            }
        }

        private synchronized void awaitCancel() {
            long deadline = System.nanoTime() + REPEAT.toNanos();
            try {
                while (cancelling && deadline - System.nanoTime() > 0) {
                    TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            if (cancelling) {
                lease.discard();
            }
        }

        private void cancelAfter(Duration delay, ErrorKind why) {
            alarm = later(delay, () -> cancel(why));
        }

        private void cancel(ErrorKind why) {
            SqlAction abort = abort();
            synchronized (this) {
                if (ended || cancelling) {
                    return;
                } else if (cancelledFor == null && why == ErrorKind.TIMED_OUT) {
                    hangUp = later(CANCEL_GRACE, () -> hangUp(abort));
                }
                cancelledFor = why;
                cancelling = true;
            }
            try {
                driver.sendCancel(cancel, lease::discard);
            } catch (SQLException e) {
                LOG.debug("Could not cancel a statement", e);
            } finally {
                synchronized (this) {
                    cancelling = false;
                    notifyAll();
                    if (!ended) {
                        cancelAfter(REPEAT, why);
                    }
                }
            }
        }

        private SqlAction abort() {
            try {
                return driver.abortOf(lease.connection());
            } catch (SQLException | RuntimeException hiddenByAWrapper) {
                return () -> lease.connection().abort(Runnable::run);
            }
        }

        /** A network timeout ends only a read. A write to a server that has stopped reading needs its socket closed. */
        private void hangUp(SqlAction abort) {
            synchronized (this) {
                if (ended) {
                    return;
                }
                lease.discard();
            }
            try {
                abort.run();
            } catch (SQLException | RuntimeException e) {
                LOG.debug("Could not abort a connection", e);
            }
        }
    }

    /** Off the timer's thread, because a cancel opens a connection and may hang. */
    private static ScheduledFuture<?> later(Duration delay, Runnable task) {
        return TIMER.schedule(() -> CANCELS.execute(task), delay.toMillis(), TimeUnit.MILLISECONDS);
    }
}
