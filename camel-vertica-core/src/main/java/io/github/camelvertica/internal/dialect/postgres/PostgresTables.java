package io.github.camelvertica.internal.dialect.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelvertica.internal.dialect.MaxLength;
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
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Describes and creates PostgreSQL's tables, and knows what their columns hold. */
final class PostgresTables implements Tables {
    static final int MAX_NAME_BYTES = 63;
    private static final int MAX_LENGTH = 10_485_760;
    private static final int MAX_DIGITS = 1_000;
    private static final Pattern FINER_THAN_CENTS = Pattern.compile("\\.\\d\\d0*[1-9]\\d*$");

    // A domain is staged as its base type, since it may forbid the null that stands for an absent field. A trigger may
    // fill a NOT NULL column before the constraint is checked.
    private static final String COLUMNS = """
            SELECT a.attname,
              CASE WHEN t.typtype <> 'd' THEN format_type(a.atttypid, a.atttypmod) ELSE (
                WITH RECURSIVE base(depth, id, modifier) AS (
                  SELECT 0, t.typbasetype, t.typtypmod
                  UNION ALL
                  SELECT depth + 1, typbasetype, typtypmod FROM base JOIN pg_type ON oid = id WHERE typtype = 'd')
                SELECT format_type(id, modifier) FROM base ORDER BY depth DESC LIMIT 1) END
                || CASE WHEN a.attcollation NOT IN (0, 100) OR a.attcollation <> t.typcollation
                    THEN ' COLLATE ' || a.attcollation::regcollation ELSE '' END,
              CASE WHEN a.attidentity <> ''
                THEN format('nextval(%L)', pg_get_serial_sequence(a.attrelid::regclass::text, a.attname))
                ELSE coalesce(pg_get_expr(d.adbin, d.adrelid), t.typdefault) END,
              a.attnotnull AND NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = a.attrelid AND tgtype & 3 = 3),
              a.attgenerated <> '', a.attidentity = 'a',
              t.typtype = 'd' OR (SELECT relkind = 'v' FROM pg_class WHERE oid = a.attrelid)
            FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid
              LEFT JOIN pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum
            WHERE a.attnum > 0 AND NOT a.attisdropped AND a.attrelid =""";

    @Override
    public int maxNameBytes() {
        return MAX_NAME_BYTES;
    }

    @Override
    public List<ColumnDefinition> describe(TableName table, DialectSession session) throws SQLException {
        String name = table.sql(session.dialect().lexicon());
        return ColumnDefinition.ofRows(
                session.query(about(name, COLUMNS, session).text(" ORDER BY a.attnum")));
    }

    static BoundSql about(String table, String query, DialectSession session) {
        return session.sql()
                .text(query + " to_regclass(")
                .stringParameter(table)
                .text(")");
    }

    @Override
    public String columnType(SqlType type, int bytes) {
        boolean sized = !type.name().isEmpty() && type.precision() > 0;
        return switch (type.kind()) {
            case DECIMAL ->
                sized && type.precision() <= MAX_DIGITS
                        ? "numeric(" + type.precision() + ", " + type.scale() + ")"
                        : "numeric";
            case TEXT -> sized && type.precision() <= MAX_LENGTH ? "varchar(" + type.precision() + ")" : "text";
            case JSON -> type.name().equals("json") ? "json" : "jsonb";
            case ARRAY -> columnType(type.elementOrAny(), bytes) + "[]";
            case OTHER, ANY -> "text";
            default ->
                type.scale() > SqlType.MICROSECONDS
                        ? "text"
                        : new PostgresTypes().castName(SqlType.sized(type.kind(), "", type.precision(), type.scale()));
        };
    }

    @Override
    public boolean needsMeasuring(SqlType type) {
        return type.kind() == Kind.ANY;
    }

    @Override
    public ValueCheck checkFor(TableColumn column) {
        SqlType scalar = column.type().kind() == Kind.ARRAY ? column.type().elementOrAny() : column.type();
        ValueCheck check = switch (scalar.kind()) {
            case TEXT, OTHER -> checkForText(scalar);
            case JSON -> scalar.name().equals("jsonb") ? json -> refuseEscapedNul((String) json) : ValueCheck.NONE;
            default -> ValueCheck.NONE;
        };
        return column.type().kind() == Kind.ARRAY
                ? value -> column.type().forEachScalar(value, (type, element) -> check.check(element))
                : check;
    }

    private static ValueCheck checkForText(SqlType type) {
        MaxLength length = new MaxLength(
                type.precision() == 0 ? Integer.MAX_VALUE : type.precision(),
                MaxLength.Unit.CHARACTERS,
                type.name().equals("bpchar"));
        boolean isName = type.name().equals("name");
        boolean isMoney = type.name().equals("money");
        return value -> {
            String text = (String) value;
            length.check(text);
            if (text.indexOf(0) >= 0) {
                throw holdsNul();
            } else if (isName && text.getBytes(UTF_8).length > MAX_NAME_BYTES) {
                throw new ConversionException("is longer than the " + MAX_NAME_BYTES + " bytes that a name holds");
            } else if (isMoney && FINER_THAN_CENTS.matcher(text).find()) {
                throw new ConversionException("has more than two decimals, which money would round");
            }
        };
    }

    private static void refuseEscapedNul(String json) {
        for (int at = json.indexOf('\\'); at >= 0; at = json.indexOf('\\', at + 2)) {
            if (json.startsWith("u0000", at + 1)) {
                throw holdsNul();
            }
        }
    }

    private static ConversionException holdsNul() {
        return new ConversionException("holds the character U+0000, which PostgreSQL cannot store");
    }

    @Override
    public int maxDigits() {
        return Integer.MAX_VALUE;
    }

    @Override
    public Optional<String> widen(String table, TableColumn column, String type) {
        return Optional.of("ALTER TABLE " + table + " ALTER COLUMN " + column.sql() + " TYPE " + type);
    }
}
