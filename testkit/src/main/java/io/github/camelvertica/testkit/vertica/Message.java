package io.github.camelvertica.testkit.vertica;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A message that has been read. Its fields are taken in order. */
record Message(char type, ByteBuffer body) {
    int int8() {
        return body.get();
    }

    int int16() {
        return Short.toUnsignedInt(body.getShort());
    }

    int int32() {
        return body.getInt();
    }

    String string() {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        for (byte next = body.get(); next != 0; next = body.get()) {
            text.write(next);
        }
        return text.toString(UTF_8);
    }

    byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        body.get(bytes);
        return bytes;
    }

    byte[] rest() {
        return bytes(body.remaining());
    }

    /** Values that each follow their length, as in a row. */
    List<byte @Nullable []> values(int count) {
        List<byte @Nullable []> values = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            int length = int32();
            values.add(length < 0 ? null : bytes(length));
        }
        return values;
    }
}
