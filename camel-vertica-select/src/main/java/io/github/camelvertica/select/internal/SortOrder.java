package io.github.camelvertica.select.internal;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.sql.Placeholder;
import io.github.camelvertica.internal.uri.SqlSource;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Conversions;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An {@code orderBy} that is one placeholder. Its value names output columns, each with an optional direction. Only their
 * positions reach the SQL, so a caller can sort by nothing that the result does not show.
 */
public record SortOrder(Placeholder placeholder) {
    private static final Pattern ITEM = Pattern.compile(
            "\\s*+(?:\"((?:[^\"]|\"\")++)\"|([^\",]+?))(?:\\s++(ASC|DESC))?\\s*+(,|\\z)", Pattern.CASE_INSENSITIVE);

    /** Above any list of real names. */
    private static final int MAX_LENGTH = 4_096;

    /** Null if the option is anything else. */
    public static @Nullable SortOrder parse(@Nullable SqlSource orderBy) {
        Placeholder placeholder =
                orderBy == null ? null : Placeholder.parse(orderBy.sql().strip());
        return placeholder == null ? null : new SortOrder(placeholder);
    }

    /** The clause with a space in front, or nothing for a null or blank value. */
    String sqlFor(Document document, boolean missingAsNull, Columns columns) {
        Object value = placeholder.valueIn(document, missingAsNull);
        List<?> items = Conversions.asList(value);
        boolean texts = items != null && items.stream().allMatch(String.class::isInstance);
        Object given =
                items != null && texts ? items.stream().map(String::valueOf).collect(joining(",")) : value;
        if (given == null || (given instanceof String blank && blank.isBlank())) {
            return "";
        } else if (!(given instanceof String) || given.toString().length() > MAX_LENGTH) {
            throw invalid(columns);
        }
        String text = given.toString();
        StringJoiner sql = new StringJoiner(", ", " ORDER BY ", "");
        Matcher item = ITEM.matcher(text);
        int at = 0;
        do {
            if (!item.region(at, text.length()).lookingAt()) {
                throw invalid(columns);
            }
            String name = item.group(1) == null ? item.group(2) : item.group(1).replace("\"\"", "\"");
            sql.add(positionOf(name, columns) + ("DESC".equalsIgnoreCase(item.group(3)) ? " DESC" : ""));
            at = item.end();
        } while (!item.group(4).isEmpty());
        return sql.toString();
    }

    private int positionOf(String name, Columns columns) {
        int position = columns.indexIgnoringCase(name);
        if (position < 0) {
            throw invalid(columns);
        }
        return position + 1;
    }

    private InvalidValueException invalid(Columns columns) {
        return new InvalidValueException(
                placeholder.text(),
                "is not a list of the columns " + columns.names() + ", each with an optional ASC or DESC");
    }
}
