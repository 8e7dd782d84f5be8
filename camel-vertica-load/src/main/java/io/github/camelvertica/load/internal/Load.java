package io.github.camelvertica.load.internal;

import io.github.camelvertica.document.DocumentException;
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
        long maxRejects,
        FieldOptions fields,
        SchemaOptions schema) {

    /** Whether the values must be measured first even where the table exists. */
    public boolean mayAlterTable() {
        return onNewField == OnNewField.add || schema.widenColumns();
    }

    /** Whether rows are only added, whatever the table and the other rows hold. */
    public boolean onlyAppends() {
        return strategy == Strategy.APPEND && primaryKey.isEmpty();
    }

    /** Whether its documents, loaded in parts one after another, would leave the same rows. */
    public boolean isDivisible() {
        return onlyAppends() || strategy == Strategy.MERGE;
    }

    public void refuseIfItEmptiesTheTable() {
        if (strategy == Strategy.REPLACE && !allowEmpty) {
            throw new DocumentException(
                    "There are no rows to load, so the replace would empty the table.",
                    "Set allowEmpty=true if that is meant.");
        }
    }
}
