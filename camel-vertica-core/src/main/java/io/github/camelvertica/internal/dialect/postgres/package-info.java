/** PostgreSQL, through pgjdbc. */
@NullMarked
package io.github.camelvertica.internal.dialect.postgres;

import org.jspecify.annotations.NullMarked;
