package io.github.camelvertica.load.internal.input;

import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.sql.Placeholder;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The test of whether a document deletes its row.
 *
 * @param text what the placeholder must equal; null if it must be true
 */
public record DeleteWhen(Placeholder placeholder, @Nullable String text) {
    private static final Pattern COMPARISON = Pattern.compile("(.+?)\\s*=\\s*'((?:[^']++|'')*+)'", Pattern.DOTALL);

    /** @throws IllegalArgumentException if the option is neither form */
    public static DeleteWhen parse(String option) {
        Placeholder alone = Placeholder.parse(option.strip());
        if (alone != null) {
            return new DeleteWhen(alone, null);
        }
        Matcher comparison = COMPARISON.matcher(option.strip());
        Placeholder compared = comparison.matches() ? Placeholder.parse(comparison.group(1)) : null;
        if (compared == null) {
            throw new IllegalArgumentException(
                    "deleteWhen must be a placeholder, as in $deleted, or compare one with text, as in $op = 'd'.");
        }
        return new DeleteWhen(compared, comparison.group(2).replace("''", "'"));
    }

    /** @throws InvalidValueException if the value is not a boolean, or not text, whichever is tested */
    public boolean holdsFor(Document document) {
        Object given = placeholder.valueIn(document, true);
        try {
            Object value = Value.convert(SqlType.of(text == null ? Kind.BOOLEAN : Kind.TEXT, ""), given)
                    .content();
            return text == null ? Boolean.TRUE.equals(value) : text.equals(value);
        } catch (ConversionException e) {
            throw new InvalidValueException(placeholder.text(), e.getMessage());
        }
    }
}
