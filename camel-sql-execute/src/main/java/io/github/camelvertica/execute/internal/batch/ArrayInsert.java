package io.github.camelvertica.execute.internal.batch;

import io.github.camelvertica.execute.internal.script.InsertRow;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.value.Argument;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.KeyTable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * An INSERT of many rows that binds one array for each placeholder. Its text is the same for any number of rows, and
 * the database has a few parameters to read and plan for in place of thousands.
 */
final class ArrayInsert implements BatchForm {
    private final Session session;
    private final List<SqlType> types;
    private final List<String> names;
    private final String head;
    private final ValuesInsert otherwise;

    /** @param otherwise sends a chunk that cannot go in arrays */
    ArrayInsert(InsertRow insert, List<SqlType> types, ValuesInsert otherwise, Session session) {
        this.session = session;
        this.types = types;
        this.otherwise = otherwise;
        names = KeyTable.numberedNames(types.size(), session.dialect().lexicon());
        head = insert.into() + "SELECT " + insert.values().with(names::get) + " FROM (";
    }

    static boolean suits(InsertRow insert, List<SqlType> types, Dialect dialect) {
        return insert.selectable() && !types.isEmpty() && types.stream().allMatch(dialect.types()::isInsertedFromArray);
    }

    @Override
    public Prepared prepare(Argument[] arguments) {
        return fits(arguments)
                ? new Prepared(
                        arguments, () -> otherwise.prepare(arguments).sql().get())
                : otherwise.prepare(arguments);
    }

    /** False if a value has a type of its own, as one does that the database is to round. */
    private boolean fits(Argument[] row) {
        for (int slot = 0; slot < row.length; slot++) {
            if (!(row[slot] instanceof Value value) || !Objects.equals(value.type(), types.get(slot))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int documentsPerChunk() {
        return otherwise.documentsPerChunk();
    }

    @Override
    public int writesFor(List<Prepared> chunk) {
        return otherwise.writesFor(chunk);
    }

    @Override
    public long send(List<Prepared> chunk) throws SQLException {
        if (chunk.size() < 2 || !chunk.stream().allMatch(prepared -> fits(prepared.arguments()))) {
            return otherwise.send(chunk);
        }
        List<List<Value>> rows = new ArrayList<>(chunk.size());
        chunk.forEach(
                prepared -> rows.add(Arrays.asList(Arrays.copyOf(prepared.arguments(), types.size(), Value[].class))));
        BoundSql sql = session.sql().text(head);
        session.dialect().keyTable().write(names, rows, sql);
        return session.update(sql.text(") AS " + session.dialect().lexicon().quote("#rows")));
    }
}
