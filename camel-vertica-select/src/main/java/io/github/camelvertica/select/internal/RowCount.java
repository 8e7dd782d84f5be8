package io.github.camelvertica.select.internal;

import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.sql.Placeholder;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import org.jspecify.annotations.Nullable;

/** A {@code limit} or {@code offset}. It is written into the SQL as a checked number, which every database takes. */
public record RowCount(@Nullable Long fixed, @Nullable Placeholder placeholder) {
    private static final SqlType TYPE = SqlType.of(Kind.INTEGER, "");

    public static RowCount parse(String option, @Nullable String text) {
        Placeholder placeholder = Placeholder.ofOption(text);
        try {
            return new RowCount(placeholder == null ? checked(text) : null, placeholder);
        } catch (ConversionException e) {
            throw new IllegalArgumentException(option + " must be a whole number from 0, a $field or a :#header.");
        }
    }

    /** Null for none. */
    @Nullable
    Long valueFor(Document document, boolean missingAsNull) {
        if (placeholder == null) {
            return fixed;
        }
        try {
            return checked(placeholder.valueIn(document, missingAsNull));
        } catch (ConversionException e) {
            throw new InvalidValueException(placeholder.text(), e.getMessage());
        }
    }

    private static @Nullable Long checked(@Nullable Object given) {
        Long count = (Long) Value.toWrite(TYPE, given).content();
        if (count != null && count < 0) {
            throw new ConversionException("is negative");
        }
        return count;
    }
}
