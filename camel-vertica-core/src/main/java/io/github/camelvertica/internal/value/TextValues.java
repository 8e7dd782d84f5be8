package io.github.camelvertica.internal.value;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Guesses what a text is, for a column that a load creates. */
public final class TextValues {
    /** With a plus or a zero in front it is a code, and so is {@code 12E3}. */
    private static final Pattern NUMBER =
            Pattern.compile("0|-?[1-9]\\d*+|-?(?:0|[1-9]\\d*+)?\\.\\d++(?:[eE][+-]?\\d{1,3})?|-?[1-9][eE][+-]\\d{1,3}");

    private static final int YEAR_DIGITS = 4;

    private TextValues() {}

    /**
     * The number, boolean, date or timestamp that the text spells; null if it is blank, and otherwise the text itself.
     *
     * @param anyNumber whether a number counts even if it would read back otherwise, as {@code 007} would
     */
    public static @Nullable Object read(String text, boolean anyNumber) {
        String bare = Padding.strip(text);
        try {
            if (bare.isEmpty()) {
                return null;
            } else if (bare.equalsIgnoreCase("true") || bare.equalsIgnoreCase("false")) {
                return Boolean.valueOf(bare);
            } else if (bare.indexOf('-') == YEAR_DIGITS
                    && bare.lastIndexOf('-') > YEAR_DIGITS
                    && Character.isDigit(bare.charAt(0))) {
                return TemporalText.read(Kind.TIMESTAMP, bare);
            }
            Number number = anyNumber || NUMBER.matcher(bare).matches() ? Numbers.parse(bare) : null;
            return number == null ? text : number;
        } catch (ConversionException onlyLooksLikeOne) {
            return text;
        }
    }
}
