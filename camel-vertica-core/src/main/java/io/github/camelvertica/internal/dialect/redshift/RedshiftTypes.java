package io.github.camelvertica.internal.dialect.redshift;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Conversions;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.TypeMapping;
import io.github.camelvertica.spi.TypeMapping.ColumnReader;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Redshift's types: PostgreSQL's, less some and plus two, and with lengths that a cast must spell out. */
record RedshiftTypes(TypeMapping postgres) implements TypeMapping {
    static final int MAX_DIGITS = 38;
    static final int MAX_SCALE = 37;
    static final int MAX_TEXT_BYTES = 65_535;
    static final int MAX_BINARY_BYTES = 16_777_216;

    @Override
    public SqlType typeOf(String name, int precision, int scale) {
        return switch (name) {
            case "super" -> SqlType.of(Kind.JSON, name);
            case "numeric" -> SqlType.sized(Kind.DECIMAL, name, precision, scale);
            case "varbyte" -> SqlType.of(Kind.BINARY, name);
            default -> name.startsWith("_") ? SqlType.of(Kind.OTHER, name) : postgres.typeOf(name, precision, scale);
        };
    }

    @Override
    public ColumnReader reader(SqlType type) {
        return switch (type.kind()) {
            case DATE -> RedshiftReaders::date;
            case TIME_TZ -> RedshiftReaders::timeWithZone;
            default -> postgres.reader(type);
        };
    }

    @Override
    public void write(Value value, BoundSql sql) {
        Object content = value.content();
        if (content instanceof BigDecimal number) {
            checkDigits(number);
        }
        switch (value.type().kind()) {
            case ARRAY -> throw new ConversionException("is a list, which Redshift takes only inside IN (...)");
            // Assigned as text, these would be stored as the text's own bytes, or as one string.
            case BINARY ->
                call("FROM_HEX", content == null ? null : HexFormat.of().formatHex((byte[]) content), sql);
            case JSON -> call("JSON_PARSE", (String) content, sql);
            default -> {
                if (value.type().name().isEmpty()) {
                    checkSurvivesCast(content);
                }
                postgres.write(value, sql);
            }
        }
    }

    private static void call(String function, @Nullable String argument, BoundSql sql) {
        sql.literal(function + "(").stringParameter(argument).text(")");
    }

    /** A parameter's type has no scale, and a cast without one rounds to a whole number. */
    @Override
    public void writeTyped(Value value, BoundSql sql) {
        checkSurvivesCast(value.content());
        SqlType type =
                value.content() instanceof BigDecimal number && value.type().precision() == 0
                        ? Conversions.typeOf(number)
                        : value.type();
        if (value.type().name().isEmpty() && !(value.content() instanceof Number)) {
            write(value, sql);
        } else {
            sql.cast(() -> write(value, sql), type);
        }
    }

    private static void checkDigits(BigDecimal number) {
        if (number.precision() > MAX_DIGITS || number.scale() > MAX_SCALE) {
            throw ConversionException.tooManyDigits(MAX_DIGITS, "Redshift");
        }
    }

    private static void checkSurvivesCast(@Nullable Object content) {
        if (content instanceof String text && text.getBytes(UTF_8).length > MAX_TEXT_BYTES) {
            throw new ConversionException("is longer than the " + MAX_TEXT_BYTES + " bytes that Redshift's text holds");
        }
    }

    @Override
    public String castName(SqlType type) {
        return switch (type.kind()) {
            case DECIMAL ->
                "numeric(" + (type.precision() == 0 ? MAX_DIGITS : Math.min(type.precision(), MAX_DIGITS)) + ", "
                        + Math.min(type.scale(), MAX_SCALE) + ")";
            case TEXT, UUID, ARRAY, ANY -> "varchar(" + MAX_TEXT_BYTES + ")";
            case BINARY -> "varbyte(" + MAX_BINARY_BYTES + ")";
            case JSON -> "super";
            default -> postgres.castName(type);
        };
    }
}
