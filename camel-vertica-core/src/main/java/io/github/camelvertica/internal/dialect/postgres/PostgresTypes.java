package io.github.camelvertica.internal.dialect.postgres;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.internal.dialect.Readers;
import io.github.camelvertica.internal.dialect.ValueText;
import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.value.ArrayText;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.TypeMapping;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's types. */
final class PostgresTypes implements TypeMapping {
    private static final int MAX_SCALE = 1_000;
    private static final int SCALE_RANGE = 1 << 11;

    private final UserTypes userTypes = new UserTypes(this);

    @Override
    public SqlType typeOf(String name, int precision, int scale) {
        return switch (name) {
            case "bool" -> SqlType.of(Kind.BOOLEAN, name);
            // The driver calls an integer column with a sequence a serial, which is no type to cast to.
            case "int2", "smallserial" -> SqlType.sized(Kind.INTEGER, "int2", Short.SIZE, 0);
            case "int4", "serial" -> SqlType.sized(Kind.INTEGER, "int4", Integer.SIZE, 0);
            case "int8", "bigserial" -> SqlType.of(Kind.INTEGER, "int8");
            // A negative scale comes as its eleven bits.
            case "numeric" ->
                SqlType.sized(Kind.DECIMAL, name, precision, scale > MAX_SCALE ? scale - SCALE_RANGE : scale)
                        .withNaN();
            case "float4" -> SqlType.sized(Kind.FLOAT, name, Float.SIZE, 0);
            case "float8" -> SqlType.of(Kind.FLOAT, name);
            case "varchar", "bpchar" ->
                SqlType.sized(Kind.TEXT, name, precision == Integer.MAX_VALUE ? 0 : precision, 0);
            case "text", "name", "citext" -> SqlType.of(Kind.TEXT, name);
            case "bytea" -> SqlType.of(Kind.BINARY, name);
            case "uuid" -> SqlType.of(Kind.UUID, name);
            case "date" -> SqlType.of(Kind.DATE, name);
            case "time" -> temporal(Kind.TIME, name, precision, scale);
            case "timetz" -> temporal(Kind.TIME_TZ, name, precision, scale);
            case "timestamp" -> temporal(Kind.TIMESTAMP, name, precision, scale);
            case "timestamptz" -> temporal(Kind.TIMESTAMP_TZ, name, precision, scale);
            case "interval" -> SqlType.of(Kind.INTERVAL, name);
            case "json", "jsonb" -> SqlType.of(Kind.JSON, name);
            default ->
                name.startsWith("_") && !name.startsWith("__")
                        ? SqlType.arrayOf(typeOf(name.substring(1), precision, scale), name)
                        : SqlType.of(name.endsWith(".\"citext\"") ? Kind.TEXT : Kind.OTHER, name);
        };
    }

    /** The server describes a domain's column by its base type, so only an array hides a type. */
    @Override
    public SqlType columnType(ResultSetMetaData described, int column, Connection connection) throws SQLException {
        SqlType named = TypeMapping.super.columnType(described, column, connection);
        if (!isUnknown(named)) {
            return named;
        }
        return described.getColumnType(column) == Types.ARRAY
                ? userTypes.recent(named.name(), connection)
                : SqlType.of(Kind.OTHER, named.name());
    }

    @Override
    public SqlType parameterType(ParameterMetaData described, int index, Connection connection) throws SQLException {
        SqlType named = TypeMapping.super.parameterType(described, index, connection);
        return isUnknown(named) ? userTypes.find(named.name(), connection) : named;
    }

    /** Whether the name says nothing that is certain. A user's type may begin with an underscore, as arrays do. */
    private static boolean isUnknown(SqlType named) {
        return named.kind() == Kind.OTHER || named.elementOrAny().kind() == Kind.OTHER;
    }

    /** A parameter has neither precision nor scale. */
    private static SqlType temporal(Kind kind, String name, int precision, int scale) {
        return precision == 0 ? SqlType.of(kind, name) : SqlType.sized(kind, name, 0, scale);
    }

    @Override
    public ColumnReader reader(SqlType type) {
        return switch (type.kind()) {
            // A numeric can be NaN or infinite, which only this getter gives, as a Double.
            case DECIMAL -> ResultSet::getObject;
            case ARRAY ->
                type.name().equals("_oid")
                        ? PostgresTypes::readOids
                        : isUsers(type)
                                ? Readers.then(Readers.TEXT, text -> readArrayText(type, (String) text))
                                : this::readArray;
            default -> Readers.standard(type);
        };
    }

    private static boolean isUsers(SqlType array) {
        return !array.name().equals("_" + array.elementOrAny().name());
    }

    /** The driver takes an array of a user's type as text, and has no getters for its elements. */
    private static Object readArrayText(SqlType type, String text) {
        // The bounds come first if they are not the usual ones.
        return requireNonNull(readItem(type, ArrayText.read(text.substring(text.indexOf('{')))));
    }

