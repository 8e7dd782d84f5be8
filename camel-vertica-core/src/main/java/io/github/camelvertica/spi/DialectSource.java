package io.github.camelvertica.spi;

import org.jspecify.annotations.Nullable;

/** A {@code DataSource} that knows its dialect, and so any variant of it that its URL asked for. */
public interface DialectSource {
    /** Null if only a connection can tell. */
    @Nullable
    Dialect dialect();
}
