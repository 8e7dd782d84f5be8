package io.github.camelvertica.jdbc;

import io.github.camelvertica.dialect.ErrorKind;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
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
    private final CountDownLatch stopped = new CountDownLatch(1);

    private static ScheduledThreadPoolExecutor timer() {
        ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, DAEMONS);
        timer.setKeepAliveTime(1, TimeUnit.SECONDS);
        timer.allowCoreThreadTimeOut(true);
        timer.setRemoveOnCancelPolicy(true);
        return timer;
    }

    Watch watch(Session.Cancellable statement, boolean write, @Nullable Duration timeout) {
        Watch watch = new Watch(statement);
        if (!write) {
            reads.add(watch);
        }
        if (stopped.getCount() == 0) {
            watch.end();
            checkNotStopped();
        }
        if (timeout != null) {
            watch.cancelAfter(timeout, ErrorKind.TIMED_OUT);
        }
        return watch;
    }

    void stop() {
        stopped.countDown();
        reads.forEach(watch -> watch.cancelAfter(Duration.ZERO, ErrorKind.STOPPED));
    }

    void checkNotStopped() {
        if (stopped.getCount() == 0) {
            throw StatementException.stopped();
        }
    }

    /** Waits. An interrupt counts as a stop. */
    boolean stopsWithin(Duration wait) {
        try {
            return stopped.await(wait.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return true;
        }
    }

    /** One running statement. */
    final class Watch {
        private final Session.Cancellable statement;
        private volatile @Nullable ScheduledFuture<?> alarm;
        private volatile @Nullable ErrorKind cancelledFor;
        private boolean ended;

        private Watch(Session.Cancellable statement) {
            this.statement = statement;
        }

        /** Why we cancelled it, if we did. */
        @Nullable
        ErrorKind cancelledFor() {
            return cancelledFor;
        }

        void endTimeout() {
            ScheduledFuture<?> pending = alarm;
            if (pending != null && cancelledFor == null && stopped.getCount() > 0) {
                pending.cancel(false);
            }
        }

        /** Waits for a cancel that is under way, so that it cannot hit the connection's next statement. */
        synchronized void end() {
            ended = true;
            reads.remove(this);
            ScheduledFuture<?> pending = alarm;
            if (pending != null) {
                pending.cancel(false);
            }
        }

        private void cancelAfter(Duration delay, ErrorKind why) {
            // Off the timer's thread, because a cancel opens a connection and may hang.
            alarm = TIMER.schedule(() -> CANCELS.execute(() -> cancel(why)), delay.toMillis(), TimeUnit.MILLISECONDS);
        }

        private synchronized void cancel(ErrorKind why) {
            if (ended) {
                return;
            }
            cancelledFor = why;
            try {
                statement.cancel();
            } catch (SQLException e) {
                LOG.debug("Could not cancel a statement", e);
            }
            cancelAfter(REPEAT, why);
        }
    }
}
