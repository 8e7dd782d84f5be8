package io.github.camelvertica.execute;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.dialect.BoundSql;
import io.github.camelvertica.document.Document;
import io.github.camelvertica.document.Spool;
import io.github.camelvertica.failure.StepException;
import io.github.camelvertica.jdbc.Session;
import io.github.camelvertica.jdbc.TypedSql;
import io.github.camelvertica.sql.Slot;
import io.github.camelvertica.value.Argument;
import io.github.camelvertica.value.Value;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs one statement for many documents at once: as INSERTs of many rows where it can, and otherwise as JDBC batches. */
final class BatchWriter implements ChunkWriter<BatchWriter.Prepared> {
    private static final int MAX_DOCUMENTS = 5_000;
    private static final int MAX_CHARACTERS = 2_000_000;

    /** @param sql the whole statement, or just the values of its row; null if those are likely to go in arrays */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    record Prepared(Argument[] arguments, @Nullable BoundSql sql) {}

    private final Session session;
    private final Results results;
    private final boolean missingAsNull;
    private final TypedSql sql;
    private final @Nullable String insertHead;
    private final @Nullable ArrayInsert arrays;
    private final int rowsPerInsert;
    private final @Nullable Spool<Argument[]> written;
    private int documents;
    private long characters;

    BatchWriter(ScriptStatement statement, Session session, Results results, boolean missingAsNull, boolean replayable)
            throws SQLException {
        this.session = session;
        this.results = results;
        this.missingAsNull = missingAsNull;
        TypedSql whole = statement.typed(session);
        InsertRow insert = statement.insertRow();
        sql = insert == null ? whole : new TypedSql(insert.values(), whole.types(), Value::toWrite);
        insertHead = insert == null ? null : insert.into() + "VALUES ";
        arrays = insert == null ? null : ArrayInsert.of(insert, whole.types(), session.dialect());
        rowsPerInsert = Math.max(
                1,
                session.dialect().traits().valuesPerInsert()
                        / Math.max(1, whole.types().size()));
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
        return prepare(sql.arguments(document, missingAsNull));
    }

    private Prepared prepare(Argument[] arguments) {
        return new Prepared(
                arguments, arrays != null && arrays.takes(arguments) ? null : sql.write(arguments, session.sql()));
    }

    @Override
    public boolean fills(Prepared prepared) {
        for (Argument argument : prepared.arguments()) {
            Object content = argument instanceof Value value ? value.content() : null;
            characters +=
                    content instanceof String text ? text.length() : content instanceof byte[] bytes ? bytes.length : 0;
        }
        // A whole number of full statements, so that their text repeats and the database keeps its plan.
        int most = insertHead == null
                ? MAX_DOCUMENTS
                : rowsPerInsert * (session.inTransaction() ? Math.max(1, MAX_DOCUMENTS / rowsPerInsert) : 1);
        boolean full = ++documents >= most || characters >= MAX_CHARACTERS;
        if (full) {
            documents = 0;
            characters = 0;
        }
        return full;
    }

    @Override
    public void write(List<Prepared> chunk) throws SQLException {
        results.addChanges(send(chunk));
        if (written != null) {
            chunk.forEach(prepared -> written.add(prepared.arguments()));
        }
    }

    @Override
    public void replay() throws SQLException {
        List<Prepared> chunk = new ArrayList<>();
        documents = 0;
        characters = 0;
        requireNonNull(written).forEach(arguments -> {
            chunk.add(prepare(arguments));
            if (fills(chunk.get(chunk.size() - 1))) {
                send(chunk);
                chunk.clear();
            }
        });
        send(chunk);
    }

    private long send(List<Prepared> chunk) throws SQLException {
        if (arrays != null && chunk.size() > 1 && chunk.stream().allMatch(prepared -> prepared.sql() == null)) {
            return session.update(
                    arrays.write(chunk.stream().map(Prepared::arguments).toList()));
        }
        List<BoundSql> statements = new ArrayList<>();
        for (int i = 0; i < chunk.size(); i++) {
            Prepared prepared = chunk.get(i);
            BoundSql own = prepared.sql() == null ? sql.write(prepared.arguments(), session.sql()) : prepared.sql();
            if (insertHead == null) {
                statements.add(own);
            } else if (i % rowsPerInsert == 0) {
                statements.add(
                        session.sql().text(insertHead).text("(").append(own).text(")"));
            } else {
                statements.get(statements.size() - 1).text(",(").append(own).text(")");
            }
        }
        // The text can depend on the values, and a JDBC batch has one text.
        long total = 0;
        int start = 0;
        for (int end = 1; end <= statements.size(); end++) {
            if (end == statements.size() || !statements.get(end).hasSameTextAs(statements.get(start))) {
                long count = session.updateAll(statements.subList(start, end));
                total = total < 0 || count < 0 ? -1 : total + count;
                start = end;
            }
        }
        return total;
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
