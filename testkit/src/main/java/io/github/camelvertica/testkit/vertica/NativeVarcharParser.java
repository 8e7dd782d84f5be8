package io.github.camelvertica.testkit.vertica;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the driver's batches: a header, then for each row a length, a bitmap of NULLs and values as text. */
final class NativeVarcharParser implements Copy.Parser {
    private static final int SIGNATURE_BYTES = 11;

    private final CopyTarget target;
    private final ByteArrayOutputStream batch = new ByteArrayOutputStream();
    private boolean headerSeen;

    NativeVarcharParser(CopyTarget target) {
        this.target = target;
    }

    /** The client holds a whole batch in memory too. */
    @Override
    public void feed(byte[] data) {
        batch.writeBytes(data);
    }

    @Override
    public void endOfBatch() throws IOException {
        Message in = new Message('d', ByteBuffer.wrap(batch.toByteArray()).order(ByteOrder.LITTLE_ENDIAN));
        batch.reset();
        if (!headerSeen && in.body().hasRemaining()) {
            in.bytes(SIGNATURE_BYTES);
            in.bytes(in.int32());
            headerSeen = true;
        }
        while (in.body().hasRemaining()) {
            target.add(row(in));
        }
    }

    private List<byte @Nullable []> row(Message in) {
        List<Column> columns = target.columns();
        in.int32(); // The row's length.
        byte[] nulls = in.bytes((columns.size() + 7) / 8);
        List<byte @Nullable []> row = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            if ((nulls[i / 8] & (0x80 >> (i % 8))) != 0) {
                row.add(null);
            } else {
                byte[] value = in.bytes(in.int32());
                row.add(columns.get(i).type().isBytes() ? Values.unescapeBytes(value) : value);
            }
        }
        return row;
    }
}
