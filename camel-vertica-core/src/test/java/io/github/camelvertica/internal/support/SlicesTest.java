package io.github.camelvertica.internal.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SlicesTest {
    @Test
    void onlyTheLastPartIsSmaller() {
        assertThat(Slices.ofSize(List.of(1, 2, 3, 4, 5), 2)).containsExactly(List.of(1, 2), List.of(3, 4), List.of(5));
    }

    @Test
    void theGreatestSizeGivesOnePart() {
        assertThat(Slices.ofSize(List.of(1, 2), Integer.MAX_VALUE)).containsExactly(List.of(1, 2));
    }

    @Test
    void aRunEndsWhereAnItemDoesNotBelongWithTheOneBeforeIt() {
        assertThat(Slices.runsOf(List.of(1, 2, 3, 2, 5, 0), (before, item) -> before < item))
                .containsExactly(List.of(1, 2, 3), List.of(2, 5), List.of(0));
    }

    @Test
    void anEmptyListHasNoParts() {
        assertThat(Slices.ofSize(List.of(), 2)).isEmpty();
        assertThat(Slices.runsOf(List.of(), Object::equals)).isEmpty();
    }
}
