/** Runs a script for many documents. */
@NullMarked
package io.github.camelvertica.execute.internal.batch;

import org.jspecify.annotations.NullMarked;
