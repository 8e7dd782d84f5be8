package io.github.camelvertica.internal.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.input.Envelope;
import io.github.camelvertica.internal.sql.Placeholder;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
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

        /** Gives the marks of one body's documents. It throws a {@link DocumentException} if a value is missing, null or of the wrong kind. */
        public Function<Document, Mark> reader() {
            return new Reader(this);
        }
    }

    /** Reads a header once for all the documents of its message. A key that is written once has the position 0. */
    private static final class Reader implements Function<Document, Mark> {
        private final Source source;
        private @Nullable Envelope envelope;
        private String key = Checkpoint.NO_KEY;

        Reader(Source source) {
            this.source = source;
        }

        @Override
        @SuppressWarnings("ReferenceEquality") // That very message.
        public Mark apply(Document document) {
            if (source.key() != null
                    && (document.envelope() != envelope || !source.key().isHeader())) {
                key = keyIn(document, source.key());
                envelope = document.envelope();
            }
            return new Mark(key, source.position() == null ? 0 : positionIn(document, source.position()));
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
