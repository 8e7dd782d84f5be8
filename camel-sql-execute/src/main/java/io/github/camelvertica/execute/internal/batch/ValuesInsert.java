package io.github.camelvertica.execute.internal.batch;

import io.github.camelvertica.execute.internal.script.InsertRow;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.TypedSql;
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
        head = insert.into() + "VALUES (";
        row = new TypedSql(insert.values(), types, Value::toWrite);
        rowsPerInsert = Math.max(1, session.dialect().traits().valuesPerInsert() / Math.max(1, types.size()));
    }

    @Override
    public Prepared prepare(Argument[] arguments) {
        return Prepared.written(arguments, row, session);
    }

    /** A whole number of full statements, so that their text repeats and the database keeps its plan. */
    @Override
    public int documentsPerChunk() {
        return rowsPerInsert * (session.transaction().isOpen() ? Math.max(1, MAX_DOCUMENTS / rowsPerInsert) : 1);
    }

    @Override
    public long send(List<Prepared> chunk) throws SQLException {
        List<BoundSql> statements = new ArrayList<>();
        for (int start = 0; start < chunk.size(); start += rowsPerInsert) {
            BoundSql statement = session.sql();
            for (int i = start; i < Math.min(start + rowsPerInsert, chunk.size()); i++) {
                statement
                        .text(i == start ? head : ",(")
                        .append(chunk.get(i).sql().get())
                        .text(")");
            }
            statements.add(statement);
        }
        return JdbcBatch.run(statements, session);
    }
}
