/** SQL in a URI, which reaches the database as it was written or is refused. */
@NullMarked
package io.github.camelvertica.internal.uri;

import org.jspecify.annotations.NullMarked;
