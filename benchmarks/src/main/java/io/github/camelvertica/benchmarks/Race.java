package io.github.camelvertica.benchmarks;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** Contenders that do the same job in turns. Each must arrive at the right checksum in every round. */
final class Race {
    private static final Duration WARM_UP = Duration.ofSeconds(2);
    private static final int MOST_WARM_UPS = 15;

    /** The share of a core that the JIT compiler may still take when the warm-up ends. */
    private static final double QUIET = 0.1;

    private static final Duration MEASUREMENT = Duration.ofSeconds(Long.getLong("race.seconds", 4));
    private static final int ROUNDS = 5;
    private static final int BAR = 30;

    /** Something that is not timed. */
    @FunctionalInterface
    interface Step {
        void run() throws Exception;
    }

    private record Contender(String name, int items, long checksum, Callable<Long> job, List<Double> rates) {}

    private final String name;
    private final List<Contender> contenders = new ArrayList<>();
    private Step reset = () -> {};
    private Step check = () -> {};

    Race(String name) {
        this.name = name;
    }

    /** The first is the one that the others are compared with. A slow one may take fewer items. */
    Race add(String contender, int items, long checksum, Callable<Long> job) {
        contenders.add(new Contender(contender, items, checksum, job, new ArrayList<>()));
        return this;
    }

    Race around(Step before, Step after) {
        reset = before;
        check = after;
        return this;
    }

    void run() throws Exception {
        warmUp();
        contenders.forEach(contender -> contender.rates().clear());
        rounds(ROUNDS, MEASUREMENT);
        print();
    }

    /** In turns here too: one contender's first run makes the JIT compile again the code that it shares with others. */
    private void warmUp() throws Exception {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        for (int i = 0; i < MOST_WARM_UPS; i++) {
            long compiled = compiler.getTotalCompilationTime();
            long start = System.nanoTime();
            rounds(1, WARM_UP);
            if (i > 0
                    && compiler.getTotalCompilationTime() - compiled
                            < QUIET * TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start)) {
                return;
            }
        }
    }

    private void rounds(int least, Duration leastTime) throws Exception {
        long end = System.nanoTime() + leastTime.toNanos();
        for (int round = 0; round < least || System.nanoTime() - end < 0; round++) {
            for (Contender contender : contenders) {
                contender.rates().add(time(contender));
            }
        }
    }

    private double time(Contender contender) throws Exception {
        reset.run();
        long start = System.nanoTime();
        long checksum = contender.job().call();
        long nanos = System.nanoTime() - start;
        if (checksum != contender.checksum()) {
            throw new IllegalStateException(
                    name + ": " + contender.name() + " gave " + checksum + ", not " + contender.checksum());
        }
        check.run();
        return contender.items() * 1e9 / nanos;
    }

    private void print() {
        double best = contenders.stream().mapToDouble(Race::median).max().orElseThrow();
        System.out.println("\n" + name);
        for (Contender contender : contenders) {
            System.out.printf(
                    Locale.ROOT,
                    "  %-38s %,10.0f/s (%,.0f to %,.0f)%s%n    %s%n",
                    contender.name(),
                    median(contender),
                    Collections.min(contender.rates()),
                    Collections.max(contender.rates()),
                    contender.equals(contenders.get(0))
                            ? ""
                            : String.format(
                                    Locale.ROOT,
                                    ", ours is %.2f times that",
                                    median(contenders.get(0)) / median(contender)),
                    "#".repeat((int) Math.ceil(BAR * median(contender) / best)));
        }
    }

    private static double median(Contender contender) {
        return contender.rates().stream()
                .sorted()
                .toList()
                .get(contender.rates().size() / 2);
    }
}
