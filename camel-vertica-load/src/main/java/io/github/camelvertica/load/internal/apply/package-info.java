/** Writes rows to the target, by a strategy. */
@NullMarked
package io.github.camelvertica.load.internal.apply;

import org.jspecify.annotations.NullMarked;
