package io.github.camelvertica.internal.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.sql.Placeholder;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a document stands in a checkpoint: under which key, and at which position. */
public record Mark(String key, long position) {
    private static final SqlType INTEGER = SqlType.of(Kind.INTEGER, "");

    /** The placeholders that give a document its mark. At least one is set. */
    public record Source(
            @Nullable Placeholder key, @Nullable Placeholder position) {
        /** It is stored with each position, so it never changes. */
        public String tracks() {
            return position == null
                    ? "keys that are written once"
                    : key == null ? "a position" : "a position for each key";
        }

        public List<Placeholder> placeholders() {
            return Stream.of(key, position).filter(Objects::nonNull).toList();
        }

        /**
         * A key that is written once has the position 0.
         *
         * @throws DocumentException if a value is missing, null or of the wrong kind
         */
        public Mark of(Document document) {
            return new Mark(
                    key == null ? Checkpoint.NO_KEY : keyIn(document, key),
                    position == null ? 0 : positionIn(document, position));
        }
    }

    /** The number 7 and the text "7" are one key, as they are one value. */
    private static String keyIn(Document document, Placeholder key) {
        Object value = key.valueIn(document, false);
        if (value instanceof Integer || value instanceof Long) {
            return value.toString();
        }
        String text;
        try {
            Value converted = Value.convert(SqlType.ANY, value);
            Kind kind = converted.type().kind();
            if (converted.content() == null || !kind.isPlain() || kind == Kind.BINARY) {
                throw new ConversionException(
                        value == null ? "is null, and a checkpoint needs a key" : "is neither text nor a number");
            }
            text = converted.content() instanceof Number number && Double.isFinite(number.doubleValue())
                    ? new BigDecimal(number.toString()).stripTrailingZeros().toPlainString()
                    : converted.content().toString();
        } catch (ConversionException e) {
            throw new InvalidValueException(key.text(), e.getMessage());
        }
        // Some databases compare text without the blanks at its end.
        if (text.isBlank() || text.endsWith(" ") || text.indexOf(0) >= 0) {
            throw new InvalidValueException(
                    key.text(), "is blank, ends in a space or holds U+0000, which a checkpoint's key may not");
        } else if (text.getBytes(UTF_8).length > Checkpoint.MAX_TEXT_BYTES) {
            throw new InvalidValueException(
                    key.text(), "is longer than the " + Checkpoint.MAX_TEXT_BYTES + " bytes of a checkpoint's key");
        }
        return text;
    }

    private static long positionIn(Document document, Placeholder position) {
        Object value = position.valueIn(document, false);
        if (value instanceof Integer || value instanceof Long) {
            return ((Number) value).longValue();
        }
        try {
            if (Value.toWrite(INTEGER, value).content() instanceof Long number) {
                return number;
            }
            throw new ConversionException("is null, and a checkpoint needs a position");
        } catch (ConversionException e) {
            throw new InvalidValueException(position.text(), e.getMessage());
        }
    }
}
