/** PostgreSQL, through pgjdbc. */
@NullMarked
package io.github.camelvertica.dialect.postgres;

import org.jspecify.annotations.NullMarked;
