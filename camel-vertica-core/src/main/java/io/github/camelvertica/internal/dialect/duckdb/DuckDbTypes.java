package io.github.camelvertica.internal.dialect.duckdb;

import io.github.camelvertica.internal.dialect.ValueText;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.TypeMapping;
import java.math.BigDecimal;
import java.time.temporal.Temporal;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** DuckDB's types. */
final class DuckDbTypes implements TypeMapping {
    static final int MAX_DIGITS = 38;
    private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+), ?(\\d+)\\)");

    @Override
    public SqlType typeOf(String name, int precision, int scale) {
        Matcher decimal = DECIMAL.matcher(name);
        if (decimal.matches()) {
            return SqlType.sized(
                    Kind.DECIMAL, name, Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
        } else if (name.endsWith("]")) {
            return SqlType.arrayOf(typeOf(name.substring(0, name.lastIndexOf('[')), 0, 0), name);
        }
        return switch (name.contains("(") ? name.substring(0, name.indexOf('(')) : name) {
            case "BOOLEAN" -> SqlType.of(Kind.BOOLEAN, name);
            case "TINYINT" -> SqlType.sized(Kind.INTEGER, name, Byte.SIZE, 0);
            case "SMALLINT", "UTINYINT" -> SqlType.sized(Kind.INTEGER, name, Short.SIZE, 0);
            case "INTEGER", "USMALLINT" -> SqlType.sized(Kind.INTEGER, name, Integer.SIZE, 0);
            case "BIGINT", "UINTEGER" -> SqlType.of(Kind.INTEGER, name);
            case "UBIGINT", "HUGEINT", "UHUGEINT" -> SqlType.sized(Kind.DECIMAL, name, MAX_DIGITS, 0);
            case "FLOAT" -> SqlType.sized(Kind.FLOAT, name, Float.SIZE, 0);
            case "DOUBLE" -> SqlType.of(Kind.FLOAT, name);
            case "VARCHAR", "ENUM" -> SqlType.of(Kind.TEXT, name);
            case "BLOB" -> SqlType.of(Kind.BINARY, name);
            case "UUID" -> SqlType.of(Kind.UUID, name);
            case "DATE" -> SqlType.of(Kind.DATE, name);
            case "TIME" -> SqlType.of(Kind.TIME, name);
            case "TIME WITH TIME ZONE" -> SqlType.of(Kind.TIME_TZ, name);
            case "TIMESTAMP" -> SqlType.of(Kind.TIMESTAMP, name);
            case "TIMESTAMP_S" -> SqlType.sized(Kind.TIMESTAMP, name, 0, 0);
            case "TIMESTAMP_MS" -> SqlType.sized(Kind.TIMESTAMP, name, 0, 3);
            case "TIMESTAMP_NS" -> SqlType.sized(Kind.TIMESTAMP, name, 0, 9);
            case "TIMESTAMP WITH TIME ZONE" -> SqlType.of(Kind.TIMESTAMP_TZ, name);
            case "INTERVAL" -> SqlType.of(Kind.INTERVAL, name);
            case "JSON" -> SqlType.of(Kind.JSON, name);
            case "STRUCT" -> SqlType.structured(Members.ofStruct(name, member -> typeOf(member, 0, 0)), name);
            case "MAP" -> SqlType.structured(Members.ofMap(name, member -> typeOf(member, 0, 0)), name);
            case "INVALID", "UNKNOWN", "\"NULL\"" -> SqlType.ANY;
            default -> SqlType.of(Kind.OTHER, name);
        };
    }

    @Override
    public ColumnReader reader(SqlType type) {
        return DuckDbReaders.of(type);
    }

    @Override
    public void write(Value value, BoundSql sql) {
        SqlType type = value.type();
        Object content = value.content();
        if (content instanceof List<?> items) {
            sql.cast(() -> list(type.elementOrAny(), items, sql), type);
        } else if (content instanceof Long number && type.precision() <= Integer.SIZE) {
            object(number.intValue(), sql);
        } else if (type.structure() != null) {
            String json = content == null ? null : NestedText.of(content);
            sql.cast(
                    () -> {
                        object(json, sql.text("CAST(CAST("));
                        sql.text(" AS JSON) AS " + NestedText.shapeOf(type) + ")");
                    },
                    type);
        } else if (type.kind() == Kind.JSON) {
            sql.cast(() -> object(content, sql), type);
        } else if (isSentAsText(type)) {
            String text = content == null ? null : text(content);
            sql.cast(() -> object(text, sql), type);
        } else if (content instanceof BigDecimal number) {
            // The driver turns a decimal with too many digits into NULL.
            checkDigits(Math.max(number.precision(), number.scale()));
            object(number, sql);
        } else {
            object(content, sql);
        }
    }

    /** The driver moves early dates through the Julian calendar, and has no setter for the others. */
    private static boolean isSentAsText(SqlType type) {
        return type.kind().isTemporal()
                || type.kind() == Kind.INTERVAL
                || type.kind() == Kind.OTHER
                || (type.kind() == Kind.FLOAT && type.precision() == Float.SIZE);
    }

    private static void object(@Nullable Object content, BoundSql sql) {
        sql.parameter((statement, index) -> statement.setObject(index, content));
    }

    private static void list(SqlType element, List<?> items, BoundSql sql) {
        sql.text("[");
        for (int i = 0; i < items.size(); i++) {
            sql.text(i == 0 ? "" : ", ").value(new Value(element, items.get(i)));
        }
        sql.text("]");
    }

    /** A converted value, not an array, as the text that a cast reads. */
    static String text(Object content) {
        if (content instanceof byte[] bytes) {
            return HexFormat.of().withPrefix("\\x").formatHex(bytes);
        }
        String text = ValueText.of(content);
        return content instanceof Temporal && text.endsWith(" BC")
                ? text.replaceFirst("^(\\S+)(.*) BC$", "$1 (BC)$2")
                : text;
    }

    @Override
    public boolean isInsertedFromArray(SqlType type) {
        return type.kind().isPlain();
    }

    @Override
    public String castName(SqlType type) {
        return switch (type.kind()) {
            case BOOLEAN -> "BOOLEAN";
            case INTEGER -> type.precision() <= Integer.SIZE ? "INTEGER" : "BIGINT";
            case DECIMAL -> decimal(type);
            case FLOAT -> type.precision() == Float.SIZE ? "FLOAT" : "DOUBLE";
            case TEXT, ANY -> "VARCHAR";
            case BINARY -> "BLOB";
            case UUID -> "UUID";
            case DATE -> "DATE";
            case TIME -> "TIME";
            case TIME_TZ -> "TIMETZ";
            case TIMESTAMP -> type.scale() > SqlType.MICROSECONDS ? "TIMESTAMP_NS" : "TIMESTAMP";
            case TIMESTAMP_TZ -> "TIMESTAMPTZ";
            case INTERVAL -> "INTERVAL";
            case JSON, OTHER -> type.name().isEmpty() ? "JSON" : type.name();
            case ARRAY -> castName(type.elementOrAny()) + "[]";
        };
    }

    static String decimal(SqlType type) {
        return "DECIMAL(" + checkDigits(type.precision()) + ", " + type.scale() + ")";
    }

    private static int checkDigits(int digits) {
        if (digits > MAX_DIGITS) {
            throw ConversionException.tooManyDigits(MAX_DIGITS, "DuckDB");
        }
        return digits;
    }
}
