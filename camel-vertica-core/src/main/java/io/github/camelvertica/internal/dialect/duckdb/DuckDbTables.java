package io.github.camelvertica.internal.dialect.duckdb;

import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.ColumnDefinition;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.Tables;
import io.github.camelvertica.spi.ValueCheck;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Describes and creates DuckDB's tables, and knows what their columns hold. */
final class DuckDbTables implements Tables {
    private static final Pattern UNSIGNED = Pattern.compile("U(TINYINT|SMALLINT|INTEGER|BIGINT|HUGEINT)");

    @Override
    public int maxNameBytes() {
        return Integer.MAX_VALUE;
    }

    @Override
    public List<ColumnDefinition> describe(TableName table, DialectSession session) throws SQLException {
        BoundSql select =
                session.sql().text("SELECT column_name, data_type, column_default, NOT is_nullable, is_generated");
        return ColumnDefinition.ofRows(session.query(DuckDbCatalog.fromColumnsOf(table, select)));
    }

    @Override
    public String columnType(SqlType type, int bytes) {
        boolean tooFine = type.kind().isTemporal() && type.scale() > SqlType.MICROSECONDS;
        return switch (type.kind()) {
            case ARRAY -> columnType(type.elementOrAny(), bytes) + "[]";
            case OTHER -> "VARCHAR";
            case DECIMAL ->
                type.precision() == 0 || type.precision() > DuckDbTypes.MAX_DIGITS
                        ? "VARCHAR"
                        : DuckDbTypes.decimal(type);
            default ->
                tooFine && type.kind() != Kind.TIMESTAMP
                        ? "VARCHAR"
                        : new DuckDbTypes().castName(SqlType.sized(type.kind(), "", type.precision(), type.scale()));
        };
    }

    @Override
    public boolean needsMeasuring(SqlType type) {
        return type.kind() == Kind.ANY || (type.kind() == Kind.DECIMAL && type.precision() == 0);
    }

    @Override
    public ValueCheck checkFor(TableColumn column) {
        SqlType type = column.type();
        return NestedText.isNeededFor(type)
                ? value -> type.forEachScalar(
                        value, (own, scalar) -> checkForScalar(own).check(scalar))
                : checkForScalar(type);
    }

    private static ValueCheck checkForScalar(SqlType type) {
        if (type.name().startsWith("UNION") || type.name().equals("VARIANT")) {
            // A select gives such a value as text, so a copy would turn each number in it into text.
            return value -> {
                throw new ConversionException(
                        "is for a UNION or VARIANT column, where a load would store it as text. Use sql-execute with a CAST");
            };
        } else if (UNSIGNED.matcher(type.name()).matches()) {
            // Such a type is described as the signed one of twice its bits.
            long most = type.kind() == Kind.INTEGER ? (1L << (type.precision() / 2)) - 1 : Long.MAX_VALUE;
            return value -> {
                if (((Number) value).doubleValue() < 0 || (value instanceof Long number && number > most)) {
                    throw new ConversionException("is out of the range of " + type.name());
                }
            };
        }
        return switch (type.kind()) {
            case DATE -> value -> DuckDbAppend.days((LocalDate) value);
            case TIMESTAMP, TIMESTAMP_TZ -> value -> DuckDbAppend.micros((Temporal) value);
            default -> ValueCheck.NONE;
        };
    }

    @Override
    public Optional<String> widen(String table, TableColumn column, String type) {
        return Optional.of("ALTER TABLE " + table + " ALTER COLUMN " + column.sql() + " TYPE " + type);
    }
}
