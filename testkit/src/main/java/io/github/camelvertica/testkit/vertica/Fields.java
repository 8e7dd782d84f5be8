package io.github.camelvertica.testkit.vertica;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/** The body of a message that is being written. */
final class Fields {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    Fields int8(int value) {
        bytes.write(value);
        return this;
    }

    Fields int16(int value) {
        return int8(value >> 8).int8(value);
    }

    Fields int32(int value) {
        return int16(value >> 16).int16(value);
    }

    Fields int64(long value) {
        return int32((int) (value >> 32)).int32((int) value);
    }

    Fields string(String value) {
        return bytes(value.getBytes(UTF_8)).int8(0);
    }

    Fields bytes(byte[] value) {
        bytes.writeBytes(value);
        return this;
    }

    Fields value(byte @Nullable [] value) {
        return value == null ? int32(-1) : int32(value.length).bytes(value);
    }

    byte[] toBytes() {
        return bytes.toByteArray();
    }
}
