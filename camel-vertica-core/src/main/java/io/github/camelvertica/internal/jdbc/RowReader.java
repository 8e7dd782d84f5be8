package io.github.camelvertica.internal.jdbc;

import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.DriverAdapter;
import io.github.camelvertica.spi.RowCursor;
import io.github.camelvertica.spi.TypeMapping;
import io.github.camelvertica.spi.TypeMapping.ColumnReader;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one result set, with a reader for each column that is chosen once. */
final class RowReader implements RowCursor {
    private final ResultSet results;
    private final Columns columns;
    private final ColumnReader[] readers;
    private final DriverAdapter.RowListener listener;

    /** @param copied the columns that have {@link TextCopies}, which are read in their place */
    RowReader(ResultSet results, TypeMapping types, List<Integer> copied, DriverAdapter.RowListener listener)
            throws SQLException {
        this.results = results;
        this.listener = listener;
        Columns all =
                columns(results.getMetaData(), types, results.getStatement().getConnection());
        int width = all.size() - copied.size();
        columns = copied.isEmpty()
                ? all
                : new Columns(all.names().subList(0, width), all.types().subList(0, width));
        readers = new ColumnReader[columns.size()];
        Arrays.setAll(readers, i -> types.reader(columns.types().get(i)));
        for (int i = 0; i < copied.size(); i++) {
            ColumnReader text =
                    types.textReader(columns.types().get(copied.get(i))).orElseThrow();
            int copy = width + i + 1;
            readers[copied.get(i)] = (row, original) -> text.read(row, copy);
        }
    }

    static Columns columnsOf(PreparedStatement statement, Dialect dialect) throws SQLException {
        ResultSetMetaData described = dialect.driver().describe(statement);
        return described == null ? Columns.NONE : columns(described, dialect.types(), statement.getConnection());
    }

    private static Columns columns(ResultSetMetaData described, TypeMapping types, Connection connection)
            throws SQLException {
        List<String> labels = new ArrayList<>();
        List<SqlType> columnTypes = new ArrayList<>();
        for (int i = 1; i <= described.getColumnCount(); i++) {
            labels.add(described.getColumnLabel(i));
            columnTypes.add(types.columnType(described, i, connection));
        }
        return new Columns(labels, columnTypes);
    }

    @Override
    public Columns columns() {
        return columns;
    }

    @Override
    public boolean advance() throws SQLException {
        return results.next();
    }

    @Override
    public @Nullable Object[] values() throws SQLException {
        @Nullable Object[] values = new Object[readers.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = readers[i].read(results, i + 1);
        }
        listener.onRow(values, results);
        return values;
    }
}
