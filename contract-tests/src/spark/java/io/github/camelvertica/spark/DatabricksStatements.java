package io.github.camelvertica.spark;

import io.github.camelvertica.testkit.databricks.Warehouse.Result;
import io.github.camelvertica.testkit.databricks.Warehouse.TextRows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;

/**
 * Runs statements on Spark, and adds three things that Databricks has and open-source Delta lacks: the count of an
 * INSERT, {@code SHOW CREATE TABLE}, and the information schema's list of tables.
 */
record DatabricksStatements(SparkSession spark) {

    private static final String TABLES = "system.information_schema.tables";
    private static final String SHOW_CREATE = "SHOW CREATE TABLE ";
    private static final String DECLARED_TYPE = "__CHAR_VARCHAR_TYPE_STRING";
    private static final Pattern INSERT =
            Pattern.compile("(?is)\\bINSERT\\s+(?:INTO|OVERWRITE)\\s+((?:`[^`]*+`|[\\w.])++)");
    private static final Pattern ROWS_WRITTEN = Pattern.compile("\"numOutputRows\":\"(\\d+)\"");

    Result run(String sql) throws IOException {
        if (sql.startsWith(SHOW_CREATE)) {
            return TextRows.ofOne("createtab_stmt", "STRING", ddlOf(sql.substring(SHOW_CREATE.length())));
        }
        Matcher insert = INSERT.matcher(sql);
        return insert.find()
                ? TextRows.ofOne("num_affected_rows", "BIGINT", insert(sql, logOf(insert.group(1))))
                : Arrow.of(spark.sql(sql.contains(TABLES) ? sql.replace(TABLES, tables()) : sql));
    }

    private long insert(String sql, Path log) throws IOException {
        // The log of a table that is being inserted into must gain this statement's commit alone.
        synchronized (log.toString().intern()) {
            List<Path> before = commitsIn(log);
            spark.sql(sql);
            long written = 0;
            for (Path commit : commitsIn(log)) {
                Matcher rows = ROWS_WRITTEN.matcher(before.contains(commit) ? "" : Files.readString(commit));
                written += rows.find() ? Long.parseLong(rows.group(1)) : 0;
            }
            return written;
        }
    }

    private String tables() {
        StringJoiner rows = new StringJoiner(", ", "(VALUES ", ") AS tables (table_catalog, table_schema, table_name)");
        rows.add("('', '', '')");
        for (Row schema : spark.sql("SHOW SCHEMAS").collectAsList()) {
            for (Row table : spark.sql("SHOW TABLES IN " + schema.getString(0)).collectAsList()) {
                rows.add("('spark_catalog', '" + schema.getString(0) + "', '" + table.getString(1) + "')");
            }
        }
        return rows.toString();
    }

    private String ddlOf(String table) {
        StringJoiner columns = new StringJoiner(",\n  ", "CREATE TABLE " + table + " (\n  ", ")\nUSING delta");
        for (StructField column : spark.table(table).schema().fields()) {
            Metadata details = column.metadata();
            String type = column.dataType().sql();
            String declared = details.contains(DECLARED_TYPE)
                    ? details.getString(DECLARED_TYPE).toUpperCase(Locale.ROOT)
                    : type;
            columns.add(column.toDDL().replaceFirst(Pattern.quote(" " + type), " " + declared)
                    + identityOf(table, column.name()));
        }
        return columns.toString();
    }

    /** Delta hides this from a query's schema. */
    private String identityOf(String table, String column) {
        Metadata details = DeltaLog.forTable(spark, logOf(table).getParent().toString())
                .unsafeVolatileSnapshot()
                .schema()
                .apply(column)
                .metadata();
        String explicit = "delta.identity.allowExplicitInsert";
        return details.contains(explicit)
                ? " GENERATED " + (details.getBoolean(explicit) ? "BY DEFAULT" : "ALWAYS") + " AS IDENTITY"
                : "";
    }

    private Path logOf(String table) {
        try {
            return Path.of(spark.sessionState()
                            .catalog()
                            .getTableMetadata(spark.sessionState().sqlParser().parseTableIdentifier(table))
                            .location())
                    .resolve("_delta_log");
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    private static List<Path> commitsIn(Path log) throws IOException {
        try (Stream<Path> files = Files.list(log)) {
            return files.filter(file -> file.toString().endsWith(".json")).toList();
        }
    }
}
