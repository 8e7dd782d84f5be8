package io.github.camelvertica.internal.dialect.vertica;

import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.ColumnDefinition;
import io.github.camelvertica.spi.LoadSession;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds a table's columns in {@code v_catalog}. */
final class VerticaCatalog {
    private static final String TEMPORARY_SCHEMA = "v_temp_schema";
    private static final String DEFAULT_NAMESPACE = "default_namespace";

    /** A ROW, or an array of arrays or rows. The catalog may give it an internal name, which no DDL takes. */
    private static final Pattern NESTED_TYPE = Pattern.compile("(?i)_ct_\\d|\\brow ?\\(|\\[array\\b");

    private VerticaCatalog() {}

    static List<ColumnDefinition> columnsOf(TableName table, LoadSession session) throws SQLException {
        // Not ILIKE, for which an underscore is a wildcard.
        List<@Nullable Object[]> rows = session.query(session.sql()
                .text("SELECT column_name, data_type, column_default, NOT is_nullable, is_identity, table_schema"
                        + " FROM v_catalog.columns WHERE LOWER(table_name) = LOWER(")
                .value(Value.convert(SqlType.ANY, table.table().text()))
                .text(") ORDER BY ordinal_position"));
        for (String schema : rows.isEmpty() ? List.<String>of() : schemasOf(table, session)) {
            List<@Nullable Object[]> found = rows.stream()
                    .filter(row -> schema.equalsIgnoreCase(String.valueOf(row[row.length - 1])))
                    .toList();
            if (!found.isEmpty()) {
                return ColumnDefinition.ofRows(found).stream()
                        .map(VerticaCatalog::asLoaded)
                        .toList();
            }
        }
        return List.of();
    }

    /** Where the server looks for the table, in order. */
    private static List<String> schemasOf(TableName table, LoadSession session) throws SQLException {
        List<Name> parts = table.parts();
        if (parts.size() == 2) {
            return List.of(parts.get(0).text());
        } else if (parts.size() > 2) {
            return List.of(schemaIn(parts.get(0).text(), parts.get(1).text(), session));
        }
        String path = String.valueOf(
                session.query(session.sql().text("SHOW SEARCH_PATH")).get(0)[1]);
        List<String> schemas = new ArrayList<>(List.of(TEMPORARY_SCHEMA));
        for (String entry : path.split(",", -1)) {
            String name = entry.strip().replaceFirst("^\"(.*)\"$", "$1").replace("\"\"", "\"");
            schemas.add(
                    name.equals("$user") ? session.connection().getMetaData().getUserName() : name);
        }
        return schemas;
    }

    /** The catalog writes an Eon database's namespace in front of the schema, unless it is the default one. */
    private static String schemaIn(String databaseOrNamespace, String schema, LoadSession session) throws SQLException {
        Object database =
                session.query(session.sql().text("SELECT CURRENT_DATABASE()")).get(0)[0];
        boolean byDefault = databaseOrNamespace.equalsIgnoreCase(DEFAULT_NAMESPACE)
                || databaseOrNamespace.equalsIgnoreCase(String.valueOf(database));
        return byDefault ? schema : databaseOrNamespace + "." + schema;
    }

    /** A delimited COPY cannot name a column of a nested type, so it is left to the database, which stores NULL. */
    static ColumnDefinition asLoaded(ColumnDefinition column) {
        return NESTED_TYPE.matcher(column.declaration()).find()
                ? new ColumnDefinition(column.name(), column.declaration(), null, false, true)
                : column;
    }
}
