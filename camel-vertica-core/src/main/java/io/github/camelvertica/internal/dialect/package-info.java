/** Pieces that several dialects are built from. Each database has a package below this one. */
@NullMarked
package io.github.camelvertica.internal.dialect;

import org.jspecify.annotations.NullMarked;
