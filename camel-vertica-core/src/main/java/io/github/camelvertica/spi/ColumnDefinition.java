package io.github.camelvertica.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column as the catalog has it.
 *
 * @param declaration its type as SQL, for a staging table
 * @param defaultValue an SQL expression, or null if it has none
 * @param required whether a null is sure to be refused
 * @param generated whether only the database may set it
 */
public record ColumnDefinition(
        String name, String declaration, @Nullable String defaultValue, boolean required, boolean generated) {

    /** From a query whose first columns are this record's components. An empty default is none. */
    public static List<ColumnDefinition> ofRows(List<@Nullable Object[]> rows) {
        return rows.stream()
                .map(row -> new ColumnDefinition(
                        String.valueOf(row[0]),
                        String.valueOf(row[1]),
                        row[2] instanceof String sql && !sql.isEmpty() ? sql : null,
                        Boolean.TRUE.equals(row[3]),
                        Boolean.TRUE.equals(row[4])))
                .toList();
    }
}
