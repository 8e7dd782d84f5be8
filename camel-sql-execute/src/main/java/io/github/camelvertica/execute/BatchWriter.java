package io.github.camelvertica.execute;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.document.Document;
import io.github.camelvertica.document.Footprint;
import io.github.camelvertica.document.Spool;
import io.github.camelvertica.execute.BatchForm.Prepared;
import io.github.camelvertica.failure.StepException;
import io.github.camelvertica.jdbc.Session;
import io.github.camelvertica.jdbc.TypedSql;
import io.github.camelvertica.sql.Slot;
import io.github.camelvertica.value.Argument;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs one statement for a chunk of documents at once, and keeps their values if it may have to write them again. */
final class BatchWriter implements ChunkWriter<Prepared> {
    private static final long MAX_CHUNK_BYTES = 8 << 20;

    private final Results results;
    private final boolean missingAsNull;
    private final TypedSql sql;
    private final BatchForm form;
    private final @Nullable Spool<Argument[]> written;
    private final Footprint footprint = new Footprint(MAX_CHUNK_BYTES);
    private int documents;

    BatchWriter(ScriptStatement statement, Session session, Results results, boolean missingAsNull, boolean replayable)
            throws SQLException {
        this.results = results;
        this.missingAsNull = missingAsNull;
        sql = statement.typed(session);
        form = BatchForm.of(statement, session);
        written = replayable ? new Spool<>() : null;
    }

    /** Without a transaction, only a single statement fails as a whole. A JDBC batch would leave some of its rows. */
    static boolean suits(ScriptStatement statement, Session session) {
        return statement.isBatchable()
                && (session.inTransaction()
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
        }
    }

    @Override
    public void replay() throws SQLException {
        List<Prepared> chunk = new ArrayList<>();
        beginChunk();
        requireNonNull(written).forEach(arguments -> {
            chunk.add(form.prepare(arguments));
            if (fills(chunk.get(chunk.size() - 1))) {
                form.send(chunk);
                chunk.clear();
            }
        });
        form.send(chunk);
    }

    @Override
    public boolean failedHalfWay() {
        return false;
    }

    @Override
    public void explain(StepException failure) {}

    @Override
    public void close() {
        if (written != null) {
            written.close();
        }
    }
}
