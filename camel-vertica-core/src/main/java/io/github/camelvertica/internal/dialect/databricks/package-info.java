/** Databricks, through its open-source JDBC driver. */
@NullMarked
package io.github.camelvertica.internal.dialect.databricks;

import org.jspecify.annotations.NullMarked;
