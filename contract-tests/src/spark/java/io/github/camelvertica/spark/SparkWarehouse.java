package io.github.camelvertica.spark;

import io.github.camelvertica.testkit.databricks.Warehouse;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.SparkSession;

/** Embedded Spark with Delta. */
public final class SparkWarehouse implements Warehouse {

    private static final String ZONE = "spark.sql.session.timeZone";

    private final SparkSession root = SparkSession.builder()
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
            .config(ZONE, "UTC")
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

    /** A new session takes Spark long to set up. */
    private final Queue<SparkSession> idle = new ConcurrentLinkedQueue<>();

    @Override
    public Session open(String schema) {
        SparkSession used = idle.poll();
        SparkSession spark = used == null ? root.newSession() : used;
        spark.conf().set(ZONE, "UTC");
        SparkSession.setActiveSession(spark);
        spark.catalog().setCurrentDatabase(schema);
        String jobs = UUID.randomUUID().toString();
        return new Session() {
            @Override
            public Result run(String sql) throws SQLException {
                SparkSession.setActiveSession(spark);
                // With the padding, open-source Delta cannot resolve a CHAR column in a MERGE.
                spark.conf().set("spark.sql.readSideCharPadding", !sql.startsWith("MERGE"));
                spark.sparkContext().addJobTag(jobs);
                try {
                    return new DatabricksStatements(spark).run(sql);
                } catch (Exception e) {
                    throw withSqlState(e);
                } finally {
                    spark.sparkContext().removeJobTag(jobs);
                }
            }

            @Override
            public void cancel() {
                spark.sparkContext().cancelJobsWithTag(jobs);
            }

            @Override
            public void close() {
                idle.add(spark);
            }
        };
    }

    /** The innermost error that has one. */
    private static SQLException withSqlState(Exception failure) {
        SQLException found = new SQLException(failure.toString(), "XX000", failure);
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SparkThrowable error && error.getSqlState() != null) {
                found = new SQLException(String.valueOf(cause.getMessage()).strip(), error.getSqlState(), failure);
            }
        }
        return found;
    }
}
