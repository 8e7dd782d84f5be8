package io.github.camelvertica.internal.jdbc;

import io.github.camelvertica.internal.jdbc.RunningStatements.Watch;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.DriverAdapter;
import io.github.camelvertica.spi.ErrorKind;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.RowCursor;
import io.github.camelvertica.spi.SqlCall;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A statement that has run, with its rows or its count. */
public final class Execution implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Execution.class);

    private final Transaction transaction;
    private final Dialect dialect;
    private final Statement statement;
    private final Watch watch;
    private final boolean write;
    private final Access access;
    private final @Nullable Runnable discardConnection;
    private @Nullable RowCursor rows;
    private long updateCount = -1;
    private boolean exhausted;
    private boolean gaveRows;
    private @Nullable Queue<@Nullable Object[]> ahead;

    /** @param discardConnection null if the connection is needed afterwards */
    Execution(
            Transaction transaction,
            Dialect dialect,
            Statement statement,
            Watch watch,
            Access access,
            @Nullable Runnable discardConnection) {
        this.transaction = transaction;
        this.dialect = dialect;
        this.statement = statement;
        this.watch = watch;
        this.access = access;
        this.discardConnection = discardConnection;
        write = access.mayWrite();
    }

    /** False if the driver has no faster path for the query, so that it is still to be started. */
    boolean startExport(String query, PreparedStatement described) throws SQLException {
        try {
            rows = dialect.driver()
                    .export(query, () -> RowReader.columnsOf(described, dialect), transaction.connection());
        } catch (SQLException e) {
            throw transaction.failed(e);
        }
        return rows != null;
    }

    /** @param copied the columns that have {@link TextCopies} */
    void start(List<Integer> copied, SqlCall<Boolean> execute) throws SQLException {
        DriverAdapter.RowListener listener =
                access.inPieces() ? dialect.driver().fetchInPieces(statement) : DriverAdapter.RowListener.NONE;
        if (step(execute)) {
            rows = new RowReader(statement.getResultSet(), dialect.types(), copied, listener);
        } else {
            updateCount = statement.getUpdateCount();
            exhausted = true;
        }
        if (access == Access.WRITE) {
            takeRowsThatOnlyCount();
        }
    }

    /** Where a write may be answered with a row that has its count, or with no columns at all, makes that its count. */
    private void takeRowsThatOnlyCount() throws SQLException {
        if (rows == null || !dialect.driver().isUpdateCount(columns())) {
            return;
        }
        for (@Nullable Object[] row = nextValues(); row != null; row = nextValues()) {
            if (row.length > 0 && row[0] instanceof Number count) {
                updateCount = Math.max(updateCount, 0) + count.longValue();
            }
        }
        rows = null;
    }

    /** Whether the driver says that the statement gives rows, even if there are none. */
    public boolean hasRows() {
        return rows != null;
    }

    /** Whether any row has been read. */
    public boolean hasGivenRows() {
        return gaveRows;
    }

    /** Whether the database has said that there is no further row. */
    public boolean isExhausted() {
        return exhausted;
    }

    /** -1 if there is none. */
    public long updateCount() {
        return updateCount;
    }

    public Columns columns() {
        return rows == null ? Columns.NONE : rows.columns();
    }

    /** The next row's values, or null after the last. */
    public @Nullable Object @Nullable [] nextValues() throws SQLException {
        if (rows == null || exhausted) {
            return ahead == null ? null : ahead.poll();
        }
        ErrorKind cancelled = watch.cancelledFor();
        if (cancelled != null && !write) {
            // Rows that the driver already holds would go on coming.
            throw StatementException.of(cancelled, null, false);
        }
        exhausted = !step(rows::advance);
        gaveRows |= !exhausted;
        return exhausted ? null : rows.values();
    }

    /** Gives the values of each remaining row to the sink. */
    public void sendTo(Loader.RowSink sink) throws SQLException {
        for (@Nullable Object[] row = nextValues(); row != null; row = nextValues()) {
            sink.accept(row);
        }
    }

    /** Takes the remaining rows into memory and closes the statement, so that the connection is free. */
    Execution readAhead() throws SQLException {
        try (Execution unused = this) {
            Queue<@Nullable Object[]> all = new ArrayDeque<>();
            sendTo(all::add);
            ahead = all;
        }
        return this;
    }

    /** The next row, or null after the last. */
    public @Nullable Row nextRow() throws SQLException {
        @Nullable Object[] values = nextValues();
        return values == null ? null : new Row(columns(), values);
    }

    /**
     * The remaining rows.
     *
     * @throws StatementException if two columns have one label
     */
    public List<Row> allRows() throws SQLException {
        checkLabels(columns());
        List<Row> all = new ArrayList<>();
        for (Row row = nextRow(); row != null; row = nextRow()) {
            all.add(row);
        }
        return all;
    }

    /** Reads whatever is left, so that an error in it is not lost, and counts the rows that it passed. */
    public long finish() throws SQLException {
        long passed = 0;
        while (rows != null && !exhausted && step(rows::advance)) {
            passed++;
        }
        exhausted = true;
        while (step(statement::getMoreResults)) {
            try (ResultSet further = statement.getResultSet()) {
                while (step(further::next)) {
                    // Only an error matters.
                }
            }
        }
        return passed;
    }

    /** @throws StatementException if two columns have one label, so that a map would lose one */
    public static void checkLabels(Columns columns) {
        for (int i = 0; i < columns.size(); i++) {
            String label = columns.names().get(i);
            if (columns.indexOf(label) != i) {
                throw new StatementException(
                        "Two columns of the result are labelled '" + label + "'.",
                        "Give one of them an alias with AS.");
            }
        }
    }

    private boolean step(SqlCall<Boolean> call) throws SQLException {
        return write ? transaction.writing(call) : transaction.reading(call);
    }

    /** Never throws. */
    @Override
    public void close() {
        watch.end();
        try (statement) {
            if (rows != null && !exhausted && !write) {
                dialect.driver().skipRest(statement, discardConnection);
                rows.abandon();
            }
        } catch (SQLException e) {
            LOG.debug("Could not close a statement", e);
            if (dialect.classify(e) == ErrorKind.CONNECTION_LOST) {
                transaction.failed(e);
            }
        }
    }
}
