package io.github.camelvertica.load.internal;

import org.jspecify.annotations.Nullable;

/**
 * What a load did.
 *
 * @param loaded the documents that were not rejected, even those that lost to another of the same key
 */
public record LoadResult(
        long loaded, long rejected, @Nullable Object greatestKey) {}
