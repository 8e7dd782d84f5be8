package io.github.camelvertica.internal.dialect.databricks;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.internal.dialect.MaxLength;
import io.github.camelvertica.internal.dialect.MultiRowInsert;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.ColumnDefinition;
import io.github.camelvertica.spi.ErrorKind;
import io.github.camelvertica.spi.LoadSession;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableColumn;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Loads Delta tables. There are no transactions, so every change to the target is one statement. */
final class DatabricksLoader implements Loader {
    private static final int MAX_NAME_BYTES = 255;

    /** As literals: a statement takes about a second, so a load of 256 bound values at a time would never end. */
    private static final int VALUES_PER_INSERT = 50_000;

    private static final DatabricksTypes TYPES = new DatabricksTypes();
    private static final Pattern LENGTH = Pattern.compile("(?i)^(VAR)?CHAR\\((\\d+)\\)");
    private static final Pattern NEEDS_MAPPING = Pattern.compile("[ ,;{}()\\n\\t=]");

    @Override
    public Set<Quirk> quirks() {
        return Set.of(Quirk.NO_TEMPORARY_TABLES, Quirk.LOCKED_IN_PROCESS);
    }

    @Override
    public int maxNameBytes() {
        return MAX_NAME_BYTES;
    }

    /** Only the table's DDL has its columns' lengths, defaults and constraints all in one place. */
    @Override
    public List<ColumnDefinition> describe(TableName table, LoadSession session) throws SQLException {
        Object ddl;
        try {
            ddl = session.query(session.sql().text("SHOW CREATE TABLE " + table.sql(DatabricksDialect.LEXICON)))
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

    @Override
    public long write(String table, List<TableColumn> columns, Rows rows, LoadSession session) throws SQLException {
        return new MultiRowInsert(table, columns, session, VALUES_PER_INSERT, TYPES::writeLiteral).write(rows);
    }

    /** With no primary key, which Databricks would not enforce. */
    @Override
    public String createTable(String table, List<String> columns, List<String> primaryKey) {
        boolean oddNames = columns.stream()
                .anyMatch(column ->
                        NEEDS_MAPPING.matcher(scan(column).first().name()).find());
        return Loader.super.createTable(table, columns, List.of()) + " USING DELTA"
                + (oddNames ? " TBLPROPERTIES ('delta.columnMapping.mode' = 'name')" : "");
    }

    @Override
    public String createStaging(String table, List<String> columns) {
        return createTable(table, columns, List.of());
    }

    /** Not {@code REPLACE WHERE}, which takes no list of columns and refuses a row outside its window. */
    @Override
    public void replace(
            String table, @Nullable BoundSql condition, List<String> columns, String query, LoadSession session)
            throws SQLException {
        String names = "(" + String.join(", ", columns) + ")";
        if (condition == null) {
            session.update("INSERT OVERWRITE " + table + " " + names + " " + query);
            return;
        }
        session.update(session.sql()
                .text("MERGE INTO " + table + " t USING (SELECT * FROM (" + query + ") AS staged " + names
                        + ") s ON FALSE")
                .text(" WHEN NOT MATCHED THEN INSERT " + names + " VALUES ")
                .text(columns.stream().map(name -> "s." + name).collect(joining(", ", "(", ")")))
                .text(" WHEN NOT MATCHED BY SOURCE AND ")
                .append(condition)
                .text(" THEN DELETE"));
    }

    private static SqlText scan(String sql) {
        return SqlText.scan(sql, DatabricksDialect.LEXICON);
    }
}
