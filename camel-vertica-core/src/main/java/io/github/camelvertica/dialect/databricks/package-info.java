/** Databricks, through its open-source JDBC driver. */
@NullMarked
package io.github.camelvertica.dialect.databricks;

import org.jspecify.annotations.NullMarked;
