/** The failures of statements. */
@NullMarked
package io.github.camelvertica.jdbc;

import org.jspecify.annotations.NullMarked;
