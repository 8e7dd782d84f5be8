package io.github.camelvertica.select.internal.follow;

import io.github.camelvertica.spi.BoundSql;
import org.jspecify.annotations.Nullable;

/**
 * The rows that are new since a position, and that no open transaction can add to.
 *
 * @param condition on the table's columns; null if there are sure to be none
 * @param end the position after them
 * @param asOf by {@code System.nanoTime}: with these rows, all that was committed before this time has been read
 * @param heldBack whether later rows wait for a transaction that is still open
 */
public record Range(@Nullable BoundSql condition, String end, long asOf, boolean heldBack) {}
