package io.github.camelvertica.internal.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrderedDispatcherTest {
    private static final CompletableFuture<?> READY = CompletableFuture.completedFuture(true);

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Integer> continued = Collections.synchronizedList(new ArrayList<>());

    @AfterEach
    void stop() {
        threads.shutdownNow();
    }

    @Test
    void workGoesOnInTheOrderOfSendingWhicheverIsReadyFirst() throws InterruptedException {
        OrderedDispatcher dispatcher = new OrderedDispatcher(threads, 100, 100);
        List<CompletableFuture<Boolean>> work = new ArrayList<>();
        for (int n : IntStream.range(0, 50).toArray()) {
            work.add(new CompletableFuture<>());
            dispatcher.dispatch(work.get(n), 1, () -> continued.add(n));
        }
        assertThat(dispatcher.isClear()).isFalse();
        assertThat(CompletableFuture.supplyAsync(dispatcher::isClear, threads).join())
                .as("for another sender")
                .isTrue();

        Collections.shuffle(work, new Random(1));
        work.forEach(ready -> ready.complete(true));
        dispatcher.awaitClear();

        assertThat(continued).isEqualTo(IntStream.range(0, 50).boxed().toList());
    }

    @Test
    void whatAContinuationSendsOnStaysItsSendersSoThatNothingOvertakesIt() throws InterruptedException {
        OrderedDispatcher first = new OrderedDispatcher(threads, 100, 100);
        OrderedDispatcher second = new OrderedDispatcher(threads, 100, 100);
        CompletableFuture<Boolean> slow = new CompletableFuture<>();
        first.dispatch(READY, 1, () -> second.dispatch(slow, 1, () -> continued.add(first.isReentered() ? 1 : -1)));
        first.awaitClear();

        assertThat(second.isClear()).isFalse();
        second.dispatch(READY, 1, () -> continued.add(first.isReentered() ? -2 : 2));
        slow.complete(true);
        second.awaitClear();

        assertThat(continued).containsExactly(1, 2);
    }

    @ParameterizedTest
    @CsvSource({"2, 1000", "1000, 20"})
    void aFullLaneHoldsItsSenderBack(int items, long bytes) throws InterruptedException {
        OrderedDispatcher dispatcher = new OrderedDispatcher(threads, items, bytes);
        CompletableFuture<Boolean> slow = new CompletableFuture<>();
        dispatcher.dispatch(slow, 10, () -> {});
        dispatcher.awaitRoom();
        dispatcher.dispatch(slow, 10, () -> {});

        Thread.currentThread().interrupt();
        assertThatThrownBy(dispatcher::awaitRoom).isInstanceOf(InterruptedException.class);
        slow.complete(true);
        dispatcher.awaitRoom();
    }

    @Test
    void aContinuationThatThrowsDoesNotHoldUpTheNext() throws InterruptedException {
        OrderedDispatcher dispatcher = new OrderedDispatcher(threads, 100, 100);

        dispatcher.dispatch(READY, 1, () -> {
            throw new IllegalStateException();
        });
        dispatcher.dispatch(READY, 1, () -> continued.add(1));
        dispatcher.awaitClear();

        assertThat(continued).containsExactly(1);
    }
}
