/** Amazon Redshift, through its own driver or PostgreSQL's. */
@NullMarked
package io.github.camelvertica.internal.dialect.redshift;

import org.jspecify.annotations.NullMarked;
