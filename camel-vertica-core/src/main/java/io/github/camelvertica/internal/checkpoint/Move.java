package io.github.camelvertica.internal.checkpoint;

import org.jspecify.annotations.Nullable;

/**
 * A change of one key's position, which holds only if the position is still what it was.
 *
 * @param from null if none was stored
 */
public record Move(String key, @Nullable String from, String to) {}
