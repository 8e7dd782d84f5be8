package io.github.camelvertica.internal.input;

import io.github.camelvertica.document.DocumentException;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The values in a body of text, parsed as they are asked for. */
interface Text extends Iterator<@Nullable Object>, Closeable {

    static boolean isText(Object body) {
        return body instanceof CharSequence
                || body instanceof byte[]
                || body instanceof ByteSource
                || body instanceof InputStream
                || body instanceof Reader
                || body instanceof File
                || body instanceof Path;
    }

    static Text open(Object body, Envelope envelope) {
        if (body instanceof InputStream || body instanceof Reader) {
            ReadOnce.claim(body);
        }
        CsvFormat csv = envelope.csv();
        return csv == null ? JsonText.open(body) : CsvText.open(body, csv, envelope);
    }

    /** Null if the text is characters already. */
    static @Nullable InputStream bytesOf(Object body) throws IOException {
        if (body instanceof byte[] bytes) {
            return new ByteArrayInputStream(bytes);
        } else if (body instanceof ByteSource source) {
            return source.open();
        } else if (body instanceof File || body instanceof Path) {
            return Files.newInputStream(body instanceof File file ? file.toPath() : (Path) body);
        }
        return body instanceof InputStream stream ? stream : null;
    }

    /** For a failure of the stream itself, whatever its format. */
    static DocumentException unreadable(Exception cause) {
        return new DocumentException("The body could not be read.", "See the cause, and send it again.", cause);
    }

    /** Whether it is an array, lines or rows, even if there is only one or none. */
    boolean isMany();

    @Override
    void close();
}
