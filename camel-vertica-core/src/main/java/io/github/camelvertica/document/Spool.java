package io.github.camelvertica.document;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Items that must be read again, in bounded memory: the first few thousand are held, and the rest go to a temporary
 * file that only this user can read and that is deleted on close.
 */
public final class Spool<T extends Serializable> implements Closeable {
    private static final int HELD = 5_000;

    /** What is done with each item. */
    @FunctionalInterface
    public interface Action<T, E extends Exception> {
        void accept(T item) throws E;
    }

    private ArrayList<T> latest = new ArrayList<>();
    private @Nullable Path file;
    private @Nullable ObjectOutputStream out;
    private int blocksOnDisk;

    public void add(T item) {
        latest.add(item);
        if (latest.size() >= HELD) {
            try {
                ObjectOutputStream blocks = output();
                blocks.writeObject(latest);
                // Without it, the stream keeps every object that it has written.
                blocks.reset();
                blocks.flush();
            } catch (IOException e) {
                throw new UncheckedIOException("Could not spool documents to the temporary directory", e);
            }
            blocksOnDisk++;
            latest = new ArrayList<>();
        }
    }

    /** Reads all items in order. More can be added afterwards. */
    public <E extends Exception> void forEach(Action<T, E> action) throws E {
        if (file != null) {
            try (ObjectInputStream in = new ObjectInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
                for (int block = 0; block < blocksOnDisk; block++) {
                    @SuppressWarnings("unchecked") // Written by add().
                    List<T> items = (List<T>) in.readObject();
                    forEach(items, action);
                }
            } catch (IOException | ClassNotFoundException e) {
                throw new IllegalStateException("Could not read spooled documents back", e);
            }
        }
        forEach(latest, action);
    }

    private <E extends Exception> void forEach(List<T> items, Action<T, E> action) throws E {
        for (T item : items) {
            action.accept(item);
        }
    }

    private ObjectOutputStream output() throws IOException {
        if (out == null) {
            file = Files.createTempFile("camel-vertica-", ".spool");
            out = new ObjectOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));
        }
        return out;
    }

    @Override
    public void close() {
        try (OutputStream unused = out) {
            if (file != null) {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
