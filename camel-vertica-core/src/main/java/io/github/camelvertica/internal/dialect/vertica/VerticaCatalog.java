package io.github.camelvertica.internal.dialect.vertica;

import static java.util.stream.Collectors.toSet;

import io.github.camelvertica.internal.dialect.ChangeSql;
import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.ColumnDefinition;
import io.github.camelvertica.spi.DialectSession;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds a table's columns and constraints in {@code v_catalog}. */
final class VerticaCatalog {
    private static final String TEMPORARY_SCHEMA = "v_temp_schema";
    private static final String FLEX_COLUMN = "__raw__";
    private static final String DEFAULT_NAMESPACE = "default_namespace";

    /** A ROW, or an array of arrays or rows. The catalog may give it an internal name, which no DDL takes. */
    private static final Pattern NESTED_TYPE = Pattern.compile("(?i)_ct_\\d|\\brow ?\\(|\\[array\\b");

    private VerticaCatalog() {}

    static List<ColumnDefinition> columnsOf(TableName table, DialectSession session) throws SQLException {
        List<ColumnDefinition> columns = ColumnDefinition.ofRows(rowsOf(
                table,
                "SELECT column_name, data_type, CASE WHEN column_set_using <> '' THEN '" + ChangeSql.UNSPOKEN_DEFAULT
                        + "' ELSE column_default END,"
                        + " NOT is_nullable, is_identity, t.table_schema FROM v_catalog.columns t",
                " ORDER BY ordinal_position",
                session));
        Set<String> names = columns.stream()
                .map(column -> column.name().toLowerCase(Locale.ROOT))
                .collect(toSet());
        if (names.contains(FLEX_COLUMN) && isFlex(table, session)) {
            throw session.refusal(
                    table + " is a flex table, which a load cannot fill.",
                    "Load a regular table, for which onNewField=add makes the columns, or use sql-execute with an INSERT.");
        }
        return columns.stream().map(column -> asLoaded(column, names)).toList();
    }

    private static boolean isFlex(TableName table, DialectSession session) throws SQLException {
        return rowsOf(table, "SELECT is_flextable, t.table_schema FROM v_catalog.tables t", "", session).stream()
                .anyMatch(row -> Boolean.TRUE.equals(row[0]));
    }

    /** A row for each column of each of the table's keys and checks. */
    static List<KeyRules.ConstraintColumn> constraintsOf(TableName table, DialectSession session) throws SQLException {
        // From the table, so that one with no constraint is not passed over for a namesake that has some.
        return rowsOf(
                        table,
                        "SELECT c.constraint_id, c.constraint_type, c.is_enabled, c.column_name, t.table_schema"
                                + " FROM v_catalog.tables t LEFT JOIN v_catalog.constraint_columns c ON c.table_id = t.table_id",
                        "",
                        session)
                .stream()
                .filter(row -> row[0] != null)
                .map(row -> new KeyRules.ConstraintColumn(
                        String.valueOf(row[0]),
                        String.valueOf(row[1]).strip(),
                        Boolean.TRUE.equals(row[2]),
                        String.valueOf(row[3])))
                .toList();
    }

    /** @param query on a system table {@code t}, with {@code table_schema} as its last column */
    private static List<@Nullable Object[]> rowsOf(TableName table, String query, String order, DialectSession session)
            throws SQLException {
        // Not ILIKE, for which an underscore is a wildcard.
        List<@Nullable Object[]> rows = session.query(session.sql()
                .text(query + " WHERE LOWER(t.table_name) = LOWER(")
                .value(Value.convert(SqlType.ANY, table.table().text()))
                .text(")" + order));
        for (String schema : rows.isEmpty() ? List.<String>of() : schemasOf(table, session)) {
            List<@Nullable Object[]> found = rows.stream()
                    .filter(row -> schema.equalsIgnoreCase(String.valueOf(row[row.length - 1])))
                    .toList();
            if (!found.isEmpty()) {
                return found;
            }
        }
        return List.of();
    }

    /** Where the server looks for the table, in order. */
    private static List<String> schemasOf(TableName table, DialectSession session) throws SQLException {
        List<Name> parts = table.parts();
        if (parts.size() == 2) {
            return List.of(parts.get(0).text());
        } else if (parts.size() > 2) {
            return List.of(schemaIn(parts.get(0).text(), parts.get(1).text(), session));
        }
        String path = String.valueOf(session.query("SHOW SEARCH_PATH").get(0)[1]);
        List<String> schemas = new ArrayList<>(List.of(TEMPORARY_SCHEMA));
        for (String entry : path.split(",", -1)) {
            String name = entry.strip().replaceFirst("^\"(.*)\"$", "$1").replace("\"\"", "\"");
            schemas.add(
                    name.equals("$user") ? session.connection().getMetaData().getUserName() : name);
        }
        return schemas;
    }

    /** The catalog writes an Eon database's namespace in front of the schema, unless it is the default one. */
    private static String schemaIn(String databaseOrNamespace, String schema, DialectSession session)
            throws SQLException {
        Object database = session.query("SELECT CURRENT_DATABASE()").get(0)[0];
        boolean byDefault = databaseOrNamespace.equalsIgnoreCase(DEFAULT_NAMESPACE)
                || databaseOrNamespace.equalsIgnoreCase(String.valueOf(database));
        return byDefault ? schema : databaseOrNamespace + "." + schema;
    }

    /** @param columns the names of all the table's columns, in lower case */
    static ColumnDefinition asLoaded(ColumnDefinition column, Set<String> columns) {
        if (NESTED_TYPE.matcher(column.declaration()).find()) {
            // A delimited COPY cannot name such a column, so it is left to the database, which stores NULL.
            return new ColumnDefinition(column.name(), column.declaration(), null, false, true);
        }
        String byDefault = column.defaultValue();
        return byDefault == null || standsAlone(byDefault, columns)
                ? column
                : column.withDefault(ChangeSql.UNSPOKEN_DEFAULT);
    }

    /** Whether a default means the same in a statement of ours: it reads no column of its row, no table and no sequence. */
    private static boolean standsAlone(String expression, Set<String> columns) {
        SqlText sql = SqlText.scan(expression, VerticaDialect.LEXICON);
        return !sql.mentions("SELECT", "NEXTVAL", "CURRVAL") && Collections.disjoint(sql.names(), columns);
    }
}
