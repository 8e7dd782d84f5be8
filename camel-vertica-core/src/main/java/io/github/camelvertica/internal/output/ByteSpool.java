package io.github.camelvertica.internal.output;

import io.github.camelvertica.internal.input.Spool;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that one thread writes, and any number then read. A megabyte is held in memory, and more goes to a temporary file.
 * The file is gone when each holder has released it, and at the latest when this is garbage or the JVM ends.
 */
public final class ByteSpool extends OutputStream {
    private static final int HELD = 1 << 20;

    private final AtomicInteger holders = new AtomicInteger(1);
    private byte[] held = new byte[0];
    private int heldLength;
    private @Nullable FileChannel file;
    private long length;

    @Override
    public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
        if (heldLength + count > HELD && heldLength > 0) {
            spill();
        }
        if (heldLength + count > held.length) {
            held = Arrays.copyOf(held, Math.max(heldLength + count, Math.min(2 * held.length, HELD)));
        }
        System.arraycopy(bytes, offset, held, heldLength, count);
        heldLength += count;
        length += count;
    }

    private void spill() throws IOException {
        if (file == null) {
            file = Spool.temporaryFile();
        }
        for (ByteBuffer rest = ByteBuffer.wrap(held, 0, heldLength); rest.hasRemaining(); ) {
            file.write(rest);
        }
        heldLength = 0;
    }

    public long length() {
        return length;
    }

    public boolean isInMemory() {
        return file == null;
    }

    /** As {@code InputStream.read}, from a position. */
    public int read(long position, byte[] bytes, int offset, int count) throws IOException {
        long onDisk = length - heldLength;
        if (file != null && holders.get() <= 0) {
            throw new IOException(
                    "The rows can no longer be read, because their exchange has ended. Read them in the route.");
        } else if (position >= length) {
            return count == 0 ? 0 : -1;
        } else if (file != null && position < onDisk) {
            return file.read(ByteBuffer.wrap(bytes, offset, count), position);
        }
        int taken = (int) Math.min(count, length - position);
        System.arraycopy(held, (int) (position - onDisk), bytes, offset, taken);
        return taken;
    }

    /** Adds a holder. Whoever made it is the first. */
    public void hold() {
        holders.getAndUpdate(count -> count > 0 ? count + 1 : count);
    }

    public void release() {
        try {
            if (holders.decrementAndGet() == 0 && file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
