package io.github.camelvertica.load.internal.apply;

import org.jspecify.annotations.Nullable;

/** The least and the greatest incremental key of some rows; nulls if they have none. */
record KeyRange(@Nullable Object least, @Nullable Object greatest) {}
