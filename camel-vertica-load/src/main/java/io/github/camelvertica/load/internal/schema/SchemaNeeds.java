package io.github.camelvertica.load.internal.schema;

import java.util.List;

/**
 * What a table lacks for the documents of a load.
 *
 * @param widenings of the columns that are too narrow, and can be widened
 */
public record SchemaNeeds(List<NewColumn> columns, List<Widening> widenings) {

    public boolean isEmpty() {
        return columns.isEmpty() && widenings.isEmpty();
    }
}
