package io.github.camelvertica.load.internal;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.internal.jdbc.DialectSession;
import io.github.camelvertica.internal.jdbc.Execution;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.Transaction;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.ErrorKind;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.SqlCall;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.TableWriter;
import io.github.camelvertica.spi.Tables;
import io.github.camelvertica.spi.TargetTable;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A session as a load uses it. */
public final class LoadConnection extends DialectSession {
    private boolean staged;
    private boolean begun;
    private boolean locked;

    public LoadConnection(Session session, String label) {
        super(session, label);
    }

    public Tables tables() {
        return dialect().tables();
    }

    public Loader loader() {
        return dialect().loader();
    }

    public Lexicon lexicon() {
        return dialect().lexicon();
    }

    /** Gives the name of an empty staging table. */
    public String stage(TableWriter writer, List<TableColumn> columns) throws SQLException {
        String staging = writer.stage(columns, this);
        staged = true;
        return staging;
    }

    @Override
    public boolean mayHaveStaged() {
        return staged || super.mayHaveStaged();
    }

    /** Writes the rows, and makes sure that none was dropped without an error. */
    public void writeAll(Loader.Rows rows, BulkWrite write) throws SQLException {
        long[] sent = {0};
        long taken = write.run(sink -> rows.sendTo(row -> {
            sent[0]++;
            sink.accept(row);
        }));
        if (taken != sent[0]) {
            throw shortfall(taken, sent[0]);
        }
    }

    /** Reads a result that may be too large to hold. */
    public void forEachRow(BoundSql query, Loader.RowSink sink) throws SQLException {
        try (Execution execution = session().bulkQuery(query)) {
            for (@Nullable Object[] row = execution.nextValues(); row != null; row = execution.nextValues()) {
                sink.accept(row);
            }
        }
    }

    public Transaction transaction() {
        return session().transaction();
    }

    /** Opens the transaction, as one that will {@link #lock} a table or change its columns. */
    public void begin() throws SQLException {
        if (!begun) {
            transaction().open();
            loader().begin(this);
            begun = true;
        }
    }

    /** Takes the table's lock, unless this transaction has it. */
    public void lock(TargetTable table) throws SQLException {
        if (!locked) {
            loader().lock(table.sql(), this);
            locked = true;
        }
    }

    /** Ends the transaction, if it is ours, so that the next statement begins another. */
    public void rollback() throws SQLException {
        transaction().rollback();
        begun &= isJoined();
        locked = false;
    }

    /** Whether {@link #undoingOnFailure} leaves nothing of failed work, and the connection fit for more. */
    public boolean canUndo() {
        return !isJoined() || transaction().hasSavepoints();
    }

    /** Does all that the load has to write, so that a failure undoes it. */
    public <T extends @Nullable Object> T undoingOnFailure(SqlCall<T> work) throws SQLException {
        try {
            return isJoined() ? transaction().undoingOnFailure(work) : work.call();
        } catch (SQLException | DocumentException e) {
            if (!(e instanceof SQLException refused && dialect().classify(refused) == ErrorKind.CONNECTION_LOST)) {
                rollback();
            }
            throw e;
        }
    }
}
