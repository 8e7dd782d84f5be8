package io.github.camelvertica.execute.internal.batch;

import io.github.camelvertica.document.StepException;
import io.github.camelvertica.execute.internal.script.InsertRow;
import io.github.camelvertica.execute.internal.script.Results;
import io.github.camelvertica.execute.internal.script.Script;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.TableRules;
import io.github.camelvertica.internal.jdbc.TypedSql;
import io.github.camelvertica.internal.step.isolation.ConstraintCheck;
import io.github.camelvertica.internal.value.Argument;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.Constraint;
import io.github.camelvertica.spi.Loader;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs one statement for a chunk of documents at once. */
final class BatchWriter extends DocumentWriter<BatchForm.Prepared> {
    private final TypedSql sql;
    private final BatchForm form;
    private final @Nullable StagedBatch staged;

    BatchWriter(Script script, Session session, Results results, boolean missingAsNull) throws SQLException {
        super(script, session, results, missingAsNull);
        sql = script.last().typed(session);
        form = BatchForm.of(script.last(), sql, session);
        staged = limit.applies() ? new StagedBatch(script.last(), sql, form, faults, limit, session) : null;
    }

    /** Without a transaction, only a single statement fails as a whole. A JDBC batch would leave some of its rows. */
    static boolean suits(Script script, Session session) {
        return script.only() != null
                && script.last().isBatchable()
                && !script.cleanup().isNeeded()
                && (session.transaction().isOpen()
                        || PlainInsert.rowsPerStatement(script.last(), session.dialect()) > 0);
    }

    @Override
    public BatchForm.Prepared prepare(Document document) {
        document.fields();
        return form.prepare(sql.arguments(document, missingAsNull));
    }

    @Override
    public int chunkSize() {
        return form.documentsPerChunk();
    }

    @Override
    public Object valuesOf(BatchForm.Prepared item) {
        return item.arguments();
    }

    @Override
    Argument[] argumentsOf(BatchForm.Prepared item, TypedSql statement) {
        return item.arguments();
    }

    @Override
    void write(List<BatchForm.Prepared> items, Results into) throws SQLException {
        into.addChanges(staged == null ? form.send(items) : staged.send(items));
    }

    @Override
    public Optional<ConstraintCheck<BatchForm.Prepared>> constraints() throws SQLException {
        InsertRow insert = script.last().insertRow();
        if (insert == null) {
            return Optional.empty();
        }
        TableRules rules = faults.rulesOf(insert.table());
        List<ConstraintCheck.Column> columns = new ArrayList<>();
        List<Integer> slots = new ArrayList<>();
        insert.itemsByColumn(rules, session.dialect().lexicon()).forEach((column, item) -> {
            if (item.slot() >= 0) {
                columns.add(new ConstraintCheck.Column(column, sql.types().get(item.slot())));
                slots.add(item.slot());
            }
        });
        // A value may find the row that it refers to only once it is rounded.
        TableRules sure = rules.without(constraint -> constraint.rule() instanceof Constraint.Reference
                && columns.stream()
                        .anyMatch(column -> constraint.columns().contains(column.name()) && hidesScale(column.type())));
        return Optional.of(new ConstraintCheck<>(sure, columns, item -> storedOf(item, slots), session));
    }

    /** Whether the column may keep fewer decimals than its parameter's type says. */
    private static boolean hidesScale(SqlType type) {
        return switch (type.kind()) {
            case DECIMAL, TIME, TIME_TZ, TIMESTAMP, TIMESTAMP_TZ, INTERVAL -> type.precision() == 0;
            default -> false;
        };
    }

    /** A value of a type of its own is yet to be rounded by the database. */
    private @Nullable Object[] storedOf(BatchForm.Prepared item, List<Integer> slots) {
        @Nullable Object[] row = new Object[slots.size()];
        for (int i = 0; i < row.length; i++) {
            int slot = slots.get(i);
            row[i] = item.arguments()[slot] instanceof Value value
                            && value.type().equals(sql.types().get(slot))
                    ? value.content()
                    : Loader.Absent.FIELD;
        }
        return row;
    }

    @Override
    public void confirm(StepException refusal) throws SQLException {
        if (refusal instanceof StatementException refused) {
            faults.check(refused, 0, sql);
        }
    }
}
