package io.github.camelvertica.spi;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a load, as a relation that a statement can read. If the load has a key, no two rows have the same.
 * Conditions are SQL on the relation's {@link TargetTable#rowAlias}.
 *
 * @param rows a table, or a query in parentheses, with the target's names for its columns
 * @param supplied the columns that some row has a field for
 * @param partial for each of those that some row lacks, the condition that a row has it
 * @param writes the condition that a row is to be inserted or to update; null if none is
 * @param deletes the condition that a row deletes the stored one; null if none does. A row that also writes is a
 *     delete and then an insert of its key.
 * @param settled whether the rows' versions have been compared with the stored ones, so that every delete holds
 */
public record Changes(
        BoundSql rows,
        List<TableColumn> supplied,
        Map<TableColumn, String> partial,
        @Nullable String writes,
        @Nullable String deletes,
        boolean settled) {
    /** The condition that every row meets. */
    public static final String ALL = "1 = 1";
}
