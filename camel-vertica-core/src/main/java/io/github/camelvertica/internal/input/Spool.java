package io.github.camelvertica.internal.input;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import io.github.camelvertica.internal.value.SizeEstimator;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * Items that must be read again, in bounded memory: a few thousand or a few megabytes are held, and the rest go to a
 * temporary file that only this user can read. It is gone on close, and also if the JVM is killed.
 */
public final class Spool<T extends Serializable> implements Closeable {
    private static final int HELD = 5_000;
    private static final int BUFFER_BYTES = 64 * 1024;

    /** What is done with each item. */
    @FunctionalInterface
    public interface Action<T, E extends Exception> {
        void accept(T item) throws E;
    }

    private final SizeEstimator size = new SizeEstimator();
    private ArrayList<T> latest = new ArrayList<>();
    private @Nullable FileChannel file;
    private @Nullable ObjectOutputStream out;
    private int blocksOnDisk;

    public void add(T item) {
        add(item, item);
    }

    /** @param content the maps, lists, arrays and values that make up the item's size */
    public void add(T item, Object content) {
        latest.add(item);
        size.add(content);
        if (latest.size() >= HELD || size.isFull()) {
            try {
                ObjectOutputStream blocks = output();
                new Packing().write(latest.toArray(), blocks);
                // Without it, the stream keeps every object that it has written.
                blocks.reset();
                blocks.flush();
            } catch (IOException e) {
                throw new UncheckedIOException("Could not spool documents to the temporary directory", e);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("Could not spool documents", e);
            }
            blocksOnDisk++;
            latest = new ArrayList<>();
            size.clear();
        }
    }

    /** Reads all items in order. More can be added afterwards. */
    public <E extends Exception> void forEach(Action<T, E> action) throws E {
        for (Iterator<T> items = iterator(); items.hasNext(); ) {
            action.accept(items.next());
        }
    }

    /** Nothing may be added, and no other iterator used, until this one has been read or given up. */
    public Iterator<T> iterator() {
        return new Iterator<>() {
            private @Nullable ObjectInputStream in;
            private Iterator<T> block = Collections.emptyIterator();
            private int blocksRead;

            @Override
            public boolean hasNext() {
                while (!block.hasNext() && blocksRead <= blocksOnDisk) {
                    block = (blocksRead++ < blocksOnDisk ? readBlock() : latest).iterator();
                }
                return block.hasNext();
            }

            @Override
            public T next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return block.next();
            }

            @SuppressWarnings("unchecked") // Written by add().
            private List<T> readBlock() {
                try {
                    if (in == null) {
                        // Not closed, since that would close the file.
                        in = new ObjectInputStream(new BufferedInputStream(
                                Channels.newInputStream(requireNonNull(file).position(0))));
                    }
                    return (List<T>) (List<?>) Arrays.asList((Object[]) requireNonNull(new Packing().read(in)));
                } catch (IOException | ReflectiveOperationException e) {
                    throw new IllegalStateException("Could not read spooled documents back", e);
                }
            }
        };
    }

    /** A file that only this user can read. Where the system allows it, its name is removed at once. */
    public static FileChannel temporaryFile() throws IOException {
        return FileChannel.open(Files.createTempFile("camel-vertica-", ".spool"), READ, WRITE, DELETE_ON_CLOSE);
    }

    private ObjectOutputStream output() throws IOException {
        if (out == null) {
            file = temporaryFile();
            out = new ObjectOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), BUFFER_BYTES));
        } else if (file != null) {
            // Reading may have stopped half-way.
            file.position(file.size());
        }
        return out;
    }

    @Override
    public void close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
