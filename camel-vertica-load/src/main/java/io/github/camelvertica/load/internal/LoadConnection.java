package io.github.camelvertica.load.internal;

import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.jdbc.Execution;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.SessionAdapter;
import io.github.camelvertica.internal.jdbc.Transaction;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.SqlAction;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.TableWriter;
import io.github.camelvertica.spi.Tables;
import io.github.camelvertica.spi.TargetTable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A session as a load uses it. */
public final class LoadConnection extends SessionAdapter {
    /** The changes to the table that a rollback undoes. */
    private final List<String> definitions = new ArrayList<>();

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
        int before = definitions.size();
        String staging = writer.stage(columns, this);
        definitions.subList(before, definitions.size()).clear();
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
            execution.sendTo(sink);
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

    /** Whether staging can be made with no commit, and so after other writes. */
    public boolean canStageLate() {
        return canUndo("CREATE TEMPORARY TABLE staging (n INT)");
    }

    /** How many statements may write to one table in this transaction. */
    public int mostWrites() {
        return dialect().writesPerTransaction().orElse(Integer.MAX_VALUE);
    }

    /** The same for the waves of a merge, each of which may both delete and write. */
    public int mostWaves() {
        return mostWrites() / 2;
    }

    @Override
    public void define(String ddl) throws SQLException {
        super.define(ddl);
        if (transaction().isOwn() && canUndo(ddl)) {
            definitions.add(ddl);
        }
    }

    /** Undoes what our own transaction has written, but for the table and columns that it has made. */
    public void startAgain() throws SQLException {
        transaction().rollback();
        resume();
    }

    /** Follows a rollback. */
    public void resume() throws SQLException {
        locked = false;
        if (begun && !isJoined()) {
            loader().begin(this);
        }
        for (String ddl : definitions) {
            super.define(ddl);
        }
    }

    @Override
    public void commitStaging() throws SQLException {
        super.commitStaging();
        definitions.clear();
    }

    /**
     * Does all that the load has to write. If the database refuses it in a way that the test accepts, the work is undone,
     * so that another way can be tried.
     *
     * @return the refusal; null if the work went through
     */
    public @Nullable StepException tryOut(SqlAction work, Predicate<StepException> mayPassOtherwise)
            throws SQLException {
        StepException refusal;
        try {
            if (isJoined()) {
                transaction().runUndoingOnFailure(work);
            } else {
                work.run();
            }
            return null;
        } catch (SQLException e) {
            refusal = session().failure(e);
        } catch (InvalidValueException e) {
            refusal = e;
        }
        if (!mayPassOtherwise.test(refusal) || transaction().failureDoomsCaller()) {
            throw refusal;
        }
        startAgain();
        return refusal;
    }
}
