package io.github.camelvertica.execute;

import io.github.camelvertica.dialect.BoundSql;
import io.github.camelvertica.dialect.Dialect;
import io.github.camelvertica.dialect.Traits;
import io.github.camelvertica.value.Argument;
import io.github.camelvertica.value.Kind;
import io.github.camelvertica.value.SqlType;
import io.github.camelvertica.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An INSERT of many rows that binds one array for each placeholder. Its text is the same for any number of rows, and
 * the database has a few parameters to read and plan for in place of thousands.
 */
final class ArrayInsert {
    /** As an element of an array, such a value may be read otherwise than alone. */
    private static final Set<Kind> UNFIT = EnumSet.of(Kind.JSON, Kind.ARRAY, Kind.OTHER, Kind.ANY);

    private final Dialect dialect;
    private final List<SqlType> types;
    private final List<String> names;
    private final String head;

    private ArrayInsert(InsertRow insert, List<SqlType> types, Dialect dialect) {
        this.dialect = dialect;
        this.types = types;
        // The last is for the ordinal, which a table of keys always has.
        names = IntStream.rangeClosed(0, types.size())
                .mapToObj(slot -> dialect.lexicon().quote("#" + slot))
                .toList();
        head = insert.into() + "SELECT " + insert.values().with(names::get) + " FROM (";
    }

    /** Null if the database or the statement does not allow it. */
    static @Nullable ArrayInsert of(InsertRow insert, List<SqlType> types, Dialect dialect) {
        boolean fits = dialect.traits().has(Traits.Trait.ARRAY_PARAMETERS)
                && insert.selectable()
                && !types.isEmpty()
                && types.stream().noneMatch(type -> UNFIT.contains(type.kind()));
        return fits ? new ArrayInsert(insert, types, dialect) : null;
    }

    /** False if a value has a type of its own, as one does that the database is to round. */
    boolean takes(Argument[] row) {
        for (int slot = 0; slot < row.length; slot++) {
            if (!(row[slot] instanceof Value value) || !value.type().equals(types.get(slot))) {
                return false;
            }
        }
        return true;
    }

    /** @param rows at least one, each of which it {@link #takes} */
    BoundSql write(List<Argument[]> rows) {
        List<List<Value>> values = new ArrayList<>(rows.size());
        rows.forEach(row -> values.add(Arrays.asList(Arrays.copyOf(row, row.length, Value[].class))));
        BoundSql sql = new BoundSql(dialect).text(head);
        dialect.keyTable().write(names, values, sql);
        return sql.text(") AS " + dialect.lexicon().quote("#rows"));
    }
}
