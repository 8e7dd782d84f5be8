package io.github.camelvertica.lookup.internal.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.internal.value.Argument;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.lookup.Matches;
import io.github.camelvertica.lookup.internal.plan.LookupKey;
import io.github.camelvertica.lookup.internal.plan.LookupResult;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ResultCacheTest {
    private static final Duration HOUR = Duration.ofHours(1);
    private static final Columns COLUMNS = new Columns(List.of("v"), List.of(SqlType.ANY));

    private final CacheBudget budget = new CacheBudget(100_000);

    private ResultCache cache(int rows) {
        return new ResultCache(new CacheSettings(HOUR, Duration.ZERO, rows, false), Matches.one, budget);
    }

    private static LookupKey key(int n) {
        return new LookupKey(new Argument[] {Value.convert(SqlType.ANY, n)});
    }

    private static LookupResult row(int characters) {
        return LookupResult.of(List.of(new Row(COLUMNS, new Object[] {"x".repeat(characters)})));
    }

    private static void fill(ResultCache cache, int from, int to, long version, LookupResult result) {
        for (int n = from; n < to; n++) {
            cache.resolve(
                    List.of(key(n)),
                    version,
                    (keys, results) -> results.accept(keys.get(0), result),
                    Runnable::run,
                    (key, found) -> {});
        }
    }

    private static long kept(ResultCache cache, int to, long version) {
        return IntStream.range(0, to)
                .filter(n -> cache.find(key(n), version) != null)
                .count();
    }

    @Test
    void keepsHitsAndNeitherMissesNorFailures() {
        ResultCache cache = cache(10);

        fill(cache, 0, 1, 0, LookupResult.MISS);
        fill(cache, 1, 2, 0, LookupResult.failed(LookupResult.tooManyMatches()));
        fill(cache, 2, 3, 0, row(1));

        assertThat(kept(cache, 2, 0)).isZero();
        assertThat(kept(cache, 3, 0)).isOne();
    }

    @Test
    void aResultThatWasAskedForBeforeAWriteIsNotKeptAfterIt() {
        ResultCache cache = cache(10);

        cache.resolve(
                List.of(key(0)),
                0,
                (keys, results) -> {
                    fill(cache, 1, 2, 1, row(1));
                    results.accept(key(0), row(1));
                },
                Runnable::run,
                (key, found) -> {});

        assertThat(cache.find(key(0), 1)).isNull();
        assertThat(cache.find(key(1), 1)).isNotNull();
    }

    @Test
    void manyResultsAreThereForTheNextCallerThoughAnotherThreadPutsThemIn() {
        ResultCache cache = new ResultCache(
                new CacheSettings(HOUR, Duration.ZERO, 5_000, false), Matches.one, new CacheBudget(Long.MAX_VALUE));
        List<LookupKey> keys =
                IntStream.range(0, 3_000).mapToObj(ResultCacheTest::key).toList();

        cache.resolve(
                keys,
                0,
                (absent, results) -> absent.forEach(key -> results.accept(key, row(1))),
                CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS),
                (key, found) -> {});

        assertThat(kept(cache, 3_000, 0)).isEqualTo(3_000);
    }

    @Test
    void cachesShareTheirBudgetAndTheLargestGivesWay() {
        ResultCache small = cache(1_000);
        ResultCache large = cache(1_000);

        fill(small, 0, 5, 0, row(4_000));
        fill(large, 0, 500, 0, row(4_000));

        assertThat(kept(small, 5, 0)).isEqualTo(5);
        assertThat(kept(large, 500, 0)).isBetween(15L, 20L);
    }

    @Test
    void whatTheBoundOnRowsEvictsNoLongerCountsAsMemory() {
        ResultCache cache = cache(3);

        fill(cache, 0, 500, 0, row(4_000));

        assertThat(kept(cache, 500, 0)).isEqualTo(3);
        assertThat(cache.bytes()).isBetween(12_000L, 15_000L);
    }
}
