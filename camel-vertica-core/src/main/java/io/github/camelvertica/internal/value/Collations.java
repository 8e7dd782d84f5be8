package io.github.camelvertica.internal.value;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** What databases may ignore when they compare texts. */
public final class Collations {
    private static final Pattern ACCENTS = Pattern.compile("\\p{M}");

    private Collations() {}

    /** Without case, accents and padding, so that texts which a collation takes for equal are equal in Java too. */
    public static String fold(String text) {
        return ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD))
                .replaceAll("")
                .strip()
                .toUpperCase(Locale.ROOT);
    }
}
