package io.github.camelvertica.internal.dialect;

import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.Traits;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gathers rows into INSERT statements, with as many in each as the database takes. */
public final class MultiRowInsert {
    private static final int DEFAULT_VALUES = 2_000;

    /** Well below the 16 MB that Redshift and Databricks allow a statement, even as escaped multi-byte text. */
    private static final int MAX_CHARACTERS = 1 << 20;

    /** Runs a statement, or keeps it for a batch, and gives its count. */
    @FunctionalInterface
    public interface Sender {
        long send(BoundSql statement) throws SQLException;
    }

    private final String head;
    private final int rowsPerStatement;
    private final Sender sender;
    private BoundSql statement;
    private int rows;
    private long characters;
    private long written;

    /** @param head the statement up to the word VALUES, without it */
    public MultiRowInsert(String head, int rowsPerStatement, Dialect dialect, Sender sender) {
        // A last line break stays, since it may end a comment.
        this.head = head + (head.endsWith(" ") ? "" : " ") + "VALUES (";
        this.rowsPerStatement = rowsPerStatement;
        this.sender = sender;
        statement = new BoundSql(dialect);
    }

    /** How many rows of this many bound values go in one statement. */
    public static int rowsPerStatement(int width, Dialect dialect) {
        Traits traits = dialect.traits();
        int values = traits.valuesPerInsert() > 0 ? traits.valuesPerInsert() : DEFAULT_VALUES;
        return Math.max(1, Math.min(values, traits.maxParameters()) / Math.max(1, width));
    }

    /**
     * Adds a row, and sends the statement if that fills it.
     *
     * @param values writes the row's values, without parentheses
     * @param size about how many characters they take; 0 if the caller keeps statements small itself
     */
    public void add(Consumer<BoundSql> values, long size) throws SQLException {
        values.accept(statement.text(rows == 0 ? head : ", ("));
        statement.text(")");
        characters += size;
        if (++rows == rowsPerStatement || characters >= MAX_CHARACTERS) {
            finish();
        }
    }

    /** Sends what is left, and gives the count of all the statements. */
    public long finish() throws SQLException {
        if (rows > 0) {
            written += sender.send(statement);
            statement = new BoundSql(statement.dialect());
            rows = 0;
            characters = 0;
        }
        return written;
    }

    /** Inserts a load's rows as bound values. */
    public static long write(String head, List<TableColumn> columns, Loader.Rows rows, DialectSession session)
            throws SQLException {
        Dialect dialect = session.dialect();
        return new MultiRowInsert(head, rowsPerStatement(columns.size(), dialect), dialect, session::update)
                .write(columns, rows, (value, sql) -> sql.value(value));
    }

    /** @param writer writes a value that is not null */
    public long write(List<TableColumn> columns, Loader.Rows source, BiConsumer<Value, BoundSql> writer)
            throws SQLException {
        source.sendTo(row -> add(
                sql -> {
                    for (int i = 0; i < columns.size(); i++) {
                        sql.text(i == 0 ? "" : ", ");
                        if (row[i] == null || row[i] instanceof Loader.Absent) {
                            sql.text(row[i] == null ? "NULL" : "DEFAULT");
                        } else {
                            writer.accept(new Value(columns.get(i).type(), row[i]), sql);
                        }
                    }
                },
                sizeOf(row)));
        return finish();
    }

    /** Whether one statement carries all these rows as bound values. */
    public static boolean isOneStatement(List<@Nullable Object[]> rows, int width, Dialect dialect) {
        if (rows.size() > rowsPerStatement(width, dialect) || !areSmall(rows)) {
            return false;
        }
        long values = 0;
        for (@Nullable Object[] row : rows) {
            values += countOf(Arrays.asList(row));
        }
        return values <= dialect.traits().maxParameters();
    }

    /** Whether their size alone lets these rows go in one statement. */
    public static boolean areSmall(List<@Nullable Object[]> rows) {
        long size = 0;
        for (@Nullable Object[] row : rows) {
            size += sizeOf(row);
        }
        return size < MAX_CHARACTERS;
    }

    /** A database may bind each element of a list. */
    private static long countOf(List<? extends @Nullable Object> values) {
        long count = 0;
        for (Object value : values) {
            count += value instanceof List<?> items ? countOf(items) : 1;
        }
        return count;
    }

    private static long sizeOf(@Nullable Object[] row) {
        long size = 0;
        for (Object value : row) {
            if (value instanceof byte[] bytes) {
                size += bytes.length;
            } else if (value instanceof BigDecimal number) {
                size += number.precision() + Math.abs(number.scale());
            } else if (value instanceof String || value instanceof List) {
                size += value.toString().length();
            }
        }
        return size;
    }
}
