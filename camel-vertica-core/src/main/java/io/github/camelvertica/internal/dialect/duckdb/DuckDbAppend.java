package io.github.camelvertica.internal.dialect.duckdb;

import io.github.camelvertica.internal.dialect.ChangeSql;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Temporals;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.SqlAction;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.TableWriter;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.StringJoiner;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/**
 * Appends to a temporary table of plain types, and inserts from there. The appender alone would need every column of
 * the target in exactly its Java type, and its rows survive a rollback unless a statement began the transaction.
 */
final class DuckDbAppend {
    @FunctionalInterface
    private interface Setter {
        void append(DuckDBAppender appender, Object value) throws SQLException;
    }

    /** How one column travels: its type in the buffer, and what reads it back from there. */
    private record Carrier(String type, String reading, Setter setter) {
        Carrier(String type, Setter setter) {
            this(type, "%s", setter);
        }
    }

    private DuckDbAppend() {}

    static long write(String table, List<TableColumn> columns, Loader.Rows rows, DialectSession session)
            throws SQLException {
        String buffer = TableWriter.uniqueName("camel_vertica_buffer_");
        StringJoiner definitions = new StringJoiner(", ", "CREATE TEMPORARY TABLE " + buffer + " (", ")");
        StringJoiner query = new StringJoiner(", ", " SELECT ", " FROM " + buffer);
        Setter[] setters = new Setter[columns.size()];
        for (int i = 0; i < setters.length; i++) {
            Carrier carrier = carrierOf(columns.get(i).type());
            definitions.add("c" + i + " " + carrier.type());
            query.add(carrier.reading().formatted("c" + i));
            setters[i] = carrier.setter();
        }
        session.update(definitions.toString());
        DuckDBConnection connection = session.connection().unwrap(DuckDBConnection.class);
        session.write(rows, SqlAction.NONE, watched -> {
            try (DuckDBAppender appender = connection.createAppender("temp", "main", buffer)) {
                watched.sendTo(row -> append(row, setters, appender));
                // Closing flushes too, but swallows any error.
                return appender.flush();
            }
        });
        long inserted = session.update(ChangeSql.insertInto(table, columns) + query);
        session.update("DROP TABLE " + buffer);
        return inserted;
    }

    private static void append(@Nullable Object[] row, Setter[] setters, DuckDBAppender appender) throws SQLException {
        appender.beginRow();
        for (int i = 0; i < setters.length; i++) {
            Object value = row[i];
            if (value == null) {
                appender.appendNull();
            } else {
                setters[i].append(appender, value);
            }
        }
        appender.endRow();
    }

    private static Carrier carrierOf(SqlType type) {
        if (NestedText.isNeededFor(type)) {
            String reading =
                    "CAST(CAST(%s AS JSON) AS " + NestedText.shapeOf(type).replace("%", "%%") + ")";
            return new Carrier("VARCHAR", reading, (to, value) -> to.append(NestedText.of(value)));
        }
        Carrier text = new Carrier("VARCHAR", (to, value) -> to.append(DuckDbTypes.text(value)));
        return switch (type.kind()) {
            case BOOLEAN -> new Carrier("BOOLEAN", (to, value) -> to.append((Boolean) value));
            case INTEGER -> new Carrier("BIGINT", (to, value) -> to.append((Long) value));
            case FLOAT -> new Carrier("DOUBLE", (to, value) -> to.append((Double) value));
            case DECIMAL -> new Carrier(DuckDbTypes.decimal(type), (to, value) -> to.append((BigDecimal) value));
            case BINARY -> new Carrier("BLOB", (to, value) -> to.append((byte[]) value));
            case DATE -> new Carrier("DATE", (to, value) -> to.appendEpochDays(days((LocalDate) value)));
            case TIMESTAMP, TIMESTAMP_TZ ->
                type.scale() > SqlType.MICROSECONDS
                        ? text
                        : new Carrier(
                                type.kind() == Kind.TIMESTAMP ? "TIMESTAMP" : "TIMESTAMPTZ",
                                (to, value) -> to.appendEpochMicros(micros((Temporal) value)));
            case JSON -> new Carrier("VARCHAR", "CAST(%s AS JSON)", text.setter());

            default -> text;
        };
    }

    /** The greatest value of the type is infinity, and its opposite minus infinity. */
    static int days(LocalDate date) {
        if (Temporals.isInfinite(date)) {
            return Integer.signum(date.getYear()) * Integer.MAX_VALUE;
        } else if (Math.abs(date.toEpochDay()) >= Integer.MAX_VALUE) {
            throw outOfRange();
        }
        return (int) date.toEpochDay();
    }

    static long micros(Temporal timestamp) {
        if (Temporals.isInfinite(timestamp)) {
            return Integer.signum(timestamp.get(ChronoField.YEAR)) * Long.MAX_VALUE;
        }
        long seconds = timestamp instanceof LocalDateTime local
                ? local.toEpochSecond(ZoneOffset.UTC)
                : ((OffsetDateTime) timestamp).toEpochSecond();
        if (Math.abs(seconds) >= Long.MAX_VALUE / 1_000_000) {
            throw outOfRange();
        }
        return seconds * 1_000_000 + timestamp.get(ChronoField.MICRO_OF_SECOND);
    }

    private static ConversionException outOfRange() {
        return new ConversionException("is outside the years that DuckDB holds");
    }
}
