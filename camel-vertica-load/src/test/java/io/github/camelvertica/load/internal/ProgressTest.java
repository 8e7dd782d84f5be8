package io.github.camelvertica.load.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private final AtomicLong clock = new AtomicLong();
    private final List<String> log = new ArrayList<>();
    private final Progress progress = new Progress("users", clock::get, log::add);

    private void load(int rowsOfAMillisecondEach) {
        progress.start("sent");
        for (int row = 0; row < rowsOfAMillisecondEach; row++) {
            clock.addAndGet(1_000_000);
            progress.count();
        }
        progress.applying();
        progress.finish(new LoadResult(rowsOfAMillisecondEach, 2, null));
    }

    @Test
    void aLongLoadReportsItsRowsAndRateEveryFewSeconds() {
        load(7_000);

        assertThat(log)
                .containsExactly(
                        "Step 'users' has sent 3,000 rows, at 1,000 a second.",
                        "Step 'users' has sent 6,000 rows, at 1,000 a second.",
                        "Step 'users' has staged 7,000 rows, and is applying them.",
                        "Step 'users' loaded 7,000 rows and rejected 2 in 7.0 s, at 1,000 a second.");
    }

    @Test
    void aShortLoadIsSilent() {
        load(2_999);

        assertThat(log).isEmpty();
    }
}
