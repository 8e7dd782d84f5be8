package io.github.camelvertica.internal.uri;

import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.SqlTemplate;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.TableName;
import org.jspecify.annotations.Nullable;

/** The options that make up a query of one table. */
public interface TableQuery {
    TableName table();

    SqlSource outputs();

    @Nullable
    SqlSource where();

    @Nullable
    SqlSource orderBy();

    /** The query, whose placeholders are those of the three clauses in order. */
    default SqlText text(Lexicon lexicon) {
        return SqlText.scan(unordered(lexicon) + order(lexicon), lexicon);
    }

    /** The query up to the end of its condition, which a caller may add to. */
    default String unordered(Lexicon lexicon) {
        SqlSource where = where();
        return "SELECT " + outputs().clause(lexicon) + " FROM " + table().sql(lexicon)
                + (where == null ? "" : " WHERE (" + where.clause(lexicon) + ")");
    }

    /** The rest of the query, which may be empty. */
    default String order(Lexicon lexicon) {
        SqlSource orderBy = orderBy();
        return orderBy == null ? "" : " ORDER BY " + orderBy.clause(lexicon);
    }

    /** @throws IllegalArgumentException if no database could take the clauses together */
    default void check() {
        outputs().checkWithAnyDialect(lexicon -> new SqlTemplate(text(lexicon)));
    }
}
