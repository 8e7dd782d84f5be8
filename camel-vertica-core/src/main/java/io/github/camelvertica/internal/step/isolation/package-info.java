/** Finds the documents of a write that the database refuses, each with its own reason. */
@NullMarked
package io.github.camelvertica.internal.step.isolation;

import org.jspecify.annotations.NullMarked;
