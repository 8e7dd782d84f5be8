package io.github.camelvertica.internal.dialect.duckdb;

import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.spi.BoundSql;
import java.util.List;

/** Finds a table in DuckDB's catalog as a statement would find it. */
final class DuckDbCatalog {
    private DuckDbCatalog() {}

    /** Ends a select list with the table's rows of {@code duckdb_columns()}, in their order. */
    static BoundSql fromColumnsOf(TableName table, BoundSql sql) {
        List<Name> parts = table.parts();
        named("table_name", table.table(), sql.text(" FROM duckdb_columns() WHERE "))
                .text(" AND ");
        if (parts.size() == 1) {
            sql.text("in_search_path(database_name, schema_name)");
        } else if (parts.size() == 2) {
            // The first of two parts is a schema, or an attached database.
            named("schema_name", parts.get(0), sql.text("(")).text(" AND database_name = current_database() OR ");
            named("database_name", parts.get(0), sql).text(" AND schema_name = 'main')");
        } else {
            named(
                    "schema_name",
                    parts.get(1),
                    named("database_name", parts.get(0), sql).text(" AND "));
        }
        return sql.text(" QUALIFY dense_rank() OVER (ORDER BY database_name <> 'temp',"
                + " list_position(current_schemas(true), schema_name), table_oid) = 1 ORDER BY column_index");
    }

    private static BoundSql named(String column, Name name, BoundSql sql) {
        return sql.text("lower(" + column + ") = lower(")
                .stringParameter(name.text())
                .text(")");
    }
}
