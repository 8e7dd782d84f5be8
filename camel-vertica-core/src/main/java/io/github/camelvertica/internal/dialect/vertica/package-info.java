/** Vertica, through vertica-jdbc 24.4 and later. */
@NullMarked
package io.github.camelvertica.internal.dialect.vertica;

import org.jspecify.annotations.NullMarked;
