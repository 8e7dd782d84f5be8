package io.github.camelvertica.spi;

import io.github.camelvertica.internal.value.SqlType;
import java.util.List;

/**
 * A column that rows are loaded into.
 *
 * @param sql its name, quoted
 */
public record TableColumn(String sql, SqlType type, ColumnDefinition definition) {
    public String name() {
        return definition.name();
    }

    /** Its name and type, as in CREATE TABLE. */
    public String declaration() {
        return sql + " " + definition.declaration();
    }

    public static List<String> sqlOf(List<TableColumn> columns) {
        return columns.stream().map(TableColumn::sql).toList();
    }
}
