package io.github.camelvertica.internal.input;

import io.github.camelvertica.internal.value.Padding;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** The names of fields that a CSV reader has taken from a header line. */
public final class FieldNames {
    /** A sentence about a document that {@link #areUnsplit}. */
    public static final String UNSPLIT =
            "The document's only field has a delimiter in its name, as when CSV is read with another delimiter.";

    private static final Pattern DELIMITER = Pattern.compile("[,;|\t]");

    private static final Pattern SEPARATORS = Pattern.compile("[\\s\\p{Z}_-]++");

    private FieldNames() {}

    /** The name without its padding. A reader that met the mark first has also taken the quotes for part of the name. */
    public static String bare(String name) {
        String bare = Padding.strip(name);
        boolean quoted = bare.length() > 2
                && name.charAt(0) == Padding.BYTE_ORDER_MARK
                && bare.startsWith("\"")
                && bare.endsWith("\"");
        return quoted ? Padding.strip(bare.substring(1, bare.length() - 1).replace("\"\"", "\"")) : bare;
    }

    /** What is left of a name without its case, spaces, hyphens and underscores. One of nothing else stays as it is. */
    public static String loose(String name) {
        String bare = bare(name).toLowerCase(Locale.ROOT);
        String loose = SEPARATORS.matcher(bare).replaceAll("");
        return loose.isEmpty() ? bare : loose;
    }

    /** Whether the whole header line seems to have become one name. */
    public static boolean areUnsplit(Map<?, ?> fields) {
        return fields.size() == 1
                && DELIMITER
                        .matcher(bare(String.valueOf(fields.keySet().iterator().next())))
                        .find();
    }
}
