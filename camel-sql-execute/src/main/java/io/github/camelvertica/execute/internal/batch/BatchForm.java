package io.github.camelvertica.execute.internal.batch;

import io.github.camelvertica.execute.internal.script.InsertRow;
import io.github.camelvertica.execute.internal.script.ScriptStatement;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.TypedSql;
import io.github.camelvertica.internal.value.Argument;
import io.github.camelvertica.spi.BoundSql;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;

/** How one statement is sent for many documents at once. */
interface BatchForm {
    int MAX_DOCUMENTS = 5_000;

    /** @param sql gives the whole statement, or just the values of its row */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    record Prepared(Argument[] arguments, Supplier<BoundSql> sql) {
        /** Writes the SQL now, so that a value that cannot be sent fails its own document. */
        static Prepared written(Argument[] arguments, TypedSql template, Session session) {
            BoundSql sql = template.write(arguments, session.sql());
            return new Prepared(arguments, () -> sql);
        }
    }

    /** The fastest form that the statement and its database allow. */
    static BatchForm of(ScriptStatement statement, Session session) throws SQLException {
        TypedSql whole = statement.typed(session);
        InsertRow insert = statement.insertRow();
        if (insert == null) {
            return new JdbcBatch(whole, session);
        }
        ValuesInsert values = new ValuesInsert(insert, whole.types(), session);
        return ArrayInsert.suits(insert, whole.types(), session.dialect())
                ? new ArrayInsert(insert, whole.types(), values, session)
                : values;
    }

    Prepared prepare(Argument[] arguments);

    int documentsPerChunk();

    /** Gives the number of rows changed; -1 if the driver does not say. */
    long send(List<Prepared> chunk) throws SQLException;
}
