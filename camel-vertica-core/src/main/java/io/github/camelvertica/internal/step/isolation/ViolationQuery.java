package io.github.camelvertica.internal.step.isolation;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Constraint;
import io.github.camelvertica.spi.KeyTable;
import java.util.List;
import java.util.stream.IntStream;

/** Writes the query for the ordinals, from 1, of the new rows that break a unique key, a foreign key or a check. */
record ViolationQuery(TableName table, Constraint constraint, BoundSql sql) {

    /** @param rows the values of the constraint's columns */
    BoundSql about(List<List<Value>> rows) {
        int width = constraint.columns().size();
        List<String> names = KeyTable.numberedNames(width, sql.dialect().lexicon());
        String ordinal = names.get(width);
        sql.text("SELECT " + ordinal + " FROM (");
        if (constraint.rule() instanceof Constraint.Check check) {
            sql.text("SELECT " + ordinal);
            for (int i = 0; i < width; i++) {
                sql.text(", CAST(" + names.get(i) + " AS " + check.types().get(i) + ") AS "
                        + quote(constraint.columns().get(i)));
            }
            sql.dialect().keyTable().write(names, rows, sql.text(" FROM ("));
            return sql.text(") k) c WHERE NOT (" + check.condition() + ")");
        }
        sql.dialect().keyTable().write(names, rows, sql);
        if (constraint.rule() instanceof Constraint.Reference parent) {
            return sql.text(") k LEFT JOIN " + parent.table() + on(parent.columns(), names) + " WHERE t."
                    + quote(parent.columns().get(0)) + " IS NULL");
        }
        return sql.text(") k JOIN " + table.sql(sql.dialect().lexicon()) + on(constraint.columns(), names));
    }

    private String on(List<String> stored, List<String> given) {
        return IntStream.range(0, stored.size())
                .mapToObj(i -> "t." + quote(stored.get(i)) + " = k." + given.get(i))
                .collect(joining(" AND ", " t ON ", ""));
    }

    private String quote(String name) {
        return sql.dialect().lexicon().quote(name);
    }
}
