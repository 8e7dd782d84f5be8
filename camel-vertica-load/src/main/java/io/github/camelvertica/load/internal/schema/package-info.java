/** Describes, creates and alters the target. */
@NullMarked
package io.github.camelvertica.load.internal.schema;

import org.jspecify.annotations.NullMarked;
