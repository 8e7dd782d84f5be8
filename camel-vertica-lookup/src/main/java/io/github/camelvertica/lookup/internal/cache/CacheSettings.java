package io.github.camelvertica.lookup.internal.cache;

import java.time.Duration;

/**
 * What is kept, and for how long.
 *
 * @param rows the most rows; a miss counts as one
 */
public record CacheSettings(Duration hitTtl, Duration missTtl, int rows, boolean preload) {}
