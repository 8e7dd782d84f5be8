package io.github.camelvertica.internal.dialect.redshift;

import io.github.camelvertica.internal.dialect.MaxLength;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.ColumnDefinition;
import io.github.camelvertica.spi.LoadSession;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.Tables;
import io.github.camelvertica.spi.ValueCheck;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Describes and creates Redshift's tables, and knows what their columns hold. */
final class RedshiftTables implements Tables {
    private static final int MAX_NAME_BYTES = 127;
    private static final Pattern LENGTH = Pattern.compile("\\((\\d+)\\)");
    private static final Pattern ARRAY_ITEM = Pattern.compile("\"((?:[^\"\\\\]|\\\\.)*+)\"|[^{},]++");

    private static final String COLUMNS = "SELECT a.attname, format_type(a.atttypid, a.atttypmod),"
            + " pg_get_expr(d.adbin, d.adrelid), a.attnotnull, pg_get_expr(d.adbin, d.adrelid) LIKE '\"identity\"(%',"
            + " n.nspname, c.relname"
            + " FROM pg_attribute a JOIN pg_class c ON c.oid = a.attrelid"
            + " JOIN pg_namespace n ON n.oid = c.relnamespace"
            + " LEFT JOIN pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum"
            + " WHERE a.attnum > 0 AND NOT a.attisdropped AND c.relkind = 'r' AND LOWER(c.relname) = LOWER(";
    private static final int SCHEMA = 5;
    private static final int TABLE = 6;

    @Override
    public int maxNameBytes() {
        return MAX_NAME_BYTES;
    }

    /** By name, because a cast to {@code regclass} would end the transaction if there is no such table. */
    @Override
    public List<ColumnDefinition> describe(TableName table, LoadSession session) throws SQLException {
        Lexicon lexicon = session.dialect().lexicon();
        List<@Nullable Object[]> rows = session.query(session.sql()
                .text(COLUMNS)
                .value(Value.convert(SqlType.ANY, table.table().text()))
                .text(") ORDER BY a.attnum"));
        for (String schema : rows.isEmpty() ? List.<String>of() : schemasOf(table, session)) {
            for (String name : spellings(table.table(), lexicon)) {
                List<@Nullable Object[]> found = rows.stream()
                        .filter(row -> schema.equals(row[SCHEMA]) && name.equals(row[TABLE]))
                        .toList();
                if (!found.isEmpty()) {
                    return ColumnDefinition.ofRows(found);
                }
            }
        }
        return List.of();
    }

    /** Unless the cluster is set to keep their case, quoted names are folded too. */
    private static List<String> spellings(Name name, Lexicon lexicon) {
        return List.of(name.resolved(lexicon), lexicon.fold(name.text()));
    }

    private static List<String> schemasOf(TableName table, LoadSession session) throws SQLException {
        List<Name> parts = table.parts();
        if (parts.size() > 1) {
            return spellings(parts.get(parts.size() - 2), session.dialect().lexicon());
        }
        Object path = session.query(session.sql().text("SELECT current_schemas(true)"))
                .get(0)[0];
        return ARRAY_ITEM
                .matcher(String.valueOf(path))
                .results()
                .map(item ->
                        item.group(1) == null ? item.group() : item.group(1).replaceAll("\\\\(.)", "$1"))
                .toList();
    }

    @Override
    public String columnType(SqlType type, int bytes) {
        String text = "varchar(" + Math.min(bytes, RedshiftTypes.MAX_TEXT_BYTES) + ")";
        return switch (type.kind()) {
            case BOOLEAN -> "boolean";
            case INTEGER -> type.precision() <= Integer.SIZE ? "integer" : "bigint";
            case FLOAT -> "double precision";
            case DECIMAL ->
                type.precision() > RedshiftTypes.MAX_DIGITS || type.scale() > RedshiftTypes.MAX_SCALE
                        ? text
                        : "numeric(" + type.precision() + ", " + type.scale() + ")";
            case BINARY -> "varbyte(" + Math.min(bytes, RedshiftTypes.MAX_BINARY_BYTES) + ")";
            case DATE, TIME, TIME_TZ, TIMESTAMP, TIMESTAMP_TZ ->
                type.scale() > SqlType.MICROSECONDS
                        ? text
                        : type.kind().name().replace("_", "").toLowerCase(Locale.ROOT);
            case TEXT, UUID, INTERVAL, JSON, ARRAY, OTHER, ANY -> text;
        };
    }

    @Override
    public ValueCheck checkFor(TableColumn column) {
        Kind kind = column.type().kind();
        Matcher length = LENGTH.matcher(column.definition().declaration());
        if ((kind != Kind.TEXT && kind != Kind.BINARY) || !length.find()) {
            return ValueCheck.NONE;
        }
        boolean padded = column.type().name().equals("bpchar");
        MaxLength most = new MaxLength(Integer.parseInt(length.group(1)), MaxLength.Unit.BYTES, padded);
        return value -> {
            if (value instanceof String text) {
                checkCharacters(text, padded);
            }
            most.check(value);
        };
    }

    private static void checkCharacters(String text, boolean padded) {
        if (text.indexOf(0) >= 0) {
            throw new ConversionException("holds the character U+0000, which Redshift cannot be sent");
        } else if (padded && text.chars().anyMatch(c -> c > Byte.MAX_VALUE)) {
            throw new ConversionException("is not ASCII, which is all that Redshift's CHAR holds");
        }
    }

    /** With no primary key: Redshift would not enforce it, but its planner would trust it and give wrong results. */
    @Override
    public String createTable(String table, List<String> columns, List<String> primaryKey) {
        return Tables.super.createTable(table, columns, List.of());
    }
}
