package io.github.camelvertica.internal.dialect.databricks;

import io.github.camelvertica.internal.dialect.MaxLength;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.spi.ColumnDefinition;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.ErrorKind;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.Tables;
import io.github.camelvertica.spi.ValueCheck;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Describes and creates Databricks' tables, and knows what their columns hold. */
final class DatabricksTables implements Tables {
    private static final int MAX_NAME_BYTES = 255;

    private static final DatabricksTypes TYPES = new DatabricksTypes();
    private static final Pattern LENGTH = Pattern.compile("(?i)^(VAR)?CHAR\\((\\d+)\\)");
    private static final Pattern NEEDS_MAPPING = Pattern.compile("[ ,;{}()\\n\\t=]");

    @Override
    public int maxNameBytes() {
        return MAX_NAME_BYTES;
    }

    /** Only the table's DDL has its columns' lengths, defaults and constraints all in one place. */
    @Override
    public List<ColumnDefinition> describe(TableName table, DialectSession session) throws SQLException {
        Object ddl;
        try {
            ddl = session.query("SHOW CREATE TABLE " + table.sql(DatabricksDialect.LEXICON))
                    .get(0)[0];
        } catch (SQLException e) {
            if (session.dialect().classify(e) == ErrorKind.UNKNOWN_TABLE) {
                return List.of();
            }
            throw e;
        }
        return TableDdl.columnsIn(scan(String.valueOf(ddl)));
    }

    @Override
    public String columnType(SqlType type, int bytes) {
        boolean asText = type.kind() == Kind.ARRAY
                || type.kind() == Kind.JSON
                || (type.kind() == Kind.DECIMAL && type.precision() > DatabricksTypes.MAX_DIGITS)
                || (type.kind().isTemporal() && type.scale() > SqlType.MICROSECONDS);
        return TYPES.castName(asText ? DatabricksTypes.STRING : type);
    }

    @Override
    public boolean needsMeasuring(SqlType type) {
        return type.kind() == Kind.ANY || (type.kind() == Kind.DECIMAL && type.precision() == 0);
    }

    @Override
    public ValueCheck checkFor(TableColumn column) {
        if (column.type().kind() == Kind.ANY || column.type().kind() == Kind.OTHER) {
            return value -> {
                throw new ConversionException(
                        "is for a column of type " + column.type().name() + ", which a load cannot fill");
            };
        }
        Matcher length = LENGTH.matcher(column.definition().declaration());
        return length.find()
                ? new MaxLength(Integer.parseInt(length.group(2)), MaxLength.Unit.CHARACTERS, length.group(1) == null)
                : ValueCheck.NONE;
    }

    /** With no primary key, which Databricks would not enforce. */
    @Override
    public String createTable(String table, List<String> columns, List<String> primaryKey) {
        boolean oddNames = columns.stream()
                .anyMatch(column ->
                        NEEDS_MAPPING.matcher(scan(column).first().name()).find());
        return Tables.super.createTable(table, columns, List.of()) + " USING DELTA"
                + (oddNames ? " TBLPROPERTIES ('delta.columnMapping.mode' = 'name')" : "");
    }

    private static SqlText scan(String sql) {
        return SqlText.scan(sql, DatabricksDialect.LEXICON);
    }
}
