package io.github.camelvertica.load;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.sql.Name;
import io.github.camelvertica.sql.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A load's options, before the database is known. */
record Load(
        String label,
        TableName table,
        Strategy strategy,
        List<Name> primaryKey,
        @Nullable Name incrementalKey,
        Window window,
        boolean allowEmpty,
        boolean createTable,
        OnNewField onNewField,
        long maxRejects) {

    /** Whether rows are only added, whatever the table and the other rows hold. */
    boolean onlyAppends() {
        return strategy == Strategy.APPEND && primaryKey.isEmpty();
    }

    void refuseIfItEmptiesTheTable() {
        if (strategy == Strategy.REPLACE && !allowEmpty) {
            throw new DocumentException(
                    "There are no rows to load, so the replace would empty the table.",
                    "Set allowEmpty=true if that is meant.");
        }
    }
}
