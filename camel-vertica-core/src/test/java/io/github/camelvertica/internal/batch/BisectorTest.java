package io.github.camelvertica.internal.batch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BisectorTest {
    @Test
    void findsExactlyTheRefusedItemsAndPassesEachOtherOnceInOrder() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            List<Integer> items = IntStream.range(0, random.nextInt(70)).boxed().toList();
            int oneIn = 1 + random.nextInt(30);
            List<Integer> bad =
                    items.stream().filter(item -> random.nextInt(oneIn) == 0).toList();
            List<Integer> passed = new ArrayList<>();
            List<Integer> refused = new ArrayList<>();

            Bisector.bisect(
                    items,
                    part -> {
                        if (!Collections.disjoint(part, bad)) {
                            return new IllegalStateException(part.toString());
                        }
                        passed.addAll(part);
                        return null;
                    },
                    (item, why) -> {
                        assertThat(why).hasMessage("[" + item + "]");
                        refused.add(item);
                    });

            assertThat(refused).isEqualTo(bad);
            assertThat(passed)
                    .isEqualTo(
                            items.stream().filter(item -> !bad.contains(item)).toList());
        }
    }

    @Test
    void oneRefusalCostsTwoTrialsForEachHalving() {
        AtomicInteger trials = new AtomicInteger();

        Bisector.bisect(
                IntStream.range(0, 1_024).boxed().toList(),
                part -> {
                    trials.incrementAndGet();
                    return part.contains(700) ? new IllegalStateException() : null;
                },
                (item, why) -> {});

        assertThat(trials.get()).isLessThanOrEqualTo(21);
    }
}
