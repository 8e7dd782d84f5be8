package io.github.camelvertica.spark;

import java.math.BigDecimal;
import java.sql.ResultSetMetaData;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructType;

/** A result and its metadata. Like Databricks' driver, it passes dates and timestamps through the JVM's zone. */
final class SparkRows {
    static final String AFFECTED_ROWS = "num_affected_rows";

    private final StructType columns;
    private final List<Row> rows;
    private int at = -1;
    private boolean wasNull;

    SparkRows(StructType columns, List<Row> rows) {
        this.columns = columns;
        this.rows = rows;
    }

    int affectedRows() {
        return List.of(columns.fieldNames()).indexOf(AFFECTED_ROWS) == 0
                ? (int) rows.get(0).getLong(0)
                : 0;
    }

    ResultSetMetaData getMetaData() {
        return Facade.of(ResultSetMetaData.class, this);
    }

    int getColumnCount() {
        return columns.size();
    }

    String getColumnLabel(int column) {
        return columns.fields()[column - 1].name();
    }

    String getColumnTypeName(int column) {
        return columns.fields()[column - 1].dataType().sql();
    }

    int getPrecision(int column) {
        return columns.fields()[column - 1].dataType() instanceof DecimalType decimal ? decimal.precision() : 0;
    }

    int getScale(int column) {
        return columns.fields()[column - 1].dataType() instanceof DecimalType decimal ? decimal.scale() : 0;
    }

    boolean next() {
        return ++at < rows.size();
    }

    boolean wasNull() {
        return wasNull;
    }

    Object getObject(int column) {
        Object value = rows.get(at).get(column - 1);
        wasNull = value == null;
        if (value instanceof Instant instant) {
            return Timestamp.valueOf(LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
        } else if (value instanceof LocalDateTime wallClock) {
            return Timestamp.valueOf(wallClock);
        }
        return value instanceof LocalDate date ? java.sql.Date.valueOf(date) : value;
    }

    String getString(int column) {
        return Objects.toString(getObject(column), null);
    }

    boolean getBoolean(int column) {
        return Boolean.TRUE.equals(getObject(column));
    }

    int getInt(int column) {
        return number(column).intValue();
    }

    long getLong(int column) {
        return number(column).longValue();
    }

    float getFloat(int column) {
        return number(column).floatValue();
    }

    double getDouble(int column) {
        return number(column).doubleValue();
    }

    BigDecimal getBigDecimal(int column) {
        return (BigDecimal) getObject(column);
    }

    byte[] getBytes(int column) {
        return (byte[]) getObject(column);
    }

    java.sql.Date getDate(int column) {
        return (java.sql.Date) getObject(column);
    }

    Timestamp getTimestamp(int column) {
        return (Timestamp) getObject(column);
    }

    void close() {}

    private Number number(int column) {
        return getObject(column) instanceof Number number ? number : 0;
    }
}
