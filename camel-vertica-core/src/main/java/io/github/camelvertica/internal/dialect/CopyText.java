package io.github.camelvertica.internal.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelvertica.spi.Loader;
import java.sql.SQLException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns rows into the delimited UTF-8 that a COPY reads, and hands it on in chunks of whole rows. */
public final class CopyText implements Loader.RowSink {
    private static final int FIRST_CAPACITY = 4_096;
    private static final int MAX_LONG_CHARACTERS = 20;

    /**
     * @param escapes for each ASCII character, what follows the escape in its place; 0 if it needs none
     * @param endsEachField whether the delimiter also follows a row's last field
     */
    public record Format(char delimiter, char escape, String escapes, String nullMarker, boolean endsEachField) {
        /** The {@code escapes} that write each character of the first text as that of the second. */
        public static String escaping(String special, String written) {
            char[] table = new char[128];
            for (int i = 0; i < special.length(); i++) {
                table[special.charAt(i)] = written.charAt(i);
            }
            return new String(table);
        }
    }

    /** The text of a converted value. */
    @FunctionalInterface
    public interface Speller {
        String spell(int column, Object value);
    }

    /** Sends a chunk, and is done with the array when it returns. */
    @FunctionalInterface
    public interface Output {
        void send(byte[] bytes, int length) throws SQLException;
    }

    private final Format format;
    private final byte[] escapes;
    private final byte[] nullMarker;
    private final Speller speller;
    private final int chunkBytes;
    private final Output output;
    private byte[] buffer = new byte[FIRST_CAPACITY];
    private int length;

    public CopyText(Format format, Speller speller, int chunkBytes, Output output) {
        this.format = format;
        this.speller = speller;
        this.chunkBytes = chunkBytes;
        this.output = output;
        escapes = format.escapes().getBytes(UTF_8);
        nullMarker = format.nullMarker().getBytes(UTF_8);
    }

    /** Sends all the rows. */
    public void write(Loader.Rows rows) throws SQLException {
        rows.sendTo(this);
        flush();
    }

    @Override
    public void accept(@Nullable Object[] row) throws SQLException {
        for (int i = 0; i < row.length; i++) {
            Object value = row[i];
            if (value == null) {
                reserve(nullMarker.length);
                System.arraycopy(nullMarker, 0, buffer, length, nullMarker.length);
                length += nullMarker.length;
            } else if (value instanceof Long number && number >= 0) {
                digits(number);
            } else {
                escaped(value instanceof String text ? text : speller.spell(i, value));
            }
            if (i + 1 < row.length || format.endsEachField()) {
                buffer[length++] = (byte) format.delimiter();
            }
        }
        buffer[length++] = '\n';
        if (length >= chunkBytes) {
            flush();
        }
    }

    private void digits(long number) {
        reserve(MAX_LONG_CHARACTERS);
        for (long rest = number / 10; rest > 0; rest /= 10) {
            length++;
        }
        int at = ++length;
        long rest = number;
        do {
            buffer[--at] = (byte) ('0' + rest % 10);
            rest /= 10;
        } while (rest > 0);
    }

    private void escaped(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        reserve(2 * bytes.length);
        byte[] out = buffer;
        int at = length;
        for (byte next : bytes) {
            if (next >= 0 && escapes[next] != 0) {
                out[at++] = (byte) format.escape();
                out[at++] = escapes[next];
            } else {
                out[at++] = next;
            }
        }
        length = at;
    }

    /** Makes room for a field, and for the delimiter and line end that may follow it. */
    private void reserve(int bytes) {
        int needed = length + bytes + 2;
        if (needed > buffer.length) {
            buffer = Arrays.copyOf(buffer, Math.max(needed, 2 * buffer.length));
        }
    }

    private void flush() throws SQLException {
        if (length > 0) {
            output.send(buffer, length);
            length = 0;
        }
    }
}
