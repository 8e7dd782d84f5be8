package io.github.camelvertica.internal.dialect.duckdb;

import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.spi.Constraint;
import io.github.camelvertica.spi.DialectSession;
import java.sql.SQLException;
import java.util.List;

/** A table's constraints. The catalog does not say which column has a collation, so a table with one shows only references. */
final class DuckDbConstraints {
    private static final String QUERY = """
            SELECT CASE c.constraint_type WHEN 'CHECK' THEN 'c' WHEN 'FOREIGN KEY' THEN 'f' ELSE 'u' END,
              c.constraint_name, names,
              CASE WHEN c.constraint_type = 'CHECK' THEN c.expression
                   WHEN lower(c.referenced_table) <> lower(c.table_name) THEN array_to_string(
                     ['"' || replace(part, '"', '""') || '"' FOR part IN [c.database_name, c.schema_name, c.referenced_table]], '.') END,
              CASE WHEN c.constraint_type = 'CHECK' THEN [types[name] FOR name IN names]
                   ELSE c.referenced_column_names END
            FROM (SELECT *, CASE WHEN constraint_type = 'CHECK' THEN list_distinct(constraint_column_names)
                                 ELSE constraint_column_names END AS names FROM duckdb_constraints()) c
            JOIN duckdb_tables() t USING (database_oid, table_oid)
            JOIN (SELECT database_oid, table_oid, map(list(column_name), list(data_type)) AS types FROM (""";
    private static final String REST = """
            ) GROUP BY ALL) k USING (database_oid, table_oid)
            WHERE c.constraint_type = 'FOREIGN KEY' OR c.constraint_type <> 'NOT NULL' AND t.sql NOT ILIKE '%COLLATE%'
            ORDER BY c.constraint_index""";

    private DuckDbConstraints() {}

    static List<Constraint> of(TableName table, DialectSession session) throws SQLException {
        return Constraint.ofRows(
                session.query(DuckDbCatalog.fromColumnsOf(table, session.sql().text(QUERY + "SELECT *"))
                        .text(REST)));
    }
}
