package io.github.camelvertica.execute.internal.batch;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.document.StepException;
import io.github.camelvertica.execute.internal.batch.BatchForm.Prepared;
import io.github.camelvertica.execute.internal.script.Results;
import io.github.camelvertica.execute.internal.script.ScriptStatement;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.input.Spool;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.TypedSql;
import io.github.camelvertica.internal.sql.Slot;
import io.github.camelvertica.internal.value.Argument;
import io.github.camelvertica.internal.value.SizeEstimator;
import io.github.camelvertica.spi.ErrorKind;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs one statement for a chunk of documents at once, and keeps their values if it may have to write them again. */
public final class BatchWriter implements ChunkWriter<Prepared> {
    /** Even as multi-byte text, below the 16 MB that Redshift and Databricks allow a statement. */
    private static final long MAX_CHUNK_BYTES = 4 << 20;

    private final Session session;
    private final Results results;
    private final boolean missingAsNull;
    private final TypedSql sql;
    private final BatchForm form;
    private final boolean onlyAddsRows;
    private final @Nullable Spool<Argument[]> written;
    private final SizeEstimator footprint = new SizeEstimator(MAX_CHUNK_BYTES);
    private final List<Integer> writtenSizes = new ArrayList<>();
    private boolean keepsChunksApart;
    private int documents;

    public BatchWriter(
            ScriptStatement statement, Session session, Results results, boolean missingAsNull, boolean replayable)
            throws SQLException {
        this.session = session;
        this.results = results;
        this.missingAsNull = missingAsNull;
        sql = statement.typed(session);
        form = BatchForm.of(statement, session);
        onlyAddsRows = statement.insertRow() != null;
        written = replayable ? new Spool<>() : null;
    }

    /** Without a transaction, only a single statement fails as a whole. A JDBC batch would leave some of its rows. */
    public static boolean suits(ScriptStatement statement, Session session) {
        return statement.isBatchable()
                && (session.transaction().isOpen()
                        || (statement.insertRow() != null
                                && statement.slots().stream().noneMatch(slot -> slot.role() == Slot.Role.LIST_ITEM)));
    }

    @Override
    public Prepared prepare(Document document) {
        document.fields();
        return form.prepare(sql.arguments(document, missingAsNull));
    }

    @Override
    public boolean fills(Prepared prepared) {
        footprint.add(prepared.arguments());
        boolean full = ++documents >= form.documentsPerChunk() || footprint.isFull();
        if (full) {
            beginChunk();
        }
        return full;
    }

    private void beginChunk() {
        documents = 0;
        footprint.clear();
    }

    @Override
    public void write(List<Prepared> chunk) throws SQLException {
        results.addChanges(form.send(chunk));
        if (written != null) {
            chunk.forEach(prepared -> written.add(prepared.arguments()));
            writtenSizes.add(chunk.size());
        }
    }

    @Override
    public Optional<Trial<Prepared>> trial() {
        return onlyAddsRows ? Optional.of(form::send) : Optional.empty();
    }

    @Override
    public void replay() throws SQLException {
        try {
            writeAgain();
        } catch (SQLException e) {
            if (keepsChunksApart || session.dialect().classify(e) != ErrorKind.MISSING_REFERENCE) {
                throw e;
            }
            // A database may not let a row refer to another of the same statement.
            keepsChunksApart = true;
            session.transaction().rollback();
            writeAgain();
        }
    }

    private void writeAgain() throws SQLException {
        List<Prepared> chunk = new ArrayList<>();
        Iterator<Integer> sizes = writtenSizes.iterator();
        int[] size = {0};
        beginChunk();
        requireNonNull(written).forEach(arguments -> {
            size[0] = keepsChunksApart && chunk.isEmpty() ? sizes.next() : size[0];
            Prepared prepared = form.prepare(arguments);
            chunk.add(prepared);
            if (keepsChunksApart ? chunk.size() == size[0] : fills(prepared)) {
                form.send(chunk);
                chunk.clear();
            }
        });
        form.send(chunk);
        beginChunk();
    }

    @Override
    public boolean failedHalfWay() {
        return false;
    }

    @Override
    public StepException explain(StepException failure) {
        return failure;
    }

    @Override
    public void close() {
        if (written != null) {
            written.close();
        }
    }
}
