package io.github.camelvertica.select;

import io.github.camelvertica.camel.SqlSource;
import io.github.camelvertica.camel.TableQuery;
import io.github.camelvertica.document.Document;
import io.github.camelvertica.sql.TableName;
import org.jspecify.annotations.Nullable;

/**
 * A select's options, before the database is known.
 *
 * @param single whether one row is due, so that a second is enough to fail
 */
record Select(
        TableName table,
        SqlSource outputs,
        @Nullable SqlSource where,
        @Nullable SqlSource orderBy,
        RowCount limit,
        RowCount offset,
        boolean single)
        implements TableQuery {
    /** Whether nothing narrows it, so that its result is likely to be large. */
    boolean takesWholeTable() {
        return where == null && !single && limit.fixed() == null && limit.placeholder() == null;
    }

    String paging(Document document, boolean missingAsNull) {
        Long most = limit.valueFor(document, missingAsNull);
        Long skipped = offset.valueFor(document, missingAsNull);
        if (single && (most == null || most > 2)) {
            most = 2L;
        }
        return (most == null ? "" : " LIMIT " + most) + (skipped == null || skipped == 0 ? "" : " OFFSET " + skipped);
    }
}
