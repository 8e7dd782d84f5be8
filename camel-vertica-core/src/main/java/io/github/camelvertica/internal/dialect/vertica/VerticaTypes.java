package io.github.camelvertica.internal.dialect.vertica;

import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.TypeMapping;
import java.util.Locale;
import java.util.Optional;

/** Vertica's types, by the names that its driver gives them. */
final class VerticaTypes implements TypeMapping {
    private static final int TIME_WIDTH = "00:00:00".length();
    private static final int TIMESTAMP_WIDTH = "2000-01-01 00:00:00".length();

    private final ValueWriter writer;

    VerticaTypes(ValueWriter writer) {
        this.writer = writer;
    }

    @Override
    public SqlType typeOf(String name, int precision, int scale) {
        return named(name, precision, scale);
    }

    static SqlType named(String name, int precision, int scale) {
        String lower = name.toLowerCase(Locale.ROOT);
        return switch (lower) {
            case "boolean" -> SqlType.of(Kind.BOOLEAN, name);
            case "integer" -> SqlType.of(Kind.INTEGER, name);
            case "numeric" -> SqlType.sized(Kind.DECIMAL, name, precision, scale);
            case "float" -> SqlType.of(Kind.FLOAT, name);
            case "char", "varchar", "long varchar" -> SqlType.sized(Kind.TEXT, name, precision, 0);
            case "binary", "varbinary", "long varbinary" -> SqlType.sized(Kind.BINARY, name, precision, 0);
            case "uuid" -> SqlType.of(Kind.UUID, name);
            case "date" -> SqlType.of(Kind.DATE, name);
            case "time" -> temporal(Kind.TIME, name, precision, TIME_WIDTH);
            case "timetz" -> temporal(Kind.TIME_TZ, name, precision, TIME_WIDTH);
            case "timestamp" -> temporal(Kind.TIMESTAMP, name, precision, TIMESTAMP_WIDTH);
            case "timestamptz" -> temporal(Kind.TIMESTAMP_TZ, name, precision, TIMESTAMP_WIDTH);
            // Only a value tells the type of its elements.
            case "array", "set" -> SqlType.arrayOf(SqlType.ANY, name);
            // The driver calls a SET so too.
            case "unknown" -> SqlType.of(Kind.ANY, name);
            default ->
                lower.startsWith("interval")
                        ? SqlType.sized(Kind.INTERVAL, name, 0, scale)
                        : SqlType.of(Kind.OTHER, name);
        };
    }

    /** The driver's scale is the same for every column, so the digits of a second are taken from the text's width. */
    private static SqlType temporal(Kind kind, String name, int width, int widthOfWholeSeconds) {
        return width < widthOfWholeSeconds
                ? SqlType.of(kind, name)
                : SqlType.sized(kind, name, 0, Math.max(width - widthOfWholeSeconds - 1, 0));
    }

    @Override
    public ColumnReader reader(SqlType type) {
        return VerticaReaders.of(type);
    }

    @Override
    public Optional<ColumnReader> textReader(SqlType type) {
        boolean lossy = type.kind() == Kind.TIME || type.kind() == Kind.TIME_TZ;
        return lossy ? Optional.of(VerticaReaders.parsed(type)) : Optional.empty();
    }

    @Override
    public void write(Value value, BoundSql sql) {
        writer.write(value, !value.type().name().isEmpty(), sql);
    }

    @Override
    public Value toStore(SqlType column, Value value) {
        return ColumnRounding.apply(column, value);
    }

    @Override
    public void writeTyped(Value value, BoundSql sql) {
        writer.write(value, false, sql);
    }

    @Override
    public String castName(SqlType type) {
        return CastNames.of(type);
    }
}
