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
 * @param identity whether an INSERT may override the database's own numbers for it, and an UPDATE may not set it
 * @param borrowsType whether its type is a domain or, in a view, another column's, and so is not its own to change
 */
public record ColumnDefinition(
        String name,
        String declaration,
        @Nullable String defaultValue,
        boolean required,
        boolean generated,
        boolean identity,
        boolean borrowsType) {

    public ColumnDefinition(
            String name, String declaration, @Nullable String defaultValue, boolean required, boolean generated) {
        this(name, declaration, defaultValue, required, generated, false, false);
    }

    public ColumnDefinition withDefault(@Nullable String sql) {
        return new ColumnDefinition(name, declaration, sql, required, generated, identity, borrowsType);
    }

    /** From a query whose columns are this record's components, with or without the last two. An empty default is none. */
    public static List<ColumnDefinition> ofRows(List<@Nullable Object[]> rows) {
        return rows.stream()
                .map(row -> new ColumnDefinition(
                        String.valueOf(row[0]),
                        String.valueOf(row[1]),
                        row[2] instanceof String sql && !sql.isEmpty() ? sql : null,
                        Boolean.TRUE.equals(row[3]),
                        Boolean.TRUE.equals(row[4]),
                        row.length > 5 && Boolean.TRUE.equals(row[5]),
                        row.length > 6 && Boolean.TRUE.equals(row[6])))
                .toList();
    }
}