    private static @Nullable Object readItem(SqlType array, @Nullable Object item) {
        if (item instanceof List<?> items) {
            return items.stream().map(inner -> readItem(array, inner)).collect(Collectors.toCollection(ArrayList::new));
        } else if (item == null) {
            return null;
        }
        String text = (String) item;
        return switch (array.elementOrAny().kind()) {
            case JSON -> text;
            case BINARY -> HexFormat.of().parseHex(text, "\\x".length(), text.length());
            case INTERVAL -> ValueText.readInterval(text);
            default -> Value.convert(array.elementOrAny(), text).toResult();
        };
    }

    /** Through the array's result set, because {@code getArray} gives timestamps in the JVM's zone. */
    private @Nullable Object readArray(ResultSet row, int column) throws SQLException {
        Array array = row.getArray(column);
        if (array == null) {
            return null;
        }
        try (ResultSet items = array.getResultSet()) {
            ColumnReader reader = reader(typeOf(items.getMetaData().getColumnTypeName(2), 0, 0));
            List<@Nullable Object> list = new ArrayList<>();
            while (items.next()) {
                list.add(reader.read(items, 2));
            }
            return list;
        }
    }

    /** The result set of such an array cannot read them if they came in binary. */
    private static @Nullable Object readOids(ResultSet row, int column) throws SQLException {
        Array array = row.getArray(column);
        return array == null ? null : asTexts(array.getArray());
    }

    private static @Nullable Object asTexts(@Nullable Object value) {
        return value instanceof Object[] items
                ? Arrays.stream(items).map(PostgresTypes::asTexts).collect(Collectors.toCollection(ArrayList::new))
                : Objects.toString(value, null);
    }

    @Override
    public void write(Value value, BoundSql sql) {
        SqlType type = value.type();
        Object content = value.content();
        if (content instanceof Long number) {
            sql.parameter((statement, index) -> statement.setObject(index, number, integerType(type)));
        } else if (content instanceof BigDecimal number) {
            sql.parameter((statement, index) -> statement.setBigDecimal(index, number));
        } else if (content instanceof byte[] bytes) {
            sql.parameter((statement, index) -> statement.setBytes(index, bytes));
        } else if (type.name().isEmpty()) {
            sql.cast(() -> untyped(content, sql), type);
        } else {
            untyped(content, sql);
        }
    }

    /** COPY takes no parameters. */
    @Override
    public void writeBound(Value value, BoundSql sql) {
        sql.cast(() -> sql.text("'" + ValueText.of(requireNonNull(value.content())) + "'"), value.type());
    }

    private static int integerType(SqlType type) {
        return switch (type.precision()) {
            case Short.SIZE -> Types.SMALLINT;
            case Integer.SIZE -> Types.INTEGER;
            default -> Types.BIGINT;
        };
    }

    /** The server gives it the type that it described. As varchar, it would not match an enum or ignore case in citext. */
    private static void untyped(@Nullable Object content, BoundSql sql) {
        String text = content == null ? null : text(content);
        sql.parameter((statement, index) -> statement.setObject(index, text, Types.OTHER));
    }

    /** A converted value as the server's input functions read it. */
    static String text(Object content) {
        if (!(content instanceof List<?> items)) {
            return ValueText.of(content);
        }
        StringBuilder array = new StringBuilder(items.size() * 12 + 2).append('{');
        for (Object item : items) {
            array.append(array.length() == 1 ? "" : ",");
            if (item == null) {
                array.append("NULL");
            } else if (item instanceof Long number) {
                array.append(number.longValue());
            } else if (item instanceof String text) {
                appendQuoted(text, array);
            } else if (item instanceof Number || item instanceof List) {
                array.append(text(item));
            } else {
                appendQuoted(ValueText.of(item), array);
            }
        }
        return array.append('}').toString();
    }

    private static void appendQuoted(String text, StringBuilder array) {
        array.append('"')
                .append(text.replace("\\", "\\\\").replace("\"", "\\\""))
                .append('"');
    }

    /** Not the types that trim or round: the column may since have become one that would not. */
    @Override
    public boolean isInsertedFromArray(SqlType type) {
        return type.kind().isPlain() && !Set.of("bpchar", "name", "float4").contains(type.name());
    }

    /** Without a length, which would cut text and round numbers. */
    @Override
    public String castName(SqlType type) {
        if (!type.name().isEmpty()) {
            // The driver quotes only the names of types that are off the search path.
            return type.name().startsWith("\"") ? type.name() : new Name(type.name(), true).toString();
        }
        return switch (type.kind()) {
            case BOOLEAN -> "bool";
            case INTEGER -> type.precision() <= Integer.SIZE ? "int4" : "int8";
            case DECIMAL -> "numeric";
            case FLOAT -> "float8";
            case TEXT, OTHER, ANY -> "varchar";
            case BINARY -> "bytea";
            case UUID -> "uuid";
            case DATE -> "date";
            case TIME -> "time";
            case TIME_TZ -> "timetz";
            case TIMESTAMP -> "timestamp";
            case TIMESTAMP_TZ -> "timestamptz";
            case INTERVAL -> "interval";
            case JSON -> "jsonb";
            case ARRAY -> castName(type.elementOrAny()) + "[]";
        };
    }
}
