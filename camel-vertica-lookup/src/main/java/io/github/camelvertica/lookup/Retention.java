package io.github.camelvertica.lookup;

import java.time.Duration;

/**
 * What is kept, and for how long.
 *
 * @param rows the most rows; a miss counts as one
 */
record Retention(Duration hitTtl, Duration missTtl, int rows, boolean preload) {}
