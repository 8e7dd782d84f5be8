package io.github.camelvertica.load;

import io.github.camelvertica.internal.uri.SqlSource;
import io.github.camelvertica.load.internal.FieldOptions;
import io.github.camelvertica.load.internal.SchemaOptions;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriParams;
import org.jspecify.annotations.Nullable;

/** The options of a load that fit fields to columns, and columns to fields. */
@UriParams
public class ColumnOptions {
    @UriParam(
            prefix = "column.",
            multiValue = true,
            description =
                    "The $path or :#header that fills a column, as column.NAME=placeholder. Of several, with commas between them, the first that is present.")
    private Map<String, Object> columns = Map.of();

    @UriParam(
            prefix = "pattern.",
            multiValue = true,
            description =
                    "How a column's dates are written, as pattern.NAME=pattern: that of a DateTimeFormatter, epochSeconds, epochMillis, epochMicros or epochDays.")
    private Map<String, Object> patterns = Map.of();

    @UriParam(
            prefix = "type.",
            multiValue = true,
            description = "The SQL type of a column that the load creates, as type.NAME=type.")
    private Map<String, Object> types = Map.of();

    @UriParam(description = "SQL that follows the columns of CREATE TABLE, such as ORDER BY or PARTITION BY.")
    private @Nullable String tableOptions;

    @UriParam(description = "The texts that mean null, with commas between them.")
    private @Nullable String nullValues;

    @UriParam(
            defaultValue = "false",
            description = "Whether a new column whose texts are all numbers, booleans or ISO dates gets that type.")
    private boolean inferTypes;

    @UriParam(
            defaultValue = "false",
            description = "Whether a column is given more digits or a greater length when a value needs them.")
    private boolean widenColumns;

    @UriParam(
            defaultValue = "false",
            description = "Whether excess decimals and fractions of a second are rounded, half up, and not refused.")
    private boolean round;

    FieldOptions forFields(boolean missingAsNull) {
        return FieldOptions.parse(columns, patterns, nullValues, round, missingAsNull);
    }

    /** @param sql gives the SQL of an option, from its name and value */
    SchemaOptions forSchema(BiFunction<String, String, SqlSource> sql) {
        return new SchemaOptions(
                FieldOptions.parseEach("type.", types, type -> sql.apply("The type", type)),
                tableOptions == null ? null : sql.apply("tableOptions", tableOptions),
                inferTypes,
                widenColumns);
    }

    public Map<String, Object> getColumns() {
        return columns;
    }

    public void setColumns(Map<String, Object> columns) {
        this.columns = columns;
    }

    public Map<String, Object> getPatterns() {
        return patterns;
    }

    public void setPatterns(Map<String, Object> patterns) {
        this.patterns = patterns;
    }

    public Map<String, Object> getTypes() {
        return types;
    }

    public void setTypes(Map<String, Object> types) {
        this.types = types;
    }

    public @Nullable String getTableOptions() {
        return tableOptions;
    }

    public void setTableOptions(@Nullable String tableOptions) {
        this.tableOptions = tableOptions;
    }

    public @Nullable String getNullValues() {
        return nullValues;
    }

    public void setNullValues(@Nullable String nullValues) {
        this.nullValues = nullValues;
    }

    public boolean isInferTypes() {
        return inferTypes;
    }

    public void setInferTypes(boolean inferTypes) {
        this.inferTypes = inferTypes;
    }

    public boolean isWidenColumns() {
        return widenColumns;
    }

    public void setWidenColumns(boolean widenColumns) {
        this.widenColumns = widenColumns;
    }

    public boolean isRound() {
        return round;
    }

    public void setRound(boolean round) {
        this.round = round;
    }
}
