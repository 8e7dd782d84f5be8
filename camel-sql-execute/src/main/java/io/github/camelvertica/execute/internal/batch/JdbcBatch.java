package io.github.camelvertica.execute.internal.batch;

import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.TypedSql;
import io.github.camelvertica.internal.support.Slices;
import io.github.camelvertica.internal.value.Argument;
import io.github.camelvertica.spi.BoundSql;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The statement once for each document, which suits any DML.
 *
 * @param copied the text of which the driver sends a batch as one COPY, if any
 */
record JdbcBatch(TypedSql statement, @Nullable String copied, Session session) implements BatchForm {
    @Override
    public Prepared prepare(Argument[] arguments) {
        return Prepared.written(arguments, statement, session);
    }

    @Override
    public int writesFor(List<Prepared> chunk) {
        int writes = 0;
        boolean copying = false;
        for (Prepared prepared : chunk) {
            boolean copies = prepared.sql().get().sql().equals(copied);
            writes += copies && copying ? 0 : 1;
            copying = copies;
        }
        return writes;
    }

    @Override
    public long send(List<Prepared> chunk) throws SQLException {
        return run(chunk.stream().map(prepared -> prepared.sql().get()).toList(), session);
    }

    /** In order. The text can depend on the values, and a JDBC batch has one text. */
    static long run(List<BoundSql> statements, Session session) throws SQLException {
        long total = 0;
        for (List<BoundSql> alike : Slices.runsOf(statements, BoundSql::hasSameTextAs)) {
            total = BatchForm.sum(total, session.updateAll(alike));
        }
        return total;
    }
}
