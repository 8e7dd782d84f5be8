package io.github.camelvertica.lookup;

import io.github.camelvertica.dialect.ErrorKind;
import io.github.camelvertica.jdbc.StatementException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Asks for batches on two threads, so that the database works on one while the rows of another are read. */
final class Overlap {
    private final Queue<List<Question>> unasked;
    private final BiConsumer<List<Question>, BiConsumer<Question, Answer>> ask;
    private final BiConsumer<Question, Answer> answers;
    private @Nullable RuntimeException failure;

    /** @param answers is called by one thread at a time */
    Overlap(
            List<List<Question>> batches,
            BiConsumer<List<Question>, BiConsumer<Question, Answer>> ask,
            BiConsumer<Question, Answer> answers) {
        unasked = new ArrayDeque<>(batches);
        this.ask = ask;
        this.answers = answers;
    }

    /** Returns, when both threads have ended, the batches that found no free connection and are left to the caller. */
    List<List<Question>> askWith(Executor threads) {
        CompletableFuture<Void> second;
        try {
            second = CompletableFuture.runAsync(this::work, threads);
        } catch (RejectedExecutionException stopping) {
            throw StatementException.stopped();
        }
        try {
            work();
        } finally {
            second.join();
        }
        if (failure != null) {
            throw failure;
        }
        return List.copyOf(unasked);
    }

    private void work() {
        for (List<Question> batch = next(); batch != null; batch = next()) {
            List<Map.Entry<Question, Answer>> answered = new ArrayList<>(batch.size());
            try {
                ask.accept(batch, (question, answer) -> answered.add(Map.entry(question, answer)));
            } catch (RuntimeException e) {
                giveUp(batch, e);
                return;
            }
            synchronized (answers) {
                answered.forEach(entry -> answers.accept(entry.getKey(), entry.getValue()));
            }
        }
    }

    private synchronized @Nullable List<Question> next() {
        return failure == null ? unasked.poll() : null;
    }

    private synchronized void giveUp(List<Question> batch, RuntimeException e) {
        // The other thread may be what holds the pool's last connection.
        if (e instanceof StatementException refused && refused.getKind() == ErrorKind.POOL_EXHAUSTED) {
            unasked.add(batch);
        } else if (failure == null) {
            failure = e;
        }
    }
}
