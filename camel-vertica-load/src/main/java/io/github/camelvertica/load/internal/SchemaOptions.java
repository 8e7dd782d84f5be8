package io.github.camelvertica.load.internal;

import io.github.camelvertica.internal.uri.SqlSource;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a load creates and alters columns.
 *
 * @param types the SQL type of a new column, by its name
 * @param tableOptions what follows the columns of CREATE TABLE
 */
public record SchemaOptions(
        Map<String, SqlSource> types, @Nullable SqlSource tableOptions, boolean inferTypes, boolean widenColumns) {}
