/** Amazon Redshift, through its own driver or PostgreSQL's. */
@NullMarked
package io.github.camelvertica.dialect.redshift;

import org.jspecify.annotations.NullMarked;
