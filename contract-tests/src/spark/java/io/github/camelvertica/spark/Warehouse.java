package io.github.camelvertica.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Embedded Spark with Delta. It adds three things that Databricks has and they lack: the count of an INSERT, {@code SHOW
 * CREATE TABLE} for a Delta table, and the information schema's list of tables.
 */
final class Warehouse {
    private static final String TABLES = "system.information_schema.tables";
    private static final String SHOW_CREATE = "SHOW CREATE TABLE ";
    private static final Pattern INSERT =
            Pattern.compile("(?is)\\bINSERT\\s+(?:INTO|OVERWRITE)\\s+((?:`[^`]*+`|[\\w.])++)");
    private static final Pattern ROWS_WRITTEN = Pattern.compile("\"numOutputRows\":\"(\\d+)\"");

    private static final SparkSession ROOT = start();
    private static final Map<String, SparkSession> SESSIONS = new ConcurrentHashMap<>();

    private Warehouse() {}

    private static SparkSession start() {
        return SparkSession.builder()
                .master("local[2]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config(
                        "spark.sql.warehouse.dir",
                        Path.of("target", "spark", "warehouse").toAbsolutePath().toString())
                .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
                .config("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
                .config("spark.sql.sources.default", "delta")
                .config("spark.sql.session.timeZone", "UTC")
                .config("spark.sql.datetime.java8API.enabled", true)
                .config("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED")
                .config("spark.sql.parquet.int96RebaseModeInWrite", "CORRECTED")
                // The tables are tiny, so planning and compiling are all that costs.
                .config("spark.sql.shuffle.partitions", 1)
                .config("spark.default.parallelism", 1)
                .config("spark.sql.adaptive.enabled", false)
                .config("spark.sql.codegen.wholeStage", false)
                .config("spark.sql.codegen.factoryMode", "NO_CODEGEN")
                .config("spark.sql.artifact.isolation.enabled", false)
                .config("spark.databricks.delta.snapshotPartitions", 1)
                .config("spark.databricks.delta.stats.skipping", false)
                .config("spark.databricks.delta.properties.defaults.checkpointInterval", 10_000)
                .getOrCreate();
    }

    static SparkSession session(String schema) {
        return SESSIONS.computeIfAbsent(schema, unused -> {
            SparkSession spark = ROOT.newSession();
            spark.catalog().setCurrentDatabase(schema);
            return spark;
        });
    }

    static SparkRows run(SparkSession spark, String sql) throws IOException {
        if (sql.startsWith(SHOW_CREATE)) {
            return oneValue("createtab_stmt STRING", ddlOf(spark, sql.substring(SHOW_CREATE.length())));
        }
        Matcher insert = INSERT.matcher(sql);
        if (!insert.find()) {
            Dataset<Row> result = spark.sql(forSpark(spark, sql));
            return new SparkRows(result.schema(), result.collectAsList());
        }
        Path log = logOf(spark, insert.group(1));
        // The log of a table that is being inserted into must gain this statement's commit alone.
        synchronized (log.toString().intern()) {
            List<Path> before = commitsIn(log);
            spark.sql(sql);
            long written = 0;
            for (Path commit : commitsIn(log)) {
                Matcher rows = ROWS_WRITTEN.matcher(before.contains(commit) ? "" : Files.readString(commit));
                written += rows.find() ? Long.parseLong(rows.group(1)) : 0;
            }
            return oneValue(SparkRows.AFFECTED_ROWS + " BIGINT", written);
        }
    }

    static String forSpark(SparkSession spark, String sql) {
        if (!sql.contains(TABLES)) {
            return sql;
        }
        StringJoiner rows = new StringJoiner(
                        ", ", "(VALUES ('', '', ''), ", ") AS tables (table_catalog, table_schema, table_name)")
                .setEmptyValue("(VALUES ('', '', '')) AS tables (table_catalog, table_schema, table_name)");
        for (Row schema : spark.sql("SHOW SCHEMAS").collectAsList()) {
            for (Row table : spark.sql("SHOW TABLES IN " + schema.getString(0)).collectAsList()) {
                rows.add("('spark_catalog', '" + schema.getString(0) + "', '" + table.getString(1) + "')");
            }
        }
        return sql.replace(TABLES, rows.toString());
    }

    private static String ddlOf(SparkSession spark, String table) {
        StringJoiner columns = new StringJoiner(",\n  ", "CREATE TABLE " + table + " (\n  ", ")\nUSING delta");
        for (StructField column : spark.table(table).schema().fields()) {
            String declared = column.metadata().contains("__CHAR_VARCHAR_TYPE_STRING")
                    ? column.metadata().getString("__CHAR_VARCHAR_TYPE_STRING").toUpperCase(Locale.ROOT)
                    : column.dataType().sql();
            columns.add(column.toDDL()
                    .replaceFirst(Pattern.quote(" " + column.dataType().sql()), " " + declared));
        }
        return columns.toString();
    }

    private static Path logOf(SparkSession spark, String table) {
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

    private static SparkRows oneValue(String column, Object value) {
        return new SparkRows(StructType.fromDDL(column), List.of(RowFactory.create(value)));
    }
}
