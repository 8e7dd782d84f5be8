package io.github.camelvertica.testkit.vertica;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads delimited text. The escape makes the byte after it data, whatever that is. */
final class DelimitedParser implements Copy.Parser {
    private final CopyOptions options;
    private final CopyTarget target;
    private final byte[] terminator;
    private final String nullMarker;

    /** The record so far, with its escapes still in it. */
    private byte[] record = new byte[1024];

    private int length;
    private int endOfLastEscape;

    DelimitedParser(CopyOptions options, CopyTarget target) {
        this.options = options;
        this.target = target;
        this.terminator = options.terminator.getBytes(UTF_8);
        this.nullMarker = new String(options.nullMarker.getBytes(UTF_8), ISO_8859_1);
    }

    @Override
    public void feed(byte[] data) throws IOException {
        for (byte next : data) {
            if (length == record.length) {
                record = Arrays.copyOf(record, length * 2);
            }
            record[length++] = next;
            int start = length - terminator.length;
            if (next == options.escape && length > endOfLastEscape) {
                endOfLastEscape = length + 1;
            } else if (start >= endOfLastEscape
                    && Arrays.equals(record, start, length, terminator, 0, terminator.length)) {
                length = start;
                endRecord();
            }
        }
    }

    @Override
    public void endOfBatch() throws IOException {
        endRecord();
    }

    /** A blank line is neither loaded nor rejected. */
    private void endRecord() throws IOException {
        if (length > 0) {
            target.add(fields());
        }
        length = 0;
        endOfLastEscape = 0;
    }

    private List<byte @Nullable []> fields() {
        List<byte @Nullable []> fields = new ArrayList<>();
        byte[] field = new byte[length];
        int size = 0;
        int start = 0;
        int at = 0;
        while (at <= length) {
            if (at == length || record[at] == options.delimiter) {
                fields.add(isNull(start, at) ? null : Arrays.copyOf(field, size));
                size = 0;
                start = ++at;
            } else {
                at += record[at] == options.escape && at + 1 < length ? 1 : 0;
                field[size++] = record[at++];
            }
        }
        return fields;
    }

    /** The marker ignores case. It is compared before escapes are removed, so escaping it makes it data. */
    private boolean isNull(int start, int end) {
        return end - start == nullMarker.length()
                && nullMarker.equalsIgnoreCase(new String(record, start, end - start, ISO_8859_1));
    }
}
