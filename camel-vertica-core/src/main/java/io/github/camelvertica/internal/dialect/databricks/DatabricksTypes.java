package io.github.camelvertica.internal.dialect.databricks;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.internal.dialect.ValueText;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Interval;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Temporals;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.TypeMapping;
import io.github.camelvertica.spi.TypeMapping.ColumnReader;
import java.sql.Types;
import java.time.temporal.Temporal;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** Databricks' types. Its {@code TIMESTAMP} is an instant, and {@code TIMESTAMP_NTZ} a wall clock. */
final class DatabricksTypes implements TypeMapping {
    static final int MAX_DIGITS = 38;
    static final SqlType STRING = SqlType.of(Kind.TEXT, "STRING");

    private static final Pattern FIRST_WORD = Pattern.compile("\\w*");

    @Override
    public SqlType typeOf(String described, int precision, int scale) {
        // The driver gives the same type with its details or without, as it describes a query or runs it.
        String name = FIRST_WORD
                .matcher(described)
                .results()
                .findFirst()
                .orElseThrow()
                .group()
                .toUpperCase(Locale.ROOT);
        return switch (name) {
            case "BOOLEAN" -> SqlType.of(Kind.BOOLEAN, name);
            case "TINYINT", "BYTE" -> SqlType.sized(Kind.INTEGER, "TINYINT", Byte.SIZE, 0);
            case "SMALLINT", "SHORT" -> SqlType.sized(Kind.INTEGER, "SMALLINT", Short.SIZE, 0);
            case "INT" -> SqlType.sized(Kind.INTEGER, name, Integer.SIZE, 0);
            case "BIGINT", "LONG" -> SqlType.of(Kind.INTEGER, "BIGINT");
            case "DECIMAL" -> SqlType.sized(Kind.DECIMAL, name, precision, scale);
            case "FLOAT" -> SqlType.sized(Kind.FLOAT, name, Float.SIZE, 0);
            case "DOUBLE" -> SqlType.of(Kind.FLOAT, name);
            // The length that the driver reports is one of its own settings.
            case "STRING", "VARCHAR", "CHAR" -> STRING;
            case "BINARY" -> SqlType.of(Kind.BINARY, name);
            case "DATE" -> SqlType.of(Kind.DATE, name);
            case "TIMESTAMP" -> SqlType.of(Kind.TIMESTAMP_TZ, name);
            case "TIMESTAMP_NTZ" -> SqlType.of(Kind.TIMESTAMP, name);
            case "VARIANT" -> SqlType.of(Kind.JSON, name);
            case "VOID", "NULL", "ARRAY", "MAP", "STRUCT" -> SqlType.of(Kind.ANY, name);
            default -> SqlType.of(Kind.OTHER, name);
        };
    }

    @Override
    public ColumnReader reader(SqlType type) {
        return DatabricksReaders.of(type);
    }

    @Override
    public Optional<ColumnReader> textReader(SqlType type) {
        return DatabricksReaders.ofText(type);
    }

    @Override
    public String textType() {
        return STRING.name();
    }

    /** With exactly the value's type, which a list of tuples demands. */
    @Override
    public void write(Value value, BoundSql sql) {
        SqlType type = value.type();
        Object content = value.content();
        if (content == null) {
            // A marker, so that a batch keeps one text.
            convert(type, () -> sql.parameter((statement, index) -> statement.setNull(index, Types.VARCHAR)), sql);
        } else if (content instanceof Boolean truth) {
            sql.parameter((statement, index) -> statement.setBoolean(index, truth));
        } else if (content instanceof Long number && type.precision() == Long.SIZE) {
            sql.parameter((statement, index) -> statement.setLong(index, number));
        } else if (content instanceof Long number && type.precision() == Integer.SIZE) {
            sql.parameter((statement, index) -> statement.setInt(index, number.intValue()));
        } else if (content instanceof List<?> items) {
            sql.literal("array(");
            for (int i = 0; i < items.size(); i++) {
                sql.text(i == 0 ? "" : ", ").value(new Value(type.elementOrAny(), items.get(i)));
            }
            sql.text(")");
        } else {
            // The driver's other setters go through the JVM's zone, choose a type of their own, or refuse.
            String text = text(content);
            convert(type, () -> sql.stringParameter(text), sql);
        }
    }

    @Override
    public void writeTyped(Value value, BoundSql sql) {
        sql.value(value);
    }

    /** For statements with more values than can be bound. */
    void writeLiteral(Value value, BoundSql sql) {
        Object content = requireNonNull(value.content());
        if (content instanceof Boolean || content instanceof Long) {
            sql.text(content.toString());
        } else {
            String literal = DatabricksText.literal(text(content));
            convert(value.type(), () -> sql.text(literal), sql);
        }
    }

    /** Wraps the text that the action writes in what turns it into the type. */
    private void convert(SqlType type, Runnable text, BoundSql sql) {
        String name = castName(type);
        if (name.equals(STRING.name())) {
            text.run();
        } else if (type.kind() == Kind.BINARY || type.kind() == Kind.JSON) {
            sql.literal(type.kind() == Kind.BINARY ? "unhex(" : "parse_json(");
            text.run();
            sql.text(")");
        } else {
            sql.literal("").cast(text, type);
        }
    }

    private static String text(Object content) {
        if (content instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        } else if (content instanceof Interval interval) {
            return interval.toResult().toString();
        }
        return content instanceof Temporal ? Temporals.toIsoText(content) : ValueText.of(content);
    }

    @Override
    public String castName(SqlType type) {
        return switch (type.kind()) {
            case BOOLEAN -> "BOOLEAN";
            case INTEGER ->
                switch (type.precision()) {
                    case Byte.SIZE -> "TINYINT";
                    case Short.SIZE -> "SMALLINT";
                    case Integer.SIZE -> "INT";
                    default -> "BIGINT";
                };
            case DECIMAL -> {
                if (type.precision() > MAX_DIGITS) {
                    throw ConversionException.tooManyDigits(MAX_DIGITS, "Databricks");
                }
                yield "DECIMAL(" + type.precision() + ", " + type.scale() + ")";
            }
            case FLOAT -> type.precision() == Float.SIZE ? "FLOAT" : "DOUBLE";
            case BINARY -> "BINARY";
            case DATE -> "DATE";
            case TIMESTAMP -> "TIMESTAMP_NTZ";
            case TIMESTAMP_TZ -> "TIMESTAMP";
            case JSON -> type.name().equals("VARIANT") ? type.name() : STRING.name();
            case ARRAY -> "ARRAY<" + castName(type.elementOrAny()) + ">";
            case TEXT, UUID, TIME, TIME_TZ, INTERVAL, OTHER, ANY -> STRING.name();
        };
    }
}
