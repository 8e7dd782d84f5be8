package io.github.camelvertica.spark;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.SparkSession;

/**
 * A statement with the setters and the limit of Databricks' driver. Parameters become literals, because Spark does not
 * bind them once Delta's extension is on.
 */
final class SparkStatement {
    private static final int MAX_PARAMETERS = 256;
    private static final Pattern MARKER_OR_QUOTED = Pattern.compile(
            "\\?|'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`|--[^\\n]*+|/\\*.*?\\*/", Pattern.DOTALL);

    /** The driver says by a statement's first word whether it gives rows. */
    private static final Pattern QUERY = Pattern.compile(
            "(?is)(?:\\s++|\\(|--[^\\n]*+|/\\*.*?\\*/)*+(SELECT|WITH|VALUES|SHOW|DESCRIBE|EXPLAIN|BEGIN)\\b");

    private final SparkSession spark;
    private final String prepared;
    private final String jobTag = UUID.randomUUID().toString();
    private final Map<Integer, String> literals = new HashMap<>();
    private volatile boolean cancelled;
    private SparkRows result;
    private boolean givesRows;

    SparkStatement(SparkSession spark, String prepared) {
        this.spark = spark;
        this.prepared = prepared;
    }

    void setString(int index, String text) {
        literals.put(index, "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("${", "$\\{") + "'");
    }

    void setNull(int index, int type) {
        literals.put(index, "CAST(NULL AS STRING)");
    }

    void setBoolean(int index, boolean value) {
        literals.put(index, String.valueOf(value));
    }

    void setInt(int index, int value) {
        literals.put(index, "INT(" + value + ")");
    }

    void setLong(int index, long value) {
        literals.put(index, "(" + value + "L)");
    }

    boolean execute() throws SQLException {
        if (literals.size() > MAX_PARAMETERS) {
            throw new SQLException("Too many parameters", "54023");
        }
        return execute(withMarkersAs(literals::get));
    }

    boolean execute(String sql) throws SQLException {
        result = reporting(() -> Warehouse.run(spark, sql));
        givesRows = QUERY.matcher(sql).lookingAt();
        return givesRows;
    }

    ResultSet executeQuery(String sql) throws SQLException {
        execute(sql);
        return getResultSet();
    }

    ResultSet getResultSet() {
        return Facade.of(ResultSet.class, result);
    }

    int getUpdateCount() {
        return givesRows ? -1 : result.affectedRows();
    }

    boolean getMoreResults() {
        return false;
    }

    /** As the driver does it: only for a query, with text in place of each marker, and with the error wrapped. */
    ResultSetMetaData getMetaData() throws SQLException {
        Matcher query = QUERY.matcher(prepared);
        if (!query.lookingAt() || !query.group(1).matches("(?i)SELECT|WITH|VALUES")) {
            return null;
        }
        try {
            return reporting(() -> new SparkRows(
                            spark.sql(Warehouse.forSpark(spark, withMarkersAs(index -> "'?'")))
                                    .schema(),
                            List.of()))
                    .getMetaData();
        } catch (SQLException e) {
            throw new SQLException("Failed to get query metadata", "EXECUTE_STATEMENT_FAILED", e);
        }
    }

    void setFetchSize(int ignored) {}

    void cancel() {
        cancelled = true;
        spark.sparkContext().cancelJobsWithTag(jobTag);
    }

    void close() {}

    private String withMarkersAs(IntFunction<String> literal) {
        AtomicInteger index = new AtomicInteger();
        return MARKER_OR_QUOTED
                .matcher(prepared)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group().equals("?") ? literal.apply(index.incrementAndGet()) : found.group()));
    }

    private SparkRows reporting(java.util.concurrent.Callable<SparkRows> work) throws SQLException {
        SparkSession.setActiveSession(spark);
        spark.sparkContext().addJobTag(jobTag);
        try {
            return work.call();
        } catch (Exception e) {
            Throwable named = e;
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                named = cause instanceof SparkThrowable error && error.getSqlState() != null ? cause : named;
            }
            String state = named instanceof SparkThrowable error ? error.getSqlState() : null;
            throw new SQLException(String.valueOf(named.getMessage()).strip(), cancelled ? "HY008" : state, e);
        } finally {
            spark.sparkContext().removeJobTag(jobTag);
        }
    }
}
