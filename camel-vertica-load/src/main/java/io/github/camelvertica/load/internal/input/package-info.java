/** Turns documents into rows of the target. */
@NullMarked
package io.github.camelvertica.load.internal.input;

import org.jspecify.annotations.NullMarked;
