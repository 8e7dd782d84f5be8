package io.github.camelvertica.dialect.vertica;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelvertica.dialect.ColumnDefinition;
import io.github.camelvertica.dialect.LoadSession;
import io.github.camelvertica.dialect.Loader;
import io.github.camelvertica.dialect.TableColumn;
import io.github.camelvertica.sql.Name;
import io.github.camelvertica.sql.TableName;
import io.github.camelvertica.value.ConversionException;
import io.github.camelvertica.value.Interval;
import io.github.camelvertica.value.Kind;
import io.github.camelvertica.value.SqlType;
import io.github.camelvertica.value.Value;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Loads Vertica through its driver's COPY stream. */
final class VerticaLoader implements Loader {
    private static final int MAX_NAME_BYTES = 128;
    private static final String TEMPORARY_SCHEMA = "v_temp_schema";

    /** As only Vertica's driver spells them. */
    private static final Set<String> OWN_TEXT_TYPES = Set.of("Char", "Varchar", "Long Varchar");

    @Override
    public int maxNameBytes() {
        return MAX_NAME_BYTES;
    }

    @Override
    public List<ColumnDefinition> describe(TableName table, LoadSession session) throws SQLException {
        // Not ILIKE, for which an underscore is a wildcard.
        List<@Nullable Object[]> rows = session.query(session.sql()
                .text("SELECT column_name, data_type, column_default, NOT is_nullable, is_identity, table_schema"
                        + " FROM v_catalog.columns WHERE LOWER(table_name) = LOWER(")
                .value(Value.convert(SqlType.ANY, table.table().text()))
                .text(") ORDER BY ordinal_position"));
        for (String schema : rows.isEmpty() ? List.<String>of() : schemasOf(table, session)) {
            List<@Nullable Object[]> found = rows.stream()
                    .filter(row -> schema.equalsIgnoreCase(String.valueOf(row[row.length - 1])))
                    .toList();
            if (!found.isEmpty()) {
                return ColumnDefinition.ofRows(found);
            }
        }
        return List.of();
    }

    /** Where the server looks for the table, in order. */
    private static List<String> schemasOf(TableName table, LoadSession session) throws SQLException {
        List<Name> parts = table.parts();
        if (parts.size() > 1) {
            return List.of(parts.get(parts.size() - 2).text());
        }
        String path = String.valueOf(
                session.query(session.sql().text("SHOW SEARCH_PATH")).get(0)[1]);
        List<String> schemas = new ArrayList<>(List.of(TEMPORARY_SCHEMA));
        for (String entry : path.split(",", -1)) {
            String name = entry.strip().replaceFirst("^\"(.*)\"$", "$1").replace("\"\"", "\"");
            schemas.add(
                    name.equals("$user") ? session.connection().getMetaData().getUserName() : name);
        }
        return schemas;
    }

    @Override
    public String columnType(SqlType type, int bytes) {
        // Vertica's own lengths count bytes already. Four times as many could make a key a LONG type, which cannot be
        // one.
        int room = OWN_TEXT_TYPES.contains(type.name()) && type.precision() > 0 ? type.precision() : bytes;
        boolean asText = switch (type.kind()) {
            case TEXT, JSON, ARRAY, OTHER, ANY -> true;
            case DECIMAL -> type.precision() > CastNames.MAX_DIGITS;
            default -> type.kind().isTemporal() && type.scale() > SqlType.MICROSECONDS;
        };
        return CastNames.of(
                asText || type.kind() == Kind.BINARY
                        ? SqlType.sized(
                                asText ? Kind.TEXT : Kind.BINARY, "", Math.min(room, CastNames.MAX_LONG_BYTES), 0)
                        : type);
    }

    @Override
    public boolean needsMeasuring(SqlType type) {
        return Loader.super.needsMeasuring(type) && !(type.kind() == Kind.INTERVAL && CastNames.countsMonths(type));
    }

    @Override
    public ValueCheck checkFor(TableColumn column) {
        SqlType type = column.type();
        return switch (type.kind()) {
            case TEXT, BINARY -> value -> checkLength(type, value);
            // The driver does not say what the elements are, so COPY could cut or round them unseen.
            case ARRAY, ANY ->
                value -> {
                    throw new ConversionException("is for a column of a complex type, which a load cannot fill");
                };
            default ->
                value -> {
                    VerticaText.check(type, value);
                    if (value instanceof Interval interval && interval.months() != 0 && !CastNames.countsMonths(type)) {
                        throw new ConversionException("has months, which Vertica's intervals of days cannot hold");
                    }
                };
        };
    }

    private static void checkLength(SqlType type, Object value) {
        int bytes;
        if (value instanceof String text) {
            if (text.length() * 3L <= type.precision()) {
                return;
            }
            bytes = (type.name().equalsIgnoreCase("Char") ? text.replaceFirst(" +$", "") : text).getBytes(UTF_8).length;
        } else {
            bytes = ((byte[]) value).length;
        }
        if (bytes > type.precision()) {
            throw new ConversionException("is longer than the " + type.precision() + " bytes that its column holds");
        }
    }

    @Override
    public long write(String table, List<TableColumn> columns, Rows rows, LoadSession session) throws SQLException {
        return VerticaCopy.write(table, columns, rows, session);
    }

    @Override
    public String createStaging(String table, List<String> columns) {
        return "CREATE LOCAL TEMPORARY TABLE " + table + " (" + String.join(", ", columns)
                + ") ON COMMIT PRESERVE ROWS";
    }

    @Override
    public Optional<String> lock(String table) {
        return Optional.of("LOCK TABLE " + table + " IN EXCLUSIVE MODE");
    }
}
