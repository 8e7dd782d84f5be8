package io.github.camelvertica.internal.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.spi.ValueCheck;

/**
 * The length of a text or binary column. It is checked here because servers silently cut a value that is too long only
 * by its spaces.
 *
 * @param padded whether the column is a CHAR, to which trailing spaces mean nothing
 */
public record MaxLength(int most, Unit unit, boolean padded) implements ValueCheck {
    private static final int MAX_BYTES_PER_CHAR = 3;

    public enum Unit {
        BYTES,
        CHARACTERS
    }

    @Override
    public void check(Object value) {
        boolean tooLong = value instanceof String text ? isTooLong(text) : ((byte[]) value).length > most;
        if (tooLong) {
            throw new ConversionException(
                    "is longer than the " + most + (unit == Unit.BYTES ? " bytes" : " characters")
                            + " that its column holds",
                    ConversionException.Fault.TOO_LARGE);
        }
    }

    private boolean isTooLong(String text) {
        int end = text.length();
        while (padded && end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        // Most text is so short that it need not be counted.
        return unit == Unit.BYTES
                ? (long) end * MAX_BYTES_PER_CHAR > most
                        && text.substring(0, end).getBytes(UTF_8).length > most
                : end > most && text.codePointCount(0, end) > most;
    }
}
