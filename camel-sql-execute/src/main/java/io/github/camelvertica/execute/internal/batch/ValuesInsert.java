package io.github.camelvertica.execute.internal.batch;

import io.github.camelvertica.execute.internal.script.InsertRow;
import io.github.camelvertica.internal.dialect.MultiRowInsert;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.TypedSql;
import io.github.camelvertica.internal.step.isolation.IsolatedWriter;
import io.github.camelvertica.internal.value.Argument;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** INSERTs whose VALUES have a row for each of many documents. */
final class ValuesInsert implements BatchForm {
    private final Session session;
    private final String head;
    private final TypedSql row;
    private final int rowsPerInsert;

    ValuesInsert(InsertRow insert, List<SqlType> types, Session session) {
        this.session = session;
        head = insert.into();
        row = new TypedSql(insert.values(), types, Value::toWrite);
        rowsPerInsert = MultiRowInsert.rowsPerStatement(types.size(), session.dialect());
    }

    @Override
    public Prepared prepare(Argument[] arguments) {
        return Prepared.written(arguments, row, session);
    }

    /** A whole number of full statements, so that their text repeats and the database keeps its plan. */
    @Override
    public int documentsPerChunk() {
        return rowsPerInsert
                * (session.transaction().isOpen() ? Math.max(1, IsolatedWriter.USUAL_CHUNK / rowsPerInsert) : 1);
    }

    @Override
    public int writesFor(List<Prepared> chunk) {
        return (chunk.size() + rowsPerInsert - 1) / rowsPerInsert;
    }

    @Override
    public long send(List<Prepared> chunk) throws SQLException {
        List<BoundSql> statements = new ArrayList<>();
        MultiRowInsert inserts = new MultiRowInsert(head, rowsPerInsert, session.dialect(), statement -> {
            statements.add(statement);
            return 0;
        });
        for (Prepared prepared : chunk) {
            inserts.add(sql -> sql.append(prepared.sql().get()), 0);
        }
        inserts.finish();
        return JdbcBatch.run(statements, session);
    }
}
