package io.github.camelvertica.spi;

import io.github.camelvertica.internal.sql.TableName;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The table that a load writes to.
 *
 * @param sql its name, quoted
 * @param columns those that a load may set
 * @param definitions of all its columns
 * @param key the columns of the load's {@code primaryKey}
 * @param version the load's {@code incrementalKey}
 */
public record TargetTable(
        TableName name,
        String sql,
        List<TableColumn> columns,
        List<ColumnDefinition> definitions,
        List<TableColumn> key,
        @Nullable TableColumn version) {
    /** What a statement calls the rows that are loaded. The stored ones are {@code t}, or have the table's name. */
    public String rowAlias() {
        return name.key().equals("s") ? "staged" : "s";
    }

    public String keySql() {
        return String.join(", ", TableColumn.sqlOf(key));
    }

    /** The condition that a loaded row has the key of the stored row of this alias. */
    public String sameKey(String stored) {
        return key.stream()
                .map(column -> stored + "." + column.sql() + " = " + rowAlias() + "." + column.sql())
                .collect(Collectors.joining(" AND "));
    }

    /** The condition that a merge does not pass a row over for its version; empty if there are no versions. */
    public Optional<String> notOlder(String row, String stored) {
        return Optional.ofNullable(version)
                .map(column -> "(%2$s.%3$s IS NULL OR %1$s.%3$s >= %2$s.%3$s)".formatted(row, stored, column.sql()));
    }
}
