package io.github.camelvertica.execute.internal.batch;

import io.github.camelvertica.execute.internal.script.InsertRow;
import io.github.camelvertica.execute.internal.script.ScriptStatement;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.TypedSql;
import io.github.camelvertica.internal.step.isolation.IsolatedWriter;
import io.github.camelvertica.internal.value.Argument;
import io.github.camelvertica.spi.BoundSql;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;

/** How one statement is sent for many documents at once. */
interface BatchForm {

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
    static BatchForm of(ScriptStatement statement, TypedSql whole, Session session) {
        InsertRow insert = statement.insertRow();
        if (insert == null || session.dialect().traits().valuesPerInsert() == 0) {
            // Where a batch is the fastest insert, the driver makes a COPY of it, but only of a row of bare markers.
            boolean bare = insert != null && insert.items().stream().allMatch(item -> item.slot() >= 0);
            return new JdbcBatch(whole, bare ? whole.template().with(slot -> "?") : null, session);
        }
        ValuesInsert values = new ValuesInsert(insert, whole.types(), session);
        return ArrayInsert.suits(insert, whole.types(), session.dialect())
                ? new ArrayInsert(insert, whole.types(), values, session)
                : values;
    }

    Prepared prepare(Argument[] arguments);

    default int documentsPerChunk() {
        return IsolatedWriter.USUAL_CHUNK;
    }

    /** In how many separate writes the database stores them. */
    int writesFor(List<Prepared> chunk);

    /** Gives the number of rows changed; -1 if the driver does not say. */
    long send(List<Prepared> chunk) throws SQLException;

    /** Adds two counts of rows. The sum is -1, for unknown, if either is. */
    static long sum(long one, long other) {
        return one < 0 || other < 0 ? -1 : one + other;
    }
}
