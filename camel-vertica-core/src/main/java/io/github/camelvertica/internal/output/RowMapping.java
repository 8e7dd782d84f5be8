package io.github.camelvertica.internal.output;

import io.github.camelvertica.internal.value.Row;
import org.jspecify.annotations.Nullable;

/** What {@code parseJson} does to a row before it is merged, and {@code outputClass} to a result afterwards. */
public final class RowMapping {
    private final @Nullable JsonColumns json;
    private final @Nullable BeanReader beans;

    /** @throws IllegalArgumentException if Jackson cannot make the class */
    public RowMapping(boolean parseJson, @Nullable Class<?> outputClass) {
        json = parseJson ? new JsonColumns() : null;
        beans = outputClass == null ? null : new BeanReader(outputClass);
    }

    public boolean givesBeans() {
        return beans != null;
    }

    public boolean changesRows() {
        return json != null || beans != null;
    }

    /** @throws DocumentException if a column's JSON cannot be parsed */
    public Row parsed(Row row) {
        return json == null ? row : json.parse(row);
    }

    /** @throws DocumentException if a value does not fit its property */
    public Object result(Row document) {
        return beans == null ? document : beans.read(document);
    }

    /** The same, for a result that is the one value of a row. */
    public @Nullable Object value(Row row) {
        return beans == null
                ? row.valueAt(0)
                : beans.readValue(row.valueAt(0), row.columns().names().get(0));
    }
}
