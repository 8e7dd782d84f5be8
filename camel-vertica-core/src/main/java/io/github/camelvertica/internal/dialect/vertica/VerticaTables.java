package io.github.camelvertica.internal.dialect.vertica;

import io.github.camelvertica.internal.dialect.MaxLength;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.spi.ColumnDefinition;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.Tables;
import io.github.camelvertica.spi.ValueCheck;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Describes and creates Vertica's tables, and knows what their columns hold. */
final class VerticaTables implements Tables {
    private static final int MAX_NAME_BYTES = 128;

    /** As only Vertica's driver spells them. */
    private static final Set<String> OWN_TEXT_TYPES = Set.of("Char", "Varchar", "Long Varchar");

    @Override
    public int maxNameBytes() {
        return MAX_NAME_BYTES;
    }

    @Override
    public List<ColumnDefinition> describe(TableName table, DialectSession session) throws SQLException {
        return VerticaCatalog.columnsOf(table, session);
    }

    @Override
    public String columnType(SqlType type, int bytes) {
        // Vertica's own lengths count bytes already.
        // With four times as many, a key could become a LONG type, which no key may be.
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
        return Tables.super.needsMeasuring(type) && !(type.kind() == Kind.INTERVAL && CastNames.countsMonths(type));
    }

    /** A key that is not ENABLED is not enforced, and duplicates under it make later joins fail. */
    @Override
    public String createTable(String table, List<String> columns, List<String> primaryKey) {
        List<String> elements = new ArrayList<>(columns);
        if (!primaryKey.isEmpty()) {
            elements.add("PRIMARY KEY (" + String.join(", ", primaryKey) + ") ENABLED");
        }
        return Tables.super.createTable(table, elements, List.of());
    }

    @Override
    public ValueCheck checkFor(TableColumn column) {
        if (column.type().kind() != Kind.ARRAY && column.type().kind() != Kind.ANY) {
            return checkForScalar(column.type());
        }
        String declaration = column.definition().declaration();
        return CollectionColumn.of(declaration).map(ValueCheck.class::cast).orElse(value -> {
            throw new ConversionException("is for a column of type " + declaration + ", which a load cannot fill");
        });
    }

    static ValueCheck checkForScalar(SqlType type) {
        if (type.kind() == Kind.TEXT || type.kind() == Kind.BINARY) {
            return new MaxLength(
                    type.precision() > 0 ? type.precision() : CastNames.MAX_BYTES,
                    MaxLength.Unit.BYTES,
                    type.name().equalsIgnoreCase("Char"));
        }
        return value -> VerticaText.check(type, value);
    }

    @Override
    public int maxDigits() {
        return CastNames.MAX_DIGITS;
    }

    /** Vertica changes no type in a way that would rewrite storage, which rules out more decimals. */
    @Override
    public Optional<String> widen(String table, TableColumn column, String type) {
        boolean hasLength = column.type().kind() == Kind.TEXT || column.type().kind() == Kind.BINARY;
        return hasLength
                ? Optional.of("ALTER TABLE " + table + " ALTER COLUMN " + column.sql() + " SET DATA TYPE " + type)
                : Optional.empty();
    }
}
