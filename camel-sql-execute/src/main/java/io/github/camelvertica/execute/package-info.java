/** The {@code sql-execute} endpoint. */
@NullMarked
package io.github.camelvertica.execute;

import org.jspecify.annotations.NullMarked;
