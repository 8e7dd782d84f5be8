package io.github.camelvertica.lookup.internal.plan;

import io.github.camelvertica.internal.jdbc.TypedSql;
import io.github.camelvertica.internal.sql.SqlTemplate;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One clause of a lookup, with the place of its arguments in a key.
 *
 * @param from the position of its first argument
 */
public record Clause(SqlText text, TypedSql sql, int from) {
    /** @param types those of every position of a key */
    static Clause of(SqlText text, List<SqlType> types, int from) {
        SqlTemplate template = new SqlTemplate(text);
        List<SqlType> own = types.subList(from, from + template.slots().size());
        return new Clause(text, new TypedSql(template, own, Value::toCompare), from);
    }

    /** The position after its last argument. */
    int to() {
        return from + sql.types().size();
    }

    public boolean hasPlaceholders() {
        return to() > from;
    }

    /** @param columns for each position of a key, the column that stands for it, or null to bind its value */
    void write(LookupKey key, IntFunction<@Nullable String> columns, BoundSql out) {
        sql.write(key.range(from, to()), slot -> columns.apply(from + slot), out);
    }
}
