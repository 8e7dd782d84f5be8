package io.github.camelvertica.internal.dialect;

import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.LoadSession;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.Traits;
import java.sql.SQLException;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Writes rows with as many in each INSERT as the database takes, where it has no COPY from a client. */
public final class MultiRowInsert {
    private static final int DEFAULT_VALUES = 2_000;

    /** Well below the 16 MB that Redshift and Databricks allow a statement, even as escaped multi-byte text. */
    private static final int MAX_CHARACTERS = 1 << 20;

    private final String head;
    private final List<TableColumn> columns;
    private final LoadSession session;
    private final int rowsPerStatement;
    private final BiConsumer<Value, BoundSql> writer;
    private BoundSql statement;
    private int rows;
    private long characters;
    private long written;

    /** With bound values. */
    public MultiRowInsert(String table, List<TableColumn> columns, LoadSession session) {
        this(table, columns, session, mostBound(session.dialect().traits()), (value, sql) -> sql.value(value));
    }

    /** @param writer writes a value that is not null */
    public MultiRowInsert(
            String table,
            List<TableColumn> columns,
            LoadSession session,
            int valuesPerStatement,
            BiConsumer<Value, BoundSql> writer) {
        this.writer = writer;
        this.columns = columns;
        this.session = session;
        head = Loader.insertInto(table, TableColumn.sqlOf(columns)) + " VALUES ";
        statement = session.sql();
        rowsPerStatement = Math.max(1, valuesPerStatement / columns.size());
    }

    private static int mostBound(Traits traits) {
        return Math.min(
                traits.valuesPerInsert() > 0 ? traits.valuesPerInsert() : DEFAULT_VALUES, traits.maxParameters());
    }

    public long write(Loader.Rows source) throws SQLException {
        source.sendTo(this::add);
        flush();
        return written;
    }

    private void add(@Nullable Object[] row) throws SQLException {
        statement.text(rows == 0 ? head : ", ");
        for (int i = 0; i < row.length; i++) {
            Object value = row[i];
            statement.text(i == 0 ? "(" : ", ");
            if (value == null) {
                statement.text("NULL");
            } else {
                writer.accept(new Value(columns.get(i).type(), value), statement);
                characters += value instanceof byte[] bytes
                        ? bytes.length
                        : value.toString().length();
            }
        }
        statement.text(")");
        if (++rows == rowsPerStatement || characters >= MAX_CHARACTERS) {
            flush();
        }
    }

    private void flush() throws SQLException {
        if (rows > 0) {
            written += session.update(statement);
            statement = session.sql();
            rows = 0;
            characters = 0;
        }
    }
}
