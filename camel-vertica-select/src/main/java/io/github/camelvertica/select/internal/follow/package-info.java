/** Which rows of a table are new since a position, and safe to read. */
@NullMarked
package io.github.camelvertica.select.internal.follow;

import org.jspecify.annotations.NullMarked;
