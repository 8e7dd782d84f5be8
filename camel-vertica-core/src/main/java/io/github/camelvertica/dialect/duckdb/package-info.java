/** DuckDB, embedded. */
@NullMarked
package io.github.camelvertica.dialect.duckdb;

import org.jspecify.annotations.NullMarked;
