/** DuckDB, embedded. */
@NullMarked
package io.github.camelvertica.internal.dialect.duckdb;

import org.jspecify.annotations.NullMarked;
