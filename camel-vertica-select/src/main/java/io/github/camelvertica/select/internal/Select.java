package io.github.camelvertica.select.internal;

import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.uri.SqlSource;
import io.github.camelvertica.internal.uri.TableQuery;
import io.github.camelvertica.spi.Dialect;
import org.jspecify.annotations.Nullable;

/**
 * A select's options, before the database is known.
 *
 * @param sortOrder in place of {@code orderBy}, if that is one placeholder
 * @param single whether one row is due, so that a second is enough to fail
 */
public record Select(
        TableName table,
        SqlSource outputs,
        @Nullable SqlSource where,
        @Nullable SqlSource orderBy,
        @Nullable SortOrder sortOrder,
        RowCount limit,
        RowCount offset,
        boolean single)
        implements TableQuery {
    /** Whether nothing narrows it, so that its result is likely to be large. */
    boolean takesWholeTable() {
        return where == null && !single && limit.fixed() == null && limit.placeholder() == null;
    }

    String paging(Document document, boolean missingAsNull, Dialect dialect) {
        return paging(limit.valueFor(document, missingAsNull), offset.valueFor(document, missingAsNull), dialect);
    }

    String paging(@Nullable Long limited, @Nullable Long skipped, Dialect dialect) {
        Long most = limited;
        if (single && (most == null || most > 2)) {
            most = 2L;
        }
        return dialect.paging(most, skipped == null ? 0 : skipped);
    }
}
