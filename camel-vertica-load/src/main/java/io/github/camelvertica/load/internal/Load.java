package io.github.camelvertica.load.internal;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.internal.input.FieldNames;
import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.load.OnNewField;
import io.github.camelvertica.load.internal.apply.Window;
import io.github.camelvertica.load.internal.input.DeleteWhen;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A load's options, before the database is known. */
public record Load(
        String label,
        TableName table,
        Strategy strategy,
        List<Name> primaryKey,
        @Nullable Name incrementalKey,
        Window window,
        @Nullable DeleteWhen deleteWhen,
        boolean allowEmpty,
        boolean createTable,
        OnNewField onNewField,
        long maxRejects) {

    /** Whether rows are only added, whatever the table and the other rows hold. */
    public boolean onlyAppends() {
        return strategy == Strategy.APPEND && primaryKey.isEmpty();
    }

    public void refuseIfItEmptiesTheTable() {
        if (strategy == Strategy.REPLACE && !allowEmpty) {
            throw new DocumentException(
                    "There are no rows to load, so the replace would empty the table.",
                    "Set allowEmpty=true if that is meant.");
        }
    }

    /** Whether an option reads this field, which therefore needs no column. */
    public boolean reads(String field) {
        return deleteWhen != null
                && !deleteWhen.placeholder().isHeader()
                && FieldNames.bare(field)
                        .equalsIgnoreCase(
                                String.valueOf(deleteWhen.placeholder().steps().get(0)));
    }
}
