/** A message's body as documents. */
@NullMarked
package io.github.camelvertica.internal.input;

import org.jspecify.annotations.NullMarked;
