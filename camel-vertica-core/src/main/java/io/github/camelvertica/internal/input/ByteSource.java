package io.github.camelvertica.internal.input;

import java.io.IOException;
import java.io.InputStream;

/** A body of JSON text that can be read from its start any number of times, such as a cached stream. */
@FunctionalInterface
public interface ByteSource {
    InputStream open() throws IOException;
}
