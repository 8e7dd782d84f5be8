package io.github.camelvertica.internal.input;

import org.jspecify.annotations.Nullable;

/**
 * Says that text is CSV.
 *
 * @param separator null for the one that the header has
 */
public record CsvFormat(@Nullable Character separator) {

    /** @throws IllegalArgumentException unless the option is absent, one character or a word for the tab */
    public static CsvFormat parse(@Nullable String separator) {
        if (separator == null) {
            return new CsvFormat(null);
        } else if (separator.equalsIgnoreCase("tab") || separator.equals("\\t")) {
            return new CsvFormat('\t');
        } else if (separator.length() != 1 || "\"\r\n".contains(separator)) {
            throw new IllegalArgumentException(
                    "csvSeparator must be tab, or one character other than a quote or a line break.");
        }
        return new CsvFormat(separator.charAt(0));
    }
}
