package io.github.camelvertica.internal.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RequestBatcherTest {
    private static final Duration PATIENT = Duration.ofMinutes(5);

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<List<Integer>> batches = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Void> zeroHasBegun = new CompletableFuture<>();
    private final CompletableFuture<Void> zeroMayEnd = new CompletableFuture<>();

    @AfterEach
    void stop() {
        threads.shutdownNow();
    }

    /** Negates each number. A batch with zero in it waits, and thirteen fails. */
    private List<Outcome<Integer>> negate(List<Integer> numbers) {
        batches.add(numbers);
        if (numbers.contains(0)) {
            zeroHasBegun.complete(null);
            zeroMayEnd.join();
        }
        return numbers.stream()
                .map(n -> n == 13 ? Outcome.<Integer>failed(new ArithmeticException()) : Outcome.of(-n))
                .toList();
    }

    @Test
    void aLoneCallRunsAtOnceOnItsOwnThread() {
        RequestBatcher<Integer, Thread> batcher = new RequestBatcher<>(
                requests -> List.of(Outcome.of(Thread.currentThread())),
                10,
                task -> {
                    throw new AssertionError();
                },
                PATIENT,
                Duration.ZERO);

        assertThat(batcher.call(1, 1)).isSameAs(Thread.currentThread());
    }

    @Test
    void whatComesDuringABatchFormsTheNextInOrderWithinItsWeight() {
        RequestBatcher<Integer, Integer> batcher =
                new RequestBatcher<>(this::negate, 3, threads, PATIENT, Duration.ZERO);
        CompletableFuture<?> first = batcher.submit(0, 1);
        zeroHasBegun.join();
        List<CompletableFuture<Outcome<Integer>>> later = IntStream.rangeClosed(11, 15)
                .mapToObj(n -> batcher.submit(n, n == 15 ? 9 : 1))
                .toList();

        assertThat(first).isNotDone();
        zeroMayEnd.complete(null);

        assertThat(later).map(outcome -> outcome.join().value()).containsExactly(-11, -12, null, -14, -15);
        assertThat(batches).containsExactly(List.of(0), List.of(11, 12, 13), List.of(14), List.of(15));
        assertThatThrownBy(later.get(2).join()::get).isInstanceOf(ArithmeticException.class);
    }

    @Test
    void anImpatientCallerPassesAStuckBatchAndSubmittedRequestsDoNot() {
        RequestBatcher<Integer, Integer> batcher =
                new RequestBatcher<>(this::negate, 10, threads, Duration.ofMillis(1), Duration.ZERO);
        CompletableFuture<?> stuck = batcher.submit(0, 1);
        zeroHasBegun.join();
        CompletableFuture<Outcome<Integer>> submitted = batcher.submit(1, 1);

        assertThat(batcher.call(2, 1)).isEqualTo(-2);

        assertThat(List.of(stuck, submitted)).noneMatch(CompletableFuture::isDone);
        zeroMayEnd.complete(null);
        assertThat(submitted.join().get()).isEqualTo(-1);
    }

    @Test
    void aBatchThatThrowsFailsItsRequestsAndNoLaterOne() {
        RequestBatcher<Integer, Integer> batcher = new RequestBatcher<>(
                numbers -> List.of(Outcome.of(1 / numbers.get(0))), 1, threads, PATIENT, Duration.ZERO);

        assertThatThrownBy(() -> batcher.call(0, 1)).isInstanceOf(ArithmeticException.class);
        assertThat(batcher.call(1, 1)).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(longs = {1_000, 60_000_000_000L})
    void underContentionEachRequestRunsOnceAndGetsItsOwnResult(long patienceNanos) {
        RequestBatcher<Integer, Integer> batcher =
                new RequestBatcher<>(this::negate, 5, threads, Duration.ofNanos(patienceNanos), Duration.ZERO);

        IntStream.range(1, 9)
                .mapToObj(caller -> CompletableFuture.runAsync(
                        () -> {
                            for (int n = caller * 1_000; n < caller * 1_000 + 200; n++) {
                                assertThat(
                                                n % 3 == 0
                                                        ? batcher.submit(n, 1)
                                                                .join()
                                                                .get()
                                                        : batcher.call(n, 1))
                                        .isEqualTo(-n);
                            }
                        },
                        threads))
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(batches.stream().flatMap(List::stream)).hasSize(1_600).doesNotHaveDuplicates();
    }

    @Test
    void theNextBatchLingersForACallerThatHasJustBeenAnswered() throws Exception {
        RequestBatcher<Integer, Integer> batcher = new RequestBatcher<>(this::negate, 10, threads, PATIENT, PATIENT);
        CompletableFuture<Integer> twice =
                CompletableFuture.supplyAsync(() -> batcher.call(0, 1) + batcher.call(2, 1), threads);
        zeroHasBegun.join();
        Thread other = new Thread(() -> batcher.call(1, 1));
        other.start();
        while (other.getState() != Thread.State.TIMED_WAITING) {
            Thread.sleep(1);
        }

        // A quarter of this is the time that the first caller has to come back.
        Thread.sleep(1_000);
        zeroMayEnd.complete(null);

        assertThat(twice.join()).isEqualTo(-2);
        assertThat(batches).containsExactly(List.of(0), List.of(1, 2));
    }
}
