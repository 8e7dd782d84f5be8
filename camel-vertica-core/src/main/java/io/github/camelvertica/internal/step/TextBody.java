package io.github.camelvertica.internal.step;

import io.github.camelvertica.document.OutputFormat;
import io.github.camelvertica.internal.output.ByteSpool;
import io.github.camelvertica.internal.output.RowWriter;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Row;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Iterator;
import org.apache.camel.Exchange;
import org.apache.camel.StreamCache;

/**
 * Rows that have been written as text. It is a {@code StreamCache}, because Camel would copy any other stream into memory,
 * and so each step, and each redelivery, reads it from the start.
 */
final class TextBody extends InputStream implements StreamCache {
    private static final int BUFFER = 64 << 10;

    private final ByteSpool text;
    private long position;
    private boolean used;
    private boolean exchangeEnded;
    private boolean released;

    private TextBody(ByteSpool text, Exchange exchange) {
        this.text = text;
        exchange.getExchangeExtension().addOnCompletion(new WhenDone(() -> onDone(exchange)));
    }

    /** Writes all the rows now, so that a failure is the step's and no later step sees half of them. */
    static TextBody of(OutputFormat format, Columns columns, Iterator<?> rows, Exchange exchange) {
        ByteSpool text = new ByteSpool();
        boolean whole = false;
        try {
            try (RowWriter writer = RowWriter.open(format, columns, text)) {
                while (rows.hasNext()) {
                    writer.write((Row) rows.next());
                }
            }
            whole = true;
            return new TextBody(text, exchange);
        } catch (IOException e) {
            throw new UncheckedIOException("Could not write the rows to the temporary directory", e);
        } finally {
            if (!whole) {
                text.release();
            }
        }
    }

    /** A body that nobody has read is left to whoever sent the exchange, until they have read or closed it. */
    private synchronized void onDone(Exchange exchange) {
        exchangeEnded = true;
        if (used || exchange.isFailed() || !equals(exchange.getMessage().getBody())) {
            markUsed();
        }
    }

    private synchronized void markUsed() {
        used = true;
        if (exchangeEnded && !released) {
            released = true;
            text.release();
        }
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] bytes, int offset, int count) throws IOException {
        if (position >= length() && count > 0) {
            markUsed();
            return -1;
        }
        int taken = text.read(position, bytes, offset, count);
        position += taken;
        return taken;
    }

    @Override
    public int available() {
        return (int) Math.min(length() - position, Integer.MAX_VALUE);
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
        byte[] buffer = new byte[BUFFER];
        for (long at = 0; at < length(); ) {
            int taken = text.read(at, buffer, 0, BUFFER);
            out.write(buffer, 0, taken);
            at += taken;
        }
        markUsed();
    }

    @Override
    public StreamCache copy(Exchange exchange) {
        text.hold();
        TextBody copy = new TextBody(text, exchange);
        // No sender waits for a copy, and the original has served its purpose.
        copy.markUsed();
        markUsed();
        return copy;
    }

    @Override
    @SuppressWarnings("UnsynchronizedOverridesSynchronized") // One thread reads it at a time.
    public void reset() {
        position = 0;
    }

    @Override
    public void close() {
        markUsed();
    }

    @Override
    public boolean inMemory() {
        return text.isInMemory();
    }

    @Override
    public long length() {
        return text.length();
    }

    @Override
    public long position() {
        return position;
    }
}
