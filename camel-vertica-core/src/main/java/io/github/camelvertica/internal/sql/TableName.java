package io.github.camelvertica.internal.sql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;

/** {@code table}, {@code schema.table} or {@code catalog.schema.table}. */
public record TableName(List<Name> parts) {
    private static final int MAX_PARTS = 3;

    /** @throws IllegalArgumentException if the text is not such a name */
    public static TableName parse(String text) {
        List<Name> parts = Name.parseDotted(text);
        if (parts.size() > MAX_PARTS) {
            throw new IllegalArgumentException("'" + text + "' has too many parts. Write table or schema.table.");
        }
        return new TableName(parts);
    }

    /** The last part. */
    public Name table() {
        return parts.get(parts.size() - 1);
    }

    /** The last part in lower case, as {@link SqlText#names} would give it. */
    public String key() {
        return table().text().toLowerCase(Locale.ROOT);
    }

    public String sql(Lexicon lexicon) {
        return parts.stream().map(part -> part.sql(lexicon)).collect(joining("."));
    }

    @Override
    public String toString() {
        return parts.stream().map(Name::toString).collect(joining("."));
    }
}
