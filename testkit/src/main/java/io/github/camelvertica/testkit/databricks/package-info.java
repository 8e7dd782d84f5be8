/** Databricks for tests: a real one, and a stand-in. */
@NullMarked
package io.github.camelvertica.testkit.databricks;

import org.jspecify.annotations.NullMarked;
