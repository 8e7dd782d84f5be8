package io.github.camelvertica.internal.step;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.camel.spi.ExecutorServiceManager;
import org.apache.camel.spi.ThreadPoolProfile;
import org.apache.camel.util.concurrent.ThreadPoolRejectedPolicy;
import org.jspecify.annotations.Nullable;

/**
 * The threads of one component's steps. They come from the thread-pool profile {@value #PROFILE}, which an application may
 * define. None is started until a step needs it.
 */
public final class StepThreads implements Executor {
    private static final String PROFILE = "camelVertica";
    private static final int MAX_THREADS = 256;
    private static final long RETRY_MILLIS = 5;

    private final VerticaComponent component;
    private final ExecutorServiceManager manager;
    private final ExecutorService pool;
    private @Nullable ScheduledExecutorService timer;

    StepThreads(VerticaComponent component) {
        this.component = component;
        manager = component.getCamelContext().getExecutorServiceManager();
        pool = manager.newThreadPool(component, "CamelVertica", profile(manager.getThreadPoolProfile(PROFILE)));
    }

    /** @param defined the application's profile, if it has one */
    private static ThreadPoolProfile profile(@Nullable ThreadPoolProfile defined) {
        ThreadPoolProfile profile = new ThreadPoolProfile(PROFILE);
        // With no queue, because a task may wait for another that would be queued behind it.
        profile.setMaxQueueSize(0);
        profile.setRejectedPolicy(ThreadPoolRejectedPolicy.Abort);
        if (defined != null) {
            profile.addDefaults(defined);
        }
        ThreadPoolProfile defaults = new ThreadPoolProfile(PROFILE);
        // Camel takes a size of zero, with no queue, for a single thread.
        defaults.setPoolSize(1);
        defaults.setAllowCoreThreadTimeOut(true);
        defaults.setMaxPoolSize(MAX_THREADS);
        profile.addDefaults(defaults);
        return profile;
    }

    /** Never refuses, and runs the task on this thread only after the component has stopped. */
    @Override
    public void execute(Runnable task) {
        try {
            pool.execute(task);
        } catch (RejectedExecutionException full) {
            if (pool.isShutdown()) {
                task.run();
            } else {
                CompletableFuture.delayedExecutor(RETRY_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
                        .execute(() -> execute(task));
            }
        }
    }

    /** Runs the task again and again, with this pause before each run, until the result is cancelled. */
    public synchronized Future<?> repeat(Duration pause, Runnable task) {
        if (timer == null) {
            timer = manager.newDefaultScheduledThreadPool(component, "CamelVerticaTimer");
        }
        return timer.scheduleWithFixedDelay(task, pause.toNanos(), pause.toNanos(), TimeUnit.NANOSECONDS);
    }

    synchronized void stop() {
        manager.shutdown(pool);
        if (timer != null) {
            manager.shutdownNow(timer);
        }
    }
}
